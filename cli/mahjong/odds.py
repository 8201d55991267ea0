"""`tazlab mahjong odds`."""

import math
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..app import new_app
from ..output import AsJson, print_json, print_table, say
from .hand_input import GivenHands, with_hands
from .hand_text import Writer, rules_line, shanten_cell, shanten_words
from .score import SituationFlags

if TYPE_CHECKING:
    from ...evaluators.mahjong.chances.odds import DiscardOdds, Odds

app = new_app()
_ROUNDING = 1e-12
_GOALS = {"ready": "ready", "live": "ready with a live wait", "win": "win"}


@app.command()
@with_hands
def odds(
    given: GivenHands,
    draws: Annotated[int, typer.Option(metavar="N", help="How many tiles you will draw.")],
    exact: Annotated[
        bool | None,
        typer.Option(
            "--exact/--estimate",
            help="Insist on best play, or on simulation; by default, best play if it is quick.",
            show_default=False,
        ),
    ] = None,
    effort: Annotated[
        int | None,
        typer.Option(metavar="N", help="The work of a simulation; 150,000 by default."),
    ] = None,
    score: Annotated[
        bool, typer.Option("--score", help="Add the points to expect, and rank by them.")
    ] = False,
    *,
    situation: SituationFlags,
    as_json: AsJson = False,
) -> None:
    """Give the chance of being ready and of winning within N draws.

    A hand of 3n+2 tiles gets a row for each discard. Wins are self-drawn, with no calls. A small
    question is answered by exact best play, and a large one by simulated play, with its error.

    Example: tazlab mahjong odds 33m123345p3478s17z --draws 12
    """
    from ...evaluators import mahjong
    from ...evaluators.mahjong.chances.estimates import USUAL_EFFORT

    effort = USUAL_EFFORT if effort is None else effort
    ask = partial(mahjong.odds, draws=draws, seen=given.seen, exact=exact, effort=effort)
    ask = partial(ask, score=score, **situation.keywords())
    results, write = given.each(partial(ask, **given.rules.options())), given.write
    found = list(zip(map(write, given.hands), results, strict=True))
    if as_json:
        recorded = given.recorded() | ({"situation": situation} if score else {})
        entries = [{"hand": hand, **_entry(result, write), **recorded} for hand, result in found]
        return print_json(entries if given.file else entries[0])
    for hand, result in found:
        _show(hand, result, write)
        if given.file:
            say()
    if score:
        say(f"scored for: {situation}")
    return say(rules_line(given.rules))


def _entry(result: "Odds | DiscardOdds", write: Writer) -> dict[str, Any]:
    entry: dict[str, Any] = {
        name: str(value) if isinstance(value, Fraction) else value
        for name, value in vars(result).items()
    }
    entry["dead_waits"] = [write.tile(tile) for tile in result.dead_waits]
    if "discard" in entry:
        return entry | {"discard": write.tile(entry["discard"])}
    return entry | {"discards": [_entry(each, write) for each in entry["discards"]]}


def _show(hand: str, result: "Odds", write: Writer) -> None:
    draws = f"{result.draws} draw{'s' * (result.draws != 1)}"
    say(f"{hand}: {shanten_words(result.shanten)}; {draws} from {result.unseen} unseen tiles")
    if result.dead_waits:
        say(f"the wait is dead: no {write.tiles(result.dead_waits)} is left to draw")
    # The chance of a live wait is worth its room only where it differs.
    differs = any(
        _percent(each.live, exact=False) != _percent(each.ready, exact=False)
        and each.ready - each.live > each.live_error / 2
        for each in (result, *result.discards)
    )
    goals = ["ready", "live", "win"] if differs else ["ready", "win"]
    for goal in goals:
        fraction = getattr(result, f"{goal}_fraction")
        beside = f" ({fraction})" if fraction and fraction < 1 else ""
        if result.exact and fraction is None:
            beside = " (estimated)"
        say(f"{_GOALS[goal]}: {_chance(result, goal)}{beside}")
    scored = result.score is not None
    if scored:
        say(
            f"expected points: {_points(result)}"
            + " (estimated)" * (result.exact and not result.score_exact)
        )
    is_sampled = not (result.score_exact if scored else result.exact)
    has_ties = is_sampled and sum(each.tied for each in result.discards) > 1
    if result.discards:
        rows = [
            [
                f"{write.tile(each.discard)}{' =' * (has_ties and each.tied)}",
                "0 (dead)" if each.dead_waits else shanten_cell(each.shanten),
                *(_chance(each, goal) for goal in goals),
                *([_points(each)] if scored else []),
            ]
            for each in result.discards
        ]
        print_table(
            ["discard", "shanten", *goals, *["points"] * scored], rows, "lrrrrr"[: len(rows[0])]
        )
    if has_ties:
        say("=: these cannot be told apart from the first; more --effort may part them")
    if result.exact:
        say("exact, with best play for each goal")
    else:
        say(f"estimated by simulated play (effort {result.effort:,}); ± gives a 95% interval")


def _points(result: "Odds | DiscardOdds") -> str:
    return f"{result.score:,.0f}" + (f" ±{result.score_error:,.0f}" if result.score_error else "")


def _chance(result: "Odds | DiscardOdds", goal: str) -> str:
    chance, error = getattr(result, goal), getattr(result, f"{goal}_error")
    text = _percent(chance, getattr(result, f"{goal}_fraction") is not None)
    if error < _ROUNDING:
        return text
    digits = len(text.partition(".")[2]) - 1
    # The error is rounded up, so that it never reads as none.
    return f"{text} ±{math.ceil(100 * error * 10**digits) / 10**digits:.{digits}f}"


def _percent(chance: float, exact: bool) -> str:
    """Enough digits that a small chance does not read as none, nor a large one as certain."""
    nearest_end = min(chance, 1 - chance)
    needed = -math.floor(math.log10(100 * nearest_end)) if nearest_end > 0 else 0
    return f"{chance:.{max(3, min(needed + 1, 12)) if exact else max(1, min(needed, 4))}%}"
