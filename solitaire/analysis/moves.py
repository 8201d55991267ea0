"""Which moves still win, and where a game was lost."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from ...framework.errors import TazlabError
from ...framework.io.display import Tabular
from ...framework.jit.stop import interruptible
from ..deal import GONE, Deal, Move, checked_deal
from ..solver import UNDECIDED, UNDECIDED_MESSAGE, WON, Judge, checked_effort


@dataclass(frozen=True)
class Review(Tabular):
    """`lost_at` is the number, from 1, of the move that made a game unwinnable.

    It is 0 if no play could have won, and None if the game is won or can still be. `instead`
    holds the moves that would have won in place of the losing one.
    """

    lost_at: int | None
    instead: list[Move]


class _MoveChecker:
    def __init__(self, deal: Deal, effort: int | None) -> None:
        self._deal, self._effort = checked_deal(deal), checked_effort(effort)
        self._judge = Judge(deal.layout)

    def winnable_after(self, games: Sequence[Sequence[Move]]) -> list[bool]:
        faces = np.tile(self._deal.face_numbers, (len(games), 1))
        for row, moves in zip(faces, games, strict=True):
            row[[tile for move in moves for tile in move]] = GONE
        found = interruptible(lambda stop: self._judge.verdicts(faces, self._effort, stop))
        if UNDECIDED in found:
            raise TazlabError(UNDECIDED_MESSAGE)
        return (found == WON).tolist()

    def winning_moves(self, played: list[Move]) -> list[Move]:
        moves = available_moves(self._deal, played)
        if not self.winnable_after([played])[0]:
            return []
        wins = self.winnable_after([[*played, move] for move in moves])
        return [move for move, won in zip(moves, wins, strict=True) if won]


def available_moves(deal: Deal, played: Sequence[Move]) -> list[Move]:
    present = np.ones(len(deal.layout), bool)
    present[[tile for move in played for tile in move]] = False
    pairs = combinations(deal.layout.free_tiles(present).tolist(), 2)
    return [(a, b) for a, b in pairs if deal.face_numbers[a] == deal.face_numbers[b]]


def winning_moves(
    deal: Deal, played: Iterable[Iterable[int]] = (), *, effort: int | None = None
) -> list[Move]:
    """The moves, after those `played`, from which the board can still be cleared."""
    return _MoveChecker(deal, effort).winning_moves(deal.check_moves(played))


def review(deal: Deal, played: Iterable[Iterable[int]], *, effort: int | None = None) -> Review:
    """Find the move at which a game was lost, and the moves that would have won."""
    checker, moves = _MoveChecker(deal, effort), deal.check_moves(played)
    # Once lost, a game stays lost.
    lost_at = bisect_left(
        range(len(moves) + 1), True, key=lambda n: not checker.winnable_after([moves[:n]])[0]
    )
    if lost_at > len(moves):
        return Review(None, [])
    return Review(lost_at, checker.winning_moves(moves[: lost_at - 1]) if lost_at else [])
