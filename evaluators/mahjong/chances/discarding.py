"""How the simulated player of the mahjong odds discards, in many games at once.

It keeps the hand that its guide rates highest, corrected for the copies that are really unseen,
and weighed by what the hand would pay. With no guide, it keeps the lowest shanten and then the
widest acceptance.
"""

from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ....framework.tiles.taz import Counts
from ..engine.classes import distinct
from ..engine.nearest import run_starts
from ..engine.tables import tables_if_useful
from .guides import MOST_DRAWS, WALL, Guide, guide_for
from .hand_worth import HandWorth
from .moves import list_moves
from .payoffs import KINDS, Payoffs, with_reds_apart
from .question import LIVE, WIN, Flags, Numbers, OddsQuestion, Reals, reds_kept, without

# Work is counted in steps, not timed, so that an answer repeats.
_TURN_STEPS, _MEASURE_STEPS, _GUIDE_STEPS, _WORTH_STEPS, _SCORE_STEPS = 7, 2, 4, 3, 25
_AHEAD_STEPS, _NO_TABLES = 30, 4
# These were tuned on dealt hands and on those of real games. Copies are out of a `WALL`.
_NARROW, _NARROW_A_SHANTEN = 5, 10
"""A hand that accepts no more copies may raise its shanten."""
_FAR_NARROWER, _RICHER = 0.6, 1.2
"""Far from ready, a discard with less of the widest acceptance needs this much more worth."""
_SEEN_POWER, _SLACK_A_DRAW, _LOOSE_SHARE = 0.7, 0.25, 0.03
"""How much the tiles seen correct the guide."""
_DRAWS_TO_WIN, _READY_POWER = 4, 0.15
"""In play for ready, a win in this many more draws is the guide; at the last step, weakly."""


class Games(NamedTuple):
    """A row for each game in progress. All are on the same turn."""

    number: Numbers
    weight: Reals
    hands: Counts
    shanten: NDArray[np.int8]
    accepted: Flags
    unseen: Counts
    reds: Numbers
    unseen_reds: Numbers

    def take(self, rows: Numbers) -> Self:
        return self._make(each.take(rows, axis=0) for each in self)


def copies_of(kinds: Flags, counts: Counts) -> Numbers:
    """The sum of the counts of some kinds, in rows that all have as many tiles."""
    narrowest = np.min_scalar_type(counts[:1].sum())
    return np.einsum("ij,ij->i", kinds.view(np.uint8), counts, dtype=narrowest).astype(np.intp)


