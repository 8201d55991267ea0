"""A mahjong hand's odds of being ready and of winning within some draws: exact by best play
when the search is small, and otherwise estimated by simulated play."""

import contextlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple, Unpack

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
from .best_play import best_chances
from .estimates import MOST_EFFORT, USUAL_EFFORT, Estimates, estimate
from .moves import TooLarge
from .payoffs import Payoffs
from .question import GOALS, LIVE, READY, WIN, Flags, OddsQuestion, read_question

QUICK_EXACT_MOVES, MOST_EXACT_MOVES = 1_000_000, 30_000_000
_POINTS = "score"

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
    unseen = int(question.unseen.sum())
    draws = whole_number(draws, "the number of draws")
    if draws > unseen:
        raise TazlabError(f"{draws:,} draws are more than the {unseen} unseen tiles")
    effort = whole_number(effort, "the effort", 0, MOST_EFFORT)
    if exact not in (None, True, False):
        raise TazlabError(f"exact is True, False or None, not {quoted(exact)}")
    found: dict[str, Answer] = {}
    if exact is None or exact:
        limit = MOST_EXACT_MOVES if exact else QUICK_EXACT_MOVES
        found = interruptible(lambda stop: _best_play(question, draws, limit, payoffs, stop))
        if exact and (_POINTS if score else WIN) not in found:
            raise TazlabError(
                f"exact best play for {draws} draws needs more than the limit of {limit:,} "
                "moves; ask for fewer draws, or accept an estimate"
            )
    share = effort // 3 if score else effort  # Points are the noisiest, so they get the most.
    if WIN not in found:
        found[WIN] = estimate(question, draws, WIN, share)[WIN]
    if LIVE not in found:
        ready, live = estimate(question, draws, READY, share // 4).values()
        if any(np.subtract(ready.values, live.values) > np.add(live.errors, 0.001)):
            live = estimate(question, draws, LIVE, share // 4)[LIVE]  # Dead waits matter here.
        found = {READY: ready, LIVE: live} | found
    if payoffs and _POINTS not in found:
        found[_POINTS] = estimate(question, draws, WIN, effort, payoffs)[WIN]
    return _result(question, draws, effort, found, payoffs)


def _best_play(
    question: OddsQuestion, draws: int, limit: int, payoffs: Payoffs | None, stop: StopFlag
) -> dict[str, Answer]:
    """As many of the answers as fit. Those for ready and a win come together or not at all."""
    found: dict[str, Answer] = {}
    with contextlib.suppress(TooLarge):
        found = {goal: best_chances(question, draws, goal, limit, stop) for goal in (READY, WIN)}
        if payoffs:
            found[_POINTS] = best_chances(question, draws, WIN, limit, stop, payoffs)
        found[LIVE] = best_chances(question, draws, LIVE, limit, stop)
    return found


def _result(
    question: OddsQuestion,
    draws: int,
    effort: int,
    found: dict[str, Answer],
    payoffs: Payoffs | None,
) -> Odds:
    tiles, after = question.rules.tile_set, question.measure(question.first_hands()[0])
    waits = after.accepted & (after.shanten == 0)[:, None]
    has_won = any(waits[at, tiles.kind(tile)] for at, tile in enumerate(question.discards))

    def if_dead(waited: Flags) -> tuple[str, ...]:
        is_live = question.unseen[waited].any()
        return () if is_live else tuple(tiles.labels[kind] for kind in np.flatnonzero(waited))

    figures = {name: _figures(answer) for name, answer in found.items()}
    if isinstance(found[LIVE], Estimates):  # Only noise can put it above an exact `ready`.
        pairs = zip(figures[LIVE], figures[READY], strict=True)
        figures[LIVE] = [
            live._replace(value=min(live.value, float(ready.value))) for live, ready in pairs
        ]
    best = {name: max(each) for name, each in figures.items()}
    ranked_by = _POINTS if payoffs else WIN
    discards = [
        DiscardOdds(
            tile,
            or_none(after.shanten[at]),
            **_fields({name: each[at] for name, each in figures.items()}),
            dead_waits=if_dead(waits[at]),
            tied=best[ranked_by].value - figure.value <= figure.margin,
        )
        for at, (tile, figure) in enumerate(
            zip(question.discards, figures[ranked_by], strict=False)
        )
    ]
    discards.sort(key=lambda each: (-(each.score or 0), -each.win, -each.ready, each.shanten or 0))
    is_exact = not isinstance(found[WIN], Estimates)
    if has_won:
        best |= dict.fromkeys(GOALS, _Figure(Fraction(1) if is_exact else 1.0))
        if payoffs:
            best[_POINTS] = max(best[_POINTS], _Figure(payoffs.least_win(question.hand)))
    return Odds(
        **_fields(best),
        exact=is_exact,
        discards=tuple(discards),
        shanten=-1 if has_won else or_none(after.shanten.min()),
        draws=draws,
        unseen=int(question.unseen.sum()),
        effort=None if is_exact else effort,
        rules=question.rules,
        dead_waits=() if has_won else if_dead(np.max(waits, axis=0)),
        score_exact=payoffs and not isinstance(found[_POINTS], Estimates),
    )


class _Figure(NamedTuple):
    value: float | Fraction
    error: float = 0.0
    margin: float = 0.0


def _figures(answer: Answer) -> list[_Figure]:
    return list(map(_Figure, *answer) if isinstance(answer, Estimates) else map(_Figure, answer))


def _fields(figures: dict[str, _Figure]) -> dict[str, Any]:
    fields = {}
    for name, (value, error, _) in figures.items():
        fields |= {name: float(value), f"{name}_error": error}
        if name in GOALS:
            fields[f"{name}_fraction"] = value if isinstance(value, Fraction) else None
    return fields
