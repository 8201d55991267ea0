"""A mahjong hand's odds of being ready and of winning within some draws: exact by best play
when the search is small, and otherwise estimated by simulated play."""

import contextlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Unpack

import numpy as np

from ....framework.errors import TazlabError, quoted, whole_number
from ....framework.io.display import Tabular
from ....framework.jit.stop import StopFlag, interruptible
from ....framework.tiles.tile_set import FOUR_PLAYER
from ..hand import Hand
from ..labels import every_tile
from ..query import Tiles
from ..rules import RuleOptions, Rules, or_none
from ..scoring.scorer import Situation, Wind, checked_situation
from .best_play import TooLarge, best_chances
from .estimates import MOST_EFFORT, USUAL_EFFORT, Estimates, estimate
from .outset import LIVE, READY, WIN, Aim, measure
from .payoffs import Payoffs
from .question import OddsQuestion, read_question

QUICK_EXACT_MOVES, MOST_EXACT_MOVES = 1_000_000, 30_000_000
_FULL_WALL = 100

Answer = Sequence[Fraction] | Estimates


@dataclass(frozen=True)
class DiscardOdds:
    """The odds after one discard. The fractions are None unless the odds are exact."""

    discard: str
    shanten: int | None
    win: float
    ready: float
    win_fraction: Fraction | None
    ready_fraction: Fraction | None
    live: float
    live_fraction: Fraction | None
    dead_waits: tuple[str, ...]
    score: float | None = None
    win_error: float = 0.0
    """Each error is half the width of a 95% interval, and 0 for an exact figure."""
    ready_error: float = 0.0
    live_error: float = 0.0
    score_error: float | None = None
    tied: bool = False
    """Whether it is the first discard, or cannot be told apart from that."""


@dataclass(frozen=True)
class Odds(Tabular):
    """`win`, `ready` and `live` each come from play that aims for that goal alone."""

    win: float
    ready: float
    exact: bool
    """True for best play; False for an estimate of what simulated play achieves."""
    win_fraction: Fraction | None
    ready_fraction: Fraction | None
    discards: tuple[DiscardOdds, ...]
    """Likeliest to win first; empty for a hand of 3n+1 tiles."""
    shanten: int | None
    draws: int
    unseen: int
    effort: int | None
    """The work that the simulation was given; None for best play."""
    rules: Rules
    live: float
    """The chance of being ready while a copy of the wait is still unseen."""
    live_fraction: Fraction | None
    """None for an estimate. Its search is the largest, so this can be one when `exact` holds."""
    dead_waits: tuple[str, ...]
    """What a ready hand waits on, if no copy of any of it is left, whatever it discards."""
    score: float | None = None
    """If asked for, the expected points of play that aims for them. It then ranks the discards."""
    score_exact: bool | None = None
    win_error: float = 0.0
    """Each error is half the width of a 95% interval, and 0 for an exact figure."""
    ready_error: float = 0.0
    live_error: float = 0.0
    score_error: float | None = None

    def _records(self) -> Iterable[object]:
        chances = ("win", "ready", "live", "score")
        names = *chances, *(f"{name}_error" for name in chances)
        return self.discards or [{name: getattr(self, name) for name in names}]


def odds(
    hand: Tiles,
    draws: int,
    seen: Tiles | None = None,
    *,
    exact: bool | None = None,
    effort: int = USUAL_EFFORT,
    score: bool = False,
    round: Wind = "E",
    seat: Wind = "E",
    riichi: bool = False,
    dora: Tiles = "",
    closed_quads: Tiles = "",
    **options: Unpack[RuleOptions],
) -> Odds:
    """The chance of a self-drawn win, and of being ready, within `draws` draws.

    By default the answer is exact best play if that is quick, and otherwise an estimate from
    simulated play, whose error halves with four times the `effort`. `exact=True` searches longer
    and raises if that is not enough; `exact=False` always simulates.

    `score` adds expected points, given the winds, whether `riichi` is declared once ready, and
    the `dora` indicators, which count as seen.
    """
    situation = checked_situation(round, seat, riichi, dora, closed_quads=closed_quads)
    if situation != Situation() and not score:
        raise TazlabError("the winds, riichi, dora and closed quads matter only for the score")
    shown = every_tile("" if seen is None else seen) if score else []
    if situation.dora:
        seen = Hand(FOUR_PLAYER, " ".join([*shown, *situation.dora]))
    question = read_question(hand, seen, options)
    payoffs = Payoffs(question, shown, situation) if score else None
    unseen = int(question.outset.unseen.sum())
    draws = whole_number(draws, "the number of draws")
    if draws > unseen:
        raise TazlabError(f"{draws:,} draws are more than the {unseen} unseen tiles")
    effort = whole_number(effort, "the effort", 0, MOST_EFFORT)
    if exact not in (None, True, False):
        raise TazlabError(f"exact is True, False or None, not {quoted(exact)}")
    return interruptible(lambda stop: _solve(question, draws, exact, effort, payoffs, stop))


