"""Checks every known verdict by its proof, and some by CaDiCaL through the CNF.

python -m benchmarks.sat [DEALS_A_LAYOUT]
"""

import json
import re
import sys
import time

import numpy as np
from pysat.formula import CNF
from pysat.solvers import Cadical195

from tazlab import solitaire

from .timing import DATA

SAT_LAYOUTS = ("turtle", "castle", "dragon", "fortress", "pyramid")


def winning_pairs(formula: str) -> list[tuple[int, int]] | None:
    """CaDiCaL's model, read as the formula's comments say; None if there is none."""
    with Cadical195(bootstrap_with=CNF(from_string=formula).clauses) as solver:
        true = set(solver.get_model()) if solver.solve() else None
    if true is None:
        return None
    by_face = {}
    for variable, words in re.findall(r"(?m)^c pairing (\d+) (.*)$", formula):
        pairs = [(int(a), int(b)) for a, b in re.findall(r"(\d+)-(\d+)", words)]
        if int(variable) in true:
            by_face[min(pairs)[0]] = pairs
    return [pair for pairs in by_face.values() for pair in pairs]


def main(sat_deals: int) -> None:
    faults = 0
    print("layout    lost  steps: median  most  kB: median   most  slowest check  CaDiCaL agrees")
    for table in sorted((DATA / "deals" / "verdicts").glob("*.tsv")):
        layout = solitaire.load_layout(table.with_suffix(".xyz"))
        rows = [line.split("\t") for line in table.read_text().splitlines()[1:]]
        won, lost = (
            [solitaire.Deal(layout, row[0]) for row in rows if row[1] == word]
            for word in ("yes", "no")
        )
        sizes = []
        for deal in lost:
            proof, began = solitaire.proofs.prove(deal), time.process_time()
            faults += solitaire.proofs.check(proof) != (True, False, None)
            text = json.dumps(proof, separators=(",", ":"))
            sizes.append((len(proof["steps"]), len(text) / 1000, time.process_time() - began))
        half = sat_deals // 2 if table.stem in SAT_LAYOUTS else 0
        agreed = sum(
            (winning_pairs(solitaire.proofs.dimacs(deal)) is not None) == winnable
            for winnable, deals in ((True, won), (False, lost))
            for deal in deals[:half]
        )
        tried = len(won[:half]) + len(lost[:half])
        faults += tried - agreed
        median, most = np.median(sizes, axis=0), np.max(sizes, axis=0)
        print(
            f"{table.stem:9}{len(lost):5}{median[0]:15,.0f}{most[0]:6,.0f}{median[1]:12,.1f}"
            f"{most[1]:7,.0f}{most[2]:13.1f} s{agreed:8} of {tried}",
            flush=True,
        )
    sys.exit(f"{faults} faults" if faults else 0)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 44)
