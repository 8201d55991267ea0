"""A mahjong hand's odds of being ready and of winning within some draws: exact by best play
when the search is small, and otherwise estimated for a policy that keeps to a limited plan."""

import contextlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from typing import Any, Unpack

from ....framework.errors import TazlabError, quoted, whole_number
from ....framework.io.display import Tabular
from ....framework.jit.stop import StopFlag, interruptible
from ....framework.tiles.tile_set import FOUR_PLAYER
from ..engine.lookup import acceptance_of, shanten_of
from ..hand import Hand, as_hand
from ..query import Tiles
from ..rules import RuleOptions, Rules, or_none
from ..scoring.scorer import Situation, Wind, checked_situation
from .best_play import TooLarge, best_chances
from .moves import LIVE, READY, WIN, Aim
from .points import check_scorable, expected_points, least_win
from .policy import best_within, dead_hands, make_plan
from .policy_chances import policy_chances
from .question import OddsQuestion, read_question

USUAL_EFFORT, MOST_EFFORT = 150_000, 5_000_000
QUICK_EXACT_MOVES, MOST_EXACT_MOVES = 1_000_000, 30_000_000

Chances = Sequence[float | Fraction]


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


@dataclass(frozen=True)
class Odds(Tabular):
    """`win`, `ready` and `live` each come from play that aims for that goal alone."""

    win: float
    ready: float
    exact: bool
    """True for best play; False for an estimate of what the restricted policy achieves."""
    win_fraction: Fraction | None
    ready_fraction: Fraction | None
    discards: tuple[DiscardOdds, ...]
    """Likeliest to win first; empty for a hand of 3n+1 tiles."""
    shanten: int | None
    draws: int
    unseen: int
    effort: int | None
    """The moves that the restricted policy could plan; None for best play."""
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

    def _records(self) -> Iterable[object]:
        chances = ("win", "ready", "live", "score")
        return self.discards or [{name: getattr(self, name) for name in chances}]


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

    By default the answer is exact best play if that is quick, and otherwise an estimate for a
    policy that keeps to a plan of about `effort` moves. `exact=True` searches longer and raises
    if that is not enough; `exact=False` always uses the policy.

    `score` adds expected points, given the winds, whether `riichi` is declared once ready, and
    the `dora` indicators, which count as seen.
    """
    situation = checked_situation(round, seat, riichi, dora, closed_quads=closed_quads)
    if situation != Situation() and not score:
        raise TazlabError("the winds, riichi, dora and closed quads matter only for the score")
    if situation.dora:
        others = as_hand("" if seen is None else seen, FOUR_PLAYER)
        seen = Hand(FOUR_PLAYER, " ".join([*others, *situation.dora]), others.melds)
    question = read_question(hand, seen, options)
    scored = (as_hand(hand, question.rules.tile_set), situation) if score else None
    if scored:
        check_scorable(question, *scored)
    unseen = int(question.outset.unseen.sum())
    draws = whole_number(draws, "the number of draws")
    if draws > unseen:
        raise TazlabError(f"{draws:,} draws are more than the {unseen} unseen tiles")
    effort = whole_number(effort, "the effort", 0, MOST_EFFORT)
    if exact not in (None, True, False):
        raise TazlabError(f"exact is True, False or None, not {quoted(exact)}")
    return interruptible(lambda stop: _solve(question, draws, exact, effort, scored, stop))


def _solve(
    question: OddsQuestion,
    draws: int,
    exact: bool | None,
    effort: int,
    scored: tuple[Hand, Situation] | None,
    stop: StopFlag,
) -> Odds:
    _, outset, _, firsts = question
    limit = MOST_EXACT_MOVES if exact else QUICK_EXACT_MOVES
    found: dict[Aim, Chances] = {}
    if exact is None or exact:
        with contextlib.suppress(TooLarge):
            for goal in (READY, WIN, LIVE):
                found[goal] = best_chances(outset, firsts, draws, goal, limit, stop)
    is_exact = WIN in found
    if exact and not is_exact:
        raise TazlabError(
            f"exact best play for {draws} draws needs more than the limit of {limit:,} "
            "moves; ask for fewer draws, or accept an estimate"
        )
    plan = cache(lambda: make_plan(outset, firsts, draws, effort, stop))
    if LIVE not in found:

        def estimate(goal: Aim) -> list[float]:
            policy = best_within(outset, plan(), draws, goal, stop)
            return policy_chances(outset, policy, range(len(firsts)), stop)

        if not is_exact:
            found = {WIN: estimate(WIN), READY: estimate(READY)}
        ready = [float(chance) for chance in found[READY]]
        found[LIVE] = list(map(min, ready, estimate(LIVE))) if dead_hands(plan()).any() else ready
    result = _result(question, draws, None if is_exact else effort, found)
    if scored is None:
        return result
    points = expected_points(question, *scored, draws, limit if is_exact else plan(), stop)
    return _with_points(result, question, *scored, points)


def _with_points(
    result: Odds, question: OddsQuestion, hand: Hand, situation: Situation, points: Chances
) -> Odds:
    labels = question.rules.tile_set.labels
    after = {
        labels[kind]: float(each) for kind, each in zip(question.discards, points, strict=False)
    }
    discards = [replace(each, score=after[each.discard]) for each in result.discards]
    discards.sort(key=lambda each: -after[each.discard])
    best = float(max(points))
    if result.shanten == WIN.shanten:
        best = max(best, least_win(hand, situation))
    # From the third draw on, a red five could be let go and a plain one taken for it.
    is_exact = result.exact and not (hand.red_fives and result.draws > 2)
    return replace(result, discards=tuple(discards), score=best, score_exact=is_exact)


def _result(
    question: OddsQuestion, draws: int, effort: int | None, found: dict[Aim, Chances]
) -> Odds:
    rules, (tables, held, unseen), kinds, firsts = question
    win, ready, live = found[WIN], found[READY], found[LIVE]
    labels = rules.tile_set.labels
    own, *after = (or_none(shanten_of(tables, counts)) for counts in (held, *firsts))
    waits = [
        acceptance_of(tables, counts)[1] if shanten == 0 else 0
        for counts, shanten in zip(firsts, after, strict=True)
    ]

    def if_dead(*bits: int) -> tuple[str, ...]:
        waited = [kind for kind in range(len(labels)) if any(each >> kind & 1 for each in bits)]
        return () if unseen[waited].any() else tuple(labels[kind] for kind in waited)

    order = sorted(range(len(kinds)), key=lambda at: (-win[at], -ready[at], after[at] or 0))
    discards = tuple(
        DiscardOdds(
            labels[kinds[at]],
            after[at],
            **_as_fields(win=win[at], ready=ready[at], live=live[at]),
            dead_waits=if_dead(waits[at]),
        )
        for at in order
    )
    best = {"win": max(win), "ready": max(ready), "live": max(live)}
    if has_won := own == WIN.shanten:
        best["win"] = best["live"] = 1.0 if effort is not None else Fraction(1)
    return Odds(
        **_as_fields(**best),
        exact=effort is None,
        discards=discards,
        shanten=own,
        draws=draws,
        unseen=int(unseen.sum()),
        effort=effort,
        rules=rules,
        dead_waits=() if has_won else if_dead(*waits),
    )


def _as_fields(**chances: float | Fraction) -> dict[str, Any]:
    """Each chance as a float, and as a fraction if it is exact."""
    fields: dict[str, Any] = {name: float(chance) for name, chance in chances.items()}
    for name, chance in chances.items():
        fields[f"{name}_fraction"] = chance if isinstance(chance, Fraction) else None
    return fields
