"""Grading a discard, and games of four bots, each beside the same work done with `xiangting`."""

import random
import time
from functools import partial

from xiangting import PlayerCount, calculate_necessary_tiles

from benchmarks.timing import best_seconds
from tazlab.evaluators.mahjong import parse
from tazlab.evaluators.mahjong.practice import Trainer, simulate

GAMES, PEER_GAMES, ROUNDS = 10_000, 200, 40


def peer_options(hand: list[int], shown: list[int]) -> list[tuple[int, int, int, int]]:
    """For each discard: plain shanten, minus the copies accepted, the kind, and accepted bits."""
    options = []
    for kind in range(34):
        if hand[kind]:
            hand[kind] -= 1
            missing, bits = calculate_necessary_tiles(hand, PlayerCount.FOUR)
            hand[kind] += 1
            copies = sum(4 - hand[k] - shown[k] for k in range(34) if bits >> k & 1)
            options.append((missing - 1, -copies, kind, bits))
    return options


def peer_game(seed: int) -> None:
    """A table of the same bots in plain Python. Its only furiten is that of a seat's own river."""
    wall = random.Random(seed).sample([kind // 4 for kind in range(136)], 136)
    hands = [[wall[13 * seat :][:13].count(kind) for kind in range(34)] for seat in range(4)]
    shown, waits, rivers = [0] * 34, [0] * 4, [0] * 4
    for turn in range(70):
        seat, kind = turn % 4, wall[52 + turn]
        if waits[seat] >> kind & 1:
            return
        if not waits[seat]:
            hands[seat][kind] += 1
            shanten, _, kind, bits = min(peer_options(hands[seat], shown))
            hands[seat][kind] -= 1
            waits[seat] = bits * (shanten == 0)
        shown[kind] += 1
        rivers[seat] |= 1 << kind
        if any(
            wait >> kind & 1 and not wait & own for wait, own in zip(waits, rivers, strict=True)
        ):
            return


def grading() -> None:
    Trainer(0).choices()
    seconds, hands = [], []
    for seed in range(ROUNDS):
        trainer = Trainer(seed)
        while not trainer.finished:
            tile = trainer.choices()[0].discard
            began = time.process_time()
            turn = trainer.discard(tile)
            seconds.append(time.process_time() - began)
            hands.append(parse(turn.hand).counts.tolist())
    peer = best_seconds(lambda: [peer_options(hand, [0] * 34) for hand in hands]) / len(hands)
    seconds.sort()
    print(
        f"grading a discard: {1e3 * sum(seconds) / len(seconds):.2f} ms on average, "
        f"{1e3 * seconds[len(seconds) * 99 // 100]:.2f} ms at the 99th percentile (target: under "
        f"5 ms); xiangting, with plain shanten where this is accurate: {1e3 * peer:.2f} ms"
    )


def simulation() -> None:
    peer = PEER_GAMES / best_seconds(lambda: [peer_game(seed) for seed in range(PEER_GAMES)])
    print(f"xiangting in a Python loop: {peer:,.0f} games/s")
    for bot, games, target in (
        ("acceptance", GAMES, " (target: 2,000 games/s)"),
        ("waits", GAMES, ""),
        ("efficiency", PEER_GAMES, ""),
    ):
        rate = games / best_seconds(partial(simulate, games, bot, seed=1, workers=1), 2)
        print(
            f"four {bot} bots, one core: {rate:,.0f} games/s, {rate / peer:.1f}x the peer{target}"
        )


def main() -> None:
    grading()
    simulation()
