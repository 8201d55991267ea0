"""`odds`: exact best play when the search is small, and the restricted policy otherwise."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Unpack

from ....framework.errors import TazlabError, quoted, whole_number
from ....framework.jit.stop import StopFlag, interruptible
from ..engine.lookup import shanten_of
from ..query import Tiles
from ..rules import IMPOSSIBLE, RuleOptions, Rules
from .best_play import TooLarge, best_chances
from .policy import READY, WIN, best_within, make_plan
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


@dataclass(frozen=True)
class Odds:
    """`win` and `ready` each come from play that aims for that goal alone."""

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


def odds(
    hand: Tiles,
    draws: int,
    seen: Tiles | None = None,
    *,
    exact: bool | None = None,
    effort: int = USUAL_EFFORT,
    **options: Unpack[RuleOptions],
) -> Odds:
    """The chance of a self-drawn win, and of being ready, within `draws` draws.

    By default the answer is exact best play if that is quick, and otherwise an estimate for a
    policy that keeps to a plan of about `effort` moves. `exact=True` searches longer and raises
    if that is not enough; `exact=False` always uses the policy.
    """
    question = read_question(hand, seen, options)
    unseen = int(question.outset.unseen.sum())
    draws = whole_number(draws, "the number of draws")
    if draws > unseen:
        raise TazlabError(f"{draws:,} draws are more than the {unseen} unseen tiles")
    effort = whole_number(effort, "the effort", 0, MOST_EFFORT)
    if exact not in (None, True, False):
        raise TazlabError(f"exact is True, False or None, not {quoted(exact)}")
    return interruptible(lambda stop: _solve(question, draws, exact, effort, stop))


def _solve(
    question: OddsQuestion, draws: int, exact: bool | None, effort: int, stop: StopFlag
) -> Odds:
    _, outset, _, firsts = question
    if exact is None or exact:
        limit = MOST_EXACT_MOVES if exact else QUICK_EXACT_MOVES
        try:
            ready, win = (best_chances(outset, firsts, draws, g, limit, stop) for g in (READY, WIN))
            return _result(question, draws, None, win, ready)
        except TooLarge:
            if exact:
                raise TazlabError(
                    f"exact best play for {draws} draws needs more than the limit of {limit:,} "
                    "moves; ask for fewer draws, or accept an estimate"
                ) from None
    plan = make_plan(outset, firsts, draws, effort, stop)
    win, ready = (
        policy_chances(outset, best_within(outset, plan, draws, goal, stop), len(firsts), stop)
        for goal in (WIN, READY)
    )
    return _result(question, draws, effort, win, ready)


def _result(
    question: OddsQuestion, draws: int, effort: int | None, win: Chances, ready: Chances
) -> Odds:
    rules, (tables, held, unseen), kinds, firsts = question
    exact = effort is None

    def fractions(*chances: float | Fraction) -> list[Fraction | None]:
        return [Fraction(chance) if exact else None for chance in chances]

    own, *after = (
        None if (value := shanten_of(tables, counts)) == IMPOSSIBLE else value
        for counts in (held, *firsts)
    )
    order = sorted(range(len(kinds)), key=lambda at: (-win[at], -ready[at], after[at] or 0))
    discards = tuple(
        DiscardOdds(
            rules.tile_set.labels[kinds[at]],
            after[at],
            float(win[at]),
            float(ready[at]),
            *fractions(win[at], ready[at]),
        )
        for at in order
    )
    best_win, best_ready = 1 if own == WIN else max(win), max(ready)
    win_fraction, ready_fraction = fractions(best_win, best_ready)
    return Odds(
        win=float(best_win),
        ready=float(best_ready),
        exact=exact,
        win_fraction=win_fraction,
        ready_fraction=ready_fraction,
        discards=discards,
        shanten=own,
        draws=draws,
        unseen=int(unseen.sum()),
        effort=effort,
        rules=rules,
    )
