"""Shanten, acceptance, the census and start-up, beside `xiangting` and `mahjong`."""

import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import xiangting
from mahjong.shanten import Shanten

from benchmarks.timing import side_by_side
from tazlab.evaluators import mahjong
from tazlab.framework.tiles.taz import Counts

HANDS, FEW = 200_000, 5000
FOUR = xiangting.PlayerCount.FOUR

TRIVIAL_KERNEL = """
import numba

@numba.njit(cache=True)
def successor(number):
    return number + 1

print(successor(1))
"""


def dealt_hands(size: int) -> Counts:
    walls = np.tile(np.arange(136, dtype=np.uint8) // 4, (HANDS, 1))
    kinds = np.random.default_rng(size).permuted(walls, axis=1)[:, :size]
    hands = np.zeros((HANDS, 34), np.uint8)
    np.add.at(hands, (np.arange(HANDS)[:, None], kinds), 1)
    return hands


def report(what: str, ours: float, peer: str, theirs: float, target: str = "") -> None:
    figures = f"{1e9 * ours / HANDS:,.0f} ns a hand; {peer} {1e9 * theirs / HANDS:,.0f} ns"
    print(f"{what}: {figures}; {theirs / ours:.1f} times as fast {target}")


def shanten_speed() -> None:
    hands = dealt_hands(14)
    lists, rows = hands.tolist(), list(hands)  # The peers are fastest on lists.
    peer, call = xiangting.calculate_replacement_number, mahjong.shanten
    assert (call(hands) + 1).tolist() == [peer(hand, FOUR) for hand in lists]
    wide, few = hands.astype(np.int64), hands[:FEW]
    theirs, batch, wide_batch, single = side_by_side(
        lambda: [peer(hand, FOUR) for hand in lists],
        lambda: call(hands),
        lambda: call(wide),
        lambda: [call(hand) for hand in rows],
    )
    report("batch shanten", batch, "xiangting", theirs, "(target 30)")
    report("batch of int64", wide_batch, "xiangting", theirs)
    report("one call", single, "xiangting", theirs, "(target 0.5)")
    pure, batch, accurate = side_by_side(
        lambda: [Shanten.calculate_shanten(hand) for hand in lists[:FEW]],
        lambda: call(hands),
        lambda: call(few, seen=0 * few),
        rounds=9,
    )
    report("batch shanten", batch, "mahjong", pure * HANDS / FEW)
    report("with seen tiles for each hand", accurate * HANDS / FEW, "mahjong", pure * HANDS / FEW)


def acceptance_speed() -> None:
    hands = dealt_hands(13)
    lists, peer = hands.tolist(), xiangting.calculate_necessary_tiles
    masks = mahjong.acceptance(hands).accepted @ (1 << np.arange(34))
    assert masks.tolist() == [peer(hand, FOUR)[1] for hand in lists]
    theirs, ours = side_by_side(
        lambda: [peer(hand, FOUR) for hand in lists], lambda: mahjong.acceptance(hands), rounds=15
    )
    report("batch acceptance", ours, "xiangting", theirs, "(target 10)")


def census_speed() -> None:
    began = time.process_time()
    mahjong.census(14)
    print(f"census of 14 tiles: {time.process_time() - began:.2f} s (target: seconds)")


def process_seconds(command: list[str]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def start_up() -> None:
    tazlab = str(Path(sys.executable).with_name("tazlab"))
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "trivial.py")
        script.write_text(TRIVIAL_KERNEL)
        commands = (
            [tazlab, "mahjong", "shanten", "123m456p789s1122z"],
            [sys.executable, str(script)],
        )
        rounds = [[process_seconds(command) for command in commands] for _ in range(6)]
    ours, theirs = np.min(rounds[1:], axis=0)  # The first round warms both caches.
    print(
        f"tazlab mahjong shanten: {ours:.2f} s; one trivial cached kernel {theirs:.2f} s; "
        f"{ours / theirs:.2f} times as long (target at most 1.3)"
    )


def main() -> None:
    census_speed()
    shanten_speed()
    acceptance_speed()
    start_up()
