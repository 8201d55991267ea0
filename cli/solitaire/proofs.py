"""`tazlab solitaire prove` and `check`: writing a proof of a verdict, and checking one."""

from pathlib import Path
from typing import Annotated

import typer

from ... import solitaire
from ...framework.errors import TazlabError, plural
from ...framework.io.files import write_whole
from ..app import new_app
from ..option_groups import with_groups
from ..output import AsJson, print_json, say
from .arguments import DealReader, DealSource, Effort, cover_key
from .waiting import searching

app = new_app()


@app.command()
@with_groups
def prove(
    source: DealSource,
    *,
    out: Annotated[
        Path, typer.Option(metavar="FILE", help="A proof, .json; or .cnf for any SAT solver.")
    ],
    effort: Effort = None,
    reader: DealReader,
    as_json: AsJson = False,
) -> None:
    """Write a proof that a deal can be won, or that it cannot.

    Example: tazlab solitaire prove deal.txt --out proof.json
    """
    deal, extension = reader.deal(source), out.suffix.lower()
    if extension not in (".json", ".cnf"):
        raise TazlabError(f"cannot write {out}: the name must end in .json or .cnf")
    with searching(effort):
        if extension == ".cnf":
            write_whole(out, solitaire.proofs.dimacs(deal))
            solution = solitaire.solve(deal, effort=effort)
            winnable, size, what = solution.winnable if solution.decided else None, {}, "a formula"
        else:
            proof = solitaire.proofs.prove(deal, effort=effort)
            solitaire.proofs.write_proof(out, proof)
            winnable, part = proof["winnable"], "move" if proof["winnable"] else "step"
            length = len(proof[f"{part}s"])
            size, what = {"length": length}, f"a proof of {plural(length, part)}"
    if as_json:
        print_json({"winnable": winnable, "file": str(out), **size, **cover_key(deal.layout)})
    else:
        verdict = {True: "winnable", False: "unwinnable", None: "undecided"}[winnable]
        say(f"{verdict}; wrote {what} to {out}")


@app.command()
def check(
    source: Annotated[str, typer.Argument(metavar="PROOF", help="A file such as prove writes.")],
    as_json: AsJson = False,
) -> None:
    """Check a proof without the solver. A false one gives exit status 1.

    Example: tazlab solitaire check proof.json
    """
    found = solitaire.proofs.check(source)
    if as_json:
        print_json(found)
    elif found.valid:
        say(f"valid: the deal is {'winnable' if found.winnable else 'unwinnable'}")
    else:
        say(f"not valid: {found.fault}")
    raise typer.Exit(0 if found.valid else 1)