def _solve(
    question: OddsQuestion,
    draws: int,
    exact: bool | None,
    effort: int,
    payoffs: Payoffs | None,
    stop: StopFlag,
) -> Odds:
    limit = MOST_EXACT_MOVES if exact else QUICK_EXACT_MOVES
    found: dict[Aim, Answer] = {}
    points: Answer | None = None
    if exact is None or exact:
        with contextlib.suppress(TooLarge):
            found = {
                goal: best_chances(question, draws, goal, limit, stop) for goal in (READY, WIN)
            }
            points = payoffs and best_chances(question, draws, WIN, limit, stop, payoffs)
            found[LIVE] = best_chances(question, draws, LIVE, limit, stop)
    is_exact = WIN in found
    if exact and not (is_exact and (points or not payoffs)):
        raise TazlabError(
            f"exact best play for {draws} draws needs more than the limit of {limit:,} "
            "moves; ask for fewer draws, or accept an estimate"
        )
    if LIVE not in found:
        # With two of every kind in a full wall, dead waits are far rarer than the error.
        unseen = question.outset.unseen
        may_die = is_exact or unseen.min() < 2 or unseen.sum() < _FULL_WALL
        aims = [aim for aim in (WIN, READY, *[LIVE] * bool(may_die)) if aim not in found]
        found |= zip(aims, estimate(question, draws, aims, effort, stop), strict=True)
        found.setdefault(LIVE, found[READY])
    result = _result(question, draws, None if is_exact else effort, found)
    if payoffs is None:
        return result
    points = points or estimate(question, draws, [WIN], 3 * effort // 2, stop, payoffs)[0]
    return _with_points(result, question, payoffs, points)


def _as_estimates(answer: Answer) -> Estimates:
    if isinstance(answer, Estimates):
        return answer
    return Estimates(list(map(float, answer)), [0.0] * len(answer), [0.0] * len(answer))


def _ties(answer: Answer) -> list[bool]:
    values, _, margins = _as_estimates(answer)
    return [max(values) - value <= margin for value, margin in zip(values, margins, strict=True)]


def _with_points(result: Odds, question: OddsQuestion, payoffs: Payoffs, answer: Answer) -> Odds:
    (points, errors, _), ties, discards = _as_estimates(answer), _ties(answer), []
    for each in result.discards:
        at = question.discards.index(each.discard)
        discards.append(replace(each, score=points[at], score_error=errors[at], tied=ties[at]))
    discards.sort(key=lambda each: -each.score)
    best, error = max(zip(points, errors, strict=True))
    if result.shanten == WIN.shanten:
        best, error = max((best, error), (payoffs.least_win(question.hand), 0.0))
    is_exact = not isinstance(answer, Estimates)
    return replace(
        result, discards=tuple(discards), score=best, score_error=error, score_exact=is_exact
    )


def _result(
    question: OddsQuestion, draws: int, effort: int | None, found: dict[Aim, Answer]
) -> Odds:
    outset, firsts, labels = question.outset, question.firsts, question.rules.tile_set.labels
    waits = np.zeros(firsts.shape, np.bool_)
    after = [or_none(measure(outset, *each)) for each in zip(firsts, waits, strict=True)]
    waits[[shanten != 0 for shanten in after]] = False
    kinds = [question.rules.tile_set.kind(tile) for tile in question.discards]
    has_won = any(waits[at, kind] for at, kind in enumerate(kinds))
    own = min((shanten for shanten in after if shanten is not None), default=None)

    def if_dead(waited: Any) -> tuple[str, ...]:
        return () if outset.unseen[waited].any() else tuple(labels[k] for k in waited.nonzero()[0])

    rows, ties = [_figures(found, at) for at in range(len(firsts))], _ties(found[WIN])
    discards = [
        DiscardOdds(tile, after[at], **rows[at], dead_waits=if_dead(waits[at]), tied=ties[at])
        for at, tile in enumerate(question.discards)
    ]
    discards.sort(key=lambda each: (-each.win, -each.ready, each.shanten or 0))
    best: dict[str, Any] = {}
    for name in ("win", "ready", "live"):
        top = max(rows, key=lambda row, name=name: row[name])
        best |= {key: value for key, value in top.items() if key.startswith(name)}
        if has_won:
            best |= _fields(name, 1.0 if effort is not None else Fraction(1), 0.0)
    return Odds(
        **best,
        exact=effort is None,
        discards=tuple(discards),
        shanten=WIN.shanten if has_won else own,
        draws=draws,
        unseen=int(outset.unseen.sum()),
        effort=effort,
        rules=question.rules,
        dead_waits=() if has_won else if_dead(waits.any(axis=0)),
    )


def _figures(found: dict[Aim, Answer], at: int) -> dict[str, Any]:
    """The fields of one first hand."""
    ready, live, win = (
        (answer.values[at], answer.errors[at]) if isinstance(answer, Estimates) else (answer[at], 0)
        for answer in (found[READY], found[LIVE], found[WIN])
    )
    if isinstance(found[LIVE], Estimates) and live[0] > ready[0]:  # Only noise can make it so.
        live = float(ready[0]), live[1]
    return _fields("ready", *ready) | _fields("live", *live) | _fields("win", *win)


def _fields(name: str, chance: float | Fraction, error: float) -> dict[str, Any]:
    fraction = chance if isinstance(chance, Fraction) else None
    return {name: float(chance), f"{name}_fraction": fraction, f"{name}_error": float(error)}