class Player:
    """It aims for a goal or, given payoffs, for those."""

    def __init__(
        self, question: OddsQuestion, draws: int, goal: str, payoffs: Payoffs | None = None
    ) -> None:
        self.question, self.goal, self.payoffs, self._steps = question, goal, payoffs, 0
        self._guide = guide_for(question, goal, draws)
        self._pace = _NO_TABLES if tables_if_useful(question.concealed) is None else 1
        self._worth = payoffs and HandWorth(question, payoffs)
        self._hashes = np.random.Philox(key=0).random_raw(2 * len(question.unseen) + 3)
        starts = np.array(run_starts(question.rules), np.uint8)
        self._in_a_run = {1: starts | np.roll(starts, 1), 2: starts}
        """Whether each kind shares a run with the one so far after it."""

    @property
    def steps(self) -> int:
        return self._pace * self._steps + (
            _SCORE_STEPS * len(self.payoffs.scored) if self.payoffs else 0
        )

    def wins(self, games: Games) -> tuple[Flags, Numbers]:
        """For ready hands: the waits that have a yaku, and the sum of what their copies pay."""
        if self.payoffs is None:
            return games.accepted, copies_of(games.accepted, games.unseen)
        paid = self.payoffs.of_each(games.hands, games.reds, games.accepted)
        unseen = with_reds_apart(games.unseen, games.unseen_reds)
        return paid[:, :KINDS] > 0, np.einsum("ij,ij->i", paid, unseen)

    def discard(self, games: Games, drawn: Numbers, left: int) -> Games:
        """Discard from each hand, with `left` draws to come. Shanten and acceptance come as they
        were before the draw."""
        self._steps += _TURN_STEPS * len(drawn)
        is_loose = (self._near(games.hands) == 1) & (games.hands == 1)
        # A useless loose draw only takes the place of another loose tile, unless ready is near.
        drew = np.arange(len(drawn)), drawn
        is_near = games.shanten == 1 if self.goal == WIN else games.shanten <= 1
        is_idle = is_loose[drew] & ~games.accepted[drew] & ~is_near
        # Nearly half of the games are in the same state as another.
        others = np.array([is_idle, games.reds, games.unseen_reds], np.uint8).T
        keys = np.einsum("ij,j", np.hstack([games.hands, games.unseen, others]), self._hashes)
        _, example, state = np.unique(keys, return_index=True, return_inverse=True)
        allowed = is_loose[example] | (games.hands[example] > 0) & ~is_idle[example, None]
        after = self._choose(games.take(example), allowed, left).take(state)
        return after._replace(number=games.number, weight=games.weight)

    def _choose(self, games: Games, allowed: Flags, left: int) -> Games:
        game, tile = np.divmod(np.flatnonzero(allowed), allowed.shape[1])
        hands, unseen = without(games.hands, game, tile), games.unseen.take(game, axis=0)
        found, reds = self.question.measure(hands), games.reds[game]
        shanten, copies = found.shanten.astype(np.intp), copies_of(found.accepted, unseen)
        self._steps += _MEASURE_STEPS * len(game)

        lowest, wall = -_most(game, -shanten), max(int(unseen[0].sum()), 1)
        widest = _most(game, copies * (shanten == lowest))
        # Raising shanten seldom pays unless the hand is narrow, or may change for its score.
        may_raise = widest * WALL <= (_NARROW + _NARROW_A_SHANTEN * lowest) * wall
        may_raise |= bool(self._guide and self._guide.is_solved)
        is_wide, worth = (copies >= _FAR_NARROWER * widest) | (lowest < 2), np.ones(len(game))
        if self._worth:
            self._steps += _WORTH_STEPS * len(game)
            reds = reds_kept(hands, reds)
            worth = self._worth.guess(hands, found, unseen, reds)
            may_raise |= worth > _RICHER * _most(game, worth * (shanten == lowest))
            is_wide |= worth > _RICHER * _most(game, worth * is_wide * (shanten == lowest))
        may_raise &= lowest + (self.goal == WIN) < left
        fit = np.flatnonzero((shanten <= lowest + may_raise) & is_wide)

        rows = game, games.weight[game], hands, *found[:2], unseen, reds, games.unseen_reds[game]
        options, game, merits = Games(*rows), game[fit], np.ones(len(fit))
        has_rivals = np.bincount(game)[game] > 1
        rivals = fit[has_rivals]
        merits[has_rivals] = self._merits(options.take(rivals), copies[rivals], worth[rivals], left)
        if self._guide:
            # A tile with few unseen neighbours is less of a loss than the guide thinks.
            place = game * allowed.shape[1] + tile[fit]
            assumed = self._near(self._guide.tiles - games.hands).take(place)
            share = self._near(games.unseen).take(place) / np.maximum(assumed, 1)
            merits /= 1 + _LOOSE_SHARE * share * (self._guide.tiles.sum() - hands[0].sum()) / wall
        best = np.flatnonzero(merits == _most(game, merits))
        return options.take(fit[best[np.diff(game[best], append=-1) != 0]])  # The last of equals.

    def _merits(self, options: Games, copies: Numbers, worth: Reals, left: int) -> Reals:
        """How good each hand is to keep, given its accepted copies and a guess at what it pays."""
        shanten, guide, wall = options.shanten, self._guide, max(int(options.unseen[:1].sum()), 1)
        if self.payoffs:
            ready = np.flatnonzero(shanten == 0)
            waits, stake = self.wins(options.take(ready))
            copies[ready] = copies_of(waits, options.unseen[ready])
            paid = stake / np.maximum(copies[ready], 1)
            worth[ready] = np.where(paid > 0, paid, worth[ready])
        if self.goal == LIVE and not (guide and guide.is_solved):
            shanten = np.where((shanten == 0) & (copies == 0), 1, shanten)
            near = np.flatnonzero(shanten == 1)
            copies[near] = copies_of(self._to_live_waits(options.hands[near]), options.unseen[near])
        by_shanten = worth * (copies + 1e-6) * 1e4 ** (2.0 - shanten)
        if guide is None or left < 1 + (self.goal == WIN):
            return by_shanten
        chances = self._chances(guide, options, copies / wall, left)
        if self._worth:
            more = self._worth.of_rare_forms(options.hands, worth, left)
            return worth * chances + (shanten > 0) * more
        if self.goal == WIN:
            return chances
        if guide.is_solved:
            return np.where(shanten == 0, np.where(copies > 0, 2, chances), chances)
        return np.where(shanten > 1, chances, by_shanten * (chances + 1e-9) ** _READY_POWER)

    def _chances(self, guide: Guide, options: Games, share: Reals, left: int) -> Reals:
        """The guide's, with its odds scaled for the `share` of the wall that lowers shanten."""
        self._steps += _GUIDE_STEPS * len(share)
        outside = guide.tiles - options.hands
        assumed = copies_of(options.accepted, outside) / max(outside[:1].sum(), 1)
        slack = _SLACK_A_DRAW * left / WALL  # A hand can change in time.
        ratio = ((share + slack) / (assumed + slack)) ** _SEEN_POWER
        if self.goal != WIN and not guide.is_solved:
            left += _DRAWS_TO_WIN
        chances = guide.chances(options.hands, min(left, MOST_DRAWS - guide.is_solved))
        return chances * ratio / (1 - chances + chances * ratio)

    def _to_live_waits(self, hands: Counts) -> Flags:
        """The draws that make each hand ready, on a wait that was live when the game began."""
        if not len(hands):
            return hands > 0
        question, (hands, row) = self.question, distinct(hands)
        self._steps += _AHEAD_STEPS * len(hands)
        moves, leads = list_moves(question, hands.copy(), 0), np.zeros(hands.shape, bool)
        is_left = (moves.hands < question.concealed.rows + question.unseen) & (question.unseen > 0)
        is_live = np.max(question.measure(moves.hands).accepted & is_left, axis=1)[moves.after]
        leads[moves.hand[is_live], moves.draw[is_live]] = True
        return leads[row]

    def _near(self, counts: Counts) -> Counts:
        """For each kind, the tiles that could share a group with it."""
        flat, sums = counts.ravel(), counts.flatten()
        for gap, in_a_run in self._in_a_run.items():
            is_near = np.tile(in_a_run, len(counts))[:-gap]
            sums[gap:] += flat[:-gap] * is_near
            sums[:-gap] += flat[gap:] * is_near
        return sums.reshape(counts.shape)


def _most(game: Numbers, values: NDArray[Any]) -> NDArray[Any]:
    """For each value, the highest of its game."""
    top = np.full(game[-1] + 1, values.min())
    np.maximum.at(top, game, values)
    return top[game]
