"""How often a move keeps the winnable imagined deals winnable, solved only as far as matters."""

import numpy as np
from numpy.typing import NDArray

from ...framework.jit.stop import StopFlag
from ..deal import GONE, Faces
from ..solver import LOST, Judge

# The dead ends after which an imagined deal is given the benefit of the doubt.
EFFORT = 1000
_FIRST_BATCH = 24
# A race ends when no move could gain this many points, within this many standard errors.
_TRIFLE, _ERRORS = 0.07, 1.4
_UNKNOWN, _WINNABLE, _DEAD = range(3)


def lost_after(
    judge: Judge, deals: Faces, tiles: NDArray[np.int16] | None, stop: StopFlag
) -> NDArray[np.bool_]:
    """Which deals cannot be won, once the tiles of a move are gone."""
    if tiles is not None:
        deals = deals.copy()
        deals[:, tiles] = GONE
    return judge.verdicts(deals, EFFORT, stop) == LOST


class Race:
    """Moves, as pairs of tiles, that are put to the solver on the same deals in the same order."""

    def __init__(
        self, judge: Judge, deals: Faces, pairs: NDArray[np.int16], stop: StopFlag
    ) -> None:
        self._judge, self._deals, self._pairs, self._stop = judge, deals, pairs, stop
        self._known = np.full(len(deals), _UNKNOWN)
        self._tried, self._kept, self._lost = np.zeros((3, len(pairs)), np.int64)
        self._solved = 0

    def advance(self, move: int, count: int) -> None:
        """Try a move on its next deals. A deal that is lost already tells nothing."""
        rows = np.arange(self._tried[move], min(self._tried[move] + count, len(self._deals)))
        self._tried[move] += len(rows)
        rows = rows[self._known[rows] != _DEAD]
        lost = lost_after(self._judge, self._deals[rows], self._pairs[move], self._stop)
        doubtful = rows[lost & (self._known[rows] == _UNKNOWN)]
        dead = doubtful[lost_after(self._judge, self._deals[doubtful], None, self._stop)]
        self._known[rows], self._known[dead] = _WINNABLE, _DEAD
        self._kept[move] += np.count_nonzero(~lost)
        self._lost[move] += np.count_nonzero(lost) - len(dead)
        self._solved += len(rows) + len(doubtful)

    @property
    def shares(self) -> NDArray[np.float64]:
        """For each move, the share that it keeps. It is 1 before any try, and never quite 0."""
        return (self._kept + 1e-3) / (self._kept + self._lost + 1e-3)

    def winner(self, points: NDArray[np.float64], weight: float, budget: float) -> int:
        """The best move by its points plus `weight` times the log of its share.

        The leader and its closest rival get more deals, until `budget` have been solved.
        """
        while True:
            totals = points + weight * np.log(self.shares)
            leader, going = int(totals.argmax()), self._tried < len(self._deals)
            errors = going * _ERRORS * weight * np.sqrt(self._lost + 1) / (self._kept + 1)
            hopes = np.minimum(totals + errors, points)
            hopes[leader] = -np.inf
            rival = int(hopes.argmax())
            settled = hopes[rival] < totals[leader] - errors[leader] + _TRIFLE
            if self._tried[leader] and (settled or self._solved >= budget) or self._stop[0]:
                return leader
            move = rival if self._tried[leader] and errors[rival] > errors[leader] else leader
            if not going[move]:
                return leader
            self.advance(move, _FIRST_BATCH + int(self._tried[move]) // 2)
