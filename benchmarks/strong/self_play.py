"""Self-play for fitting the `strong` player, many in step, scored with little noise.

One win or loss a game is too noisy. So each move is scored by the share of some winnable sampled
deals that it keeps winnable, and play goes on in one of those. The product of a game's shares
estimates its chance of winning.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tazlab import solitaire
from tazlab.framework.jit.kernel import kernel
from tazlab.framework.jit.stop import new_stop_flag
from tazlab.solitaire.deal import GONE, Faces
from tazlab.solitaire.env.links import Links
from tazlab.solitaire.env.referee import HIDDEN, make_move, new_position, start_game
from tazlab.solitaire.solver import LOST, Judge

SEED = 1000  # Report win rates on any other.
SCORING_DEALS, EFFORT = 6, 100

Indices = NDArray[np.int64]


class Choice(NamedTuple):
    move: int
    keeps: float
    """The network's chance that the move keeps the deal winnable."""
    wins: float
    """Its chance of a win after that."""
    note: Any


class Turn(NamedTuple):
    choice: Choice
    kept: float
    won: float
    """A better estimate of `choice.wins`, from the turns that followed."""


@kernel
def _advance(
    positions: NDArray[Any], links: Links, deals: Faces, counts: Indices, moves: NDArray[np.int64]
) -> None:
    """In some games make a move, or begin; then make the moves that leave no real choice."""
    for game, move in moves:
        position, deal = positions[game], deals[game]
        if move < 0:
            count = start_game(position, links, deal)
        else:
            count = make_move(position, links, deal, move)
        while count == 1 or (count and position.safe >= 0):
            count = make_move(position, links, deal, max(position.safe, 0))
        counts[game] = count


class SelfPlay:
    """Some games of one layout, played in step."""

    def __init__(self, layout: solitaire.Layout, sees: str, games: int) -> None:
        position, self.links = new_position(layout, sees)
        self.layout, self.positions = layout, np.repeat(position, games)
        self.counts = np.zeros(games, np.int64)
        self._judge, self._stop = Judge(layout), new_stop_flag()

    def play(
        self, choose: Callable[["SelfPlay", Indices], Sequence[Choice]], first: int, trace: float
    ) -> tuple[float, list[Turn]]:
        """Play from deal number `first` on. Return the share won, and all the turns.

        `trace` is how far a turn's estimate trusts the turns that follow, and not the network.
        """
        chance = np.random.default_rng([SEED, first])
        deals = solitaire.random_deals(self.layout, len(self.counts), SEED, first=first)
        won = 1.0 * ~self._lost(deals)
        games, played = np.flatnonzero(won), [list[tuple[Choice, float]]() for _ in deals]
        moves = np.full(len(games), -1)
        while True:
            _advance(
                self.positions, self.links, deals, self.counts, np.column_stack((games, moves))
            )
            if not len(games := games[(self.counts[games] > 0) & (won[games] > 0)]):
                break
            choices = choose(self, games)
            moves = np.array([choice.move for choice in choices])
            kept = self._score(deals, games, moves, chance)
            won[games] *= kept
            for game, choice, share in zip(games, choices, kept.tolist(), strict=True):
                played[game].append((choice, share))
        won *= self.positions["taken_count"] == len(self.layout)
        turns = []
        for game, ahead in zip(played, np.sign(won).tolist(), strict=True):
            for choice, kept in reversed(game):
                turns.append(Turn(choice, kept, ahead))
                ahead = kept * (trace * ahead + (1 - trace) * choice.wins)
        return won.mean(), turns

    def _lost(self, deals: Faces) -> NDArray[np.bool_]:
        return self._judge.verdicts(deals, EFFORT, self._stop) == LOST

    def _score(
        self, deals: Faces, games: Indices, moves: Indices, chance: np.random.Generator
    ) -> NDArray[np.float64]:
        faces, rows = self.positions["faces"][games, : len(self.layout)], np.arange(len(games))
        before = np.where(faces == GONE, GONE, deals[games])[:, None].repeat(SCORING_DEALS, axis=1)
        for sampled, hidden in zip(before[:, 1:], faces == HIDDEN, strict=True):
            sampled[:, hidden] = chance.permuted(sampled[:, hidden], axis=1)
        after = before.copy()
        after[rows[:, None], :, self.positions["moves"][games, moves]] = GONE
        lost = self._lost(after.reshape(-1, len(self.layout))).reshape(len(games), -1)
        dead = lost & (np.arange(SCORING_DEALS) > 0)  # The first deal is winnable.
        dead[dead] = self._lost(before[dead])
        deals[games] = before[rows, lost.argmin(axis=1)]
        return (~lost).sum(axis=1) / (~dead).sum(axis=1)
