"""The leave map inside a kernel, beside MAGPIE's method in C, on the same racks and moves."""

import subprocess
import tempfile
from functools import partial
from pathlib import Path

import numba
import numpy as np
from numpy.typing import NDArray

from benchmarks.timing import DATA, build_c, seconds
from tazlab.evaluators import leaves
from tazlab.framework import LeaveMap, evaluator, leave_kernels, sample_tazs

RACKS, MOVES, ROUNDS, REPEATS = 200_000, 10_000, 5_000, 15


@numba.njit
def fill_racks(table: tuple, state: tuple, racks: NDArray[np.uint8]) -> float:
    total = 0.0
    for row in range(len(racks)):
        leave_kernels.reset(state, racks[row])
        leaves.fill_map(table, state)
        leave_kernels.take(state, state.tiles[0])
        total += leave_kernels.value(state)
    return total


@numba.njit
def make_moves(state: tuple, moves: NDArray[np.uint8], rounds: int) -> float:
    total = 0.0
    for _ in range(rounds):
        for kind in moves:
            leave_kernels.take(state, kind)
            total += leave_kernels.value(state)
            leave_kernels.add(state, kind)
    return total


def table_file(folder: Path) -> Path:
    """A real table if there is one, and otherwise one with the same leaves."""
    if (real := DATA / "leaves" / "CSW24.klv2").exists():
        return real
    weights = np.linspace(-3, 3, 27)
    made = evaluator(leaves.load_alphabet("english"), batch=True)(lambda counts: counts @ weights)
    leaves.write_table(leaves.tabulate(made), folder / "made.klv2")
    return folder / "made.klv2"


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        file = table_file(folder)
        table = leaves.read_table(file)
        racks = sample_tazs(table.tile_set, 7, RACKS, seed=1)
        cache = LeaveMap(table, racks[0])
        moves = np.random.default_rng(1).choice(cache.rack.kinds(), MOVES).astype(np.uint8)
        racks.tofile(folder / "racks")
        moves.tofile(folder / "moves")
        program = build_c("leave_map_baseline.c", folder)
        command = [program, file, folder / "racks", folder / "moves", str(ROUNDS)]
        state = LeaveMap(table, racks[0]).state
        fills = partial(fill_racks, table.dense, state, racks)
        plays = partial(make_moves, cache.state, moves, ROUNDS)
        sums = fills(), plays()
        # The two take turns, since a shared machine's speed drifts.
        runs = [
            [*subprocess.check_output(command).split(), seconds(fills), seconds(plays)]
            for _ in range(REPEATS)
        ]
    c_fill, fill_sum, c_move, move_sum, fill, move = np.median(np.array(runs, float), axis=0)
    if sums != (fill_sum, move_sum):
        raise SystemExit("the values read disagree with C")

    print(f"{file.name}; the sums of the values read agree with C")
    print(
        f"take, read and add: {1e9 * move / MOVES / ROUNDS:.2f} ns, "
        f"C {1e9 * c_move / MOVES / ROUNDS:.2f} ns: {move / c_move:.2f} times its time "
        "(target: at most 1.2)"
    )
    print(
        f"fill for a fresh rack: {1e9 * fill / RACKS:.0f} ns, C {1e9 * c_fill / RACKS:.0f} ns: "
        f"{c_fill / fill:.1f} times as fast (target: at least 3)"
    )
