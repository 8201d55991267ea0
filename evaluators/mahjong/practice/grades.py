"""Grading each discard of a mahjong hand: by acceptance, chance of a win or expected score."""

from collections.abc import Container
from dataclasses import dataclass, replace

from ....framework.errors import TazlabError, quoted, whole_number
from ....framework.io.display import Results, Tabular
from ....framework.tiles.taz import Taz
from ....framework.tiles.tile_set import FOUR_PLAYER
from ..analysis.acceptance import discards
from ..hand import ClosedQuad, Hand, as_hand
from ..labels import every_tile, held_tiles, without_red
from ..query import Tiles
from ..scoring.scorer import Situation, Wind, checked_situation

BEST, MEH, BAD = GRADES = ("best", "meh", "bad")
MEASURES = ("acceptance", "win", "points")
USUAL_DRAWS = 17
# Shares of the best discard's figure.
_AS_GOOD, _NOT_BAD = 0.98, 0.8


@dataclass(frozen=True)
class Choice(Tabular):
    """A discard, the accurate shanten after it, and the unseen copies of each accepted kind."""

    discard: str
    grade: str
    shanten: int | None
    accepted: dict[str, int]
    count: int
    furiten: bool
    win: float | None = None
    """When grading by it, the estimated chance of a self-drawn win."""
    points: float | None = None
    """When grading by them, the estimated points to expect."""
    error: float | None = None
    """Half the width of the 95% interval of `win` or `points`."""
    margin: float | None = None
    """How far behind the first choice it could be by chance alone."""


def grade_discards(
    hand: Tiles,
    river: Tiles = "",
    seen: Tiles = "",
    *,
    by: str = "acceptance",
    draws: int = USUAL_DRAWS,
    seat: Wind = "E",
    dora: Tiles = "",
) -> Results[Choice]:
    """Every discard from 3n+2 tiles, the best first.

    `river` holds the player's own discards, and `seen` any other tiles that cannot be drawn.
    Grades go `by` acceptance, by the chance of a win within `draws`, or by points. Those are for
    the `seat` wind in the East round, with riichi for a closed hand, and these `dora` indicators.
    """
    tiles = as_hand(hand, FOUR_PLAYER)
    own, others, shown = (as_hand(each, tiles.tile_set) for each in (river, seen, dora))
    situation = None
    if checked_measure(by) == "points":
        is_closed = all(isinstance(meld, ClosedQuad) for meld in tiles.melds)
        situation = checked_situation("E", seat, is_closed, shown)
    gone = Hand(tiles.tile_set, " ".join(every_tile(own, others, shown)))
    return Results(
        graded(tiles, own, gone, by, whole_number(draws, "the number of draws"), situation)
    )


def checked_measure(by: str) -> str:
    if by not in MEASURES:
        raise TazlabError(f"grades go by {', '.join(MEASURES)}, not by {quoted(by)}")
    return by


def graded(
    tiles: Hand,
    river: Tiles,
    gone: Taz,
    by: str = "acceptance",
    draws: int = USUAL_DRAWS,
    situation: Situation | None = None,
    allowed: Container[str] | None = None,
    effort: int | None = None,
    also: str | None = None,
) -> list[Choice]:
    """`gone` has every tile seen, the river among them.

    A five stands for the plain one if both are held. `also` may then add the red one.
    """
    choices = _by_acceptance(tiles, as_hand(river, tiles.tile_set), gone)
    choices = [choice for choice in choices if allowed is None or choice.discard in allowed]
    if by == "acceptance":
        return choices
    from ..chances.estimates import USUAL_EFFORT, estimate
    from ..chances.payoffs import Payoffs
    from ..chances.question import WIN, read_question

    held = held_tiles(tiles)
    discards = [held[choice.discard] for choice in choices]
    if also and also not in discards:
        plain = next(choice for choice in choices if choice.discard == without_red(also))
        choices, discards = [*choices, replace(plain, discard=also)], [*discards, also]
    question, payoffs = read_question(tiles, gone, {})._replace(discards=discards), None
    if situation and (by == "points" or tiles.melds):  # The win of an open hand needs a yaku.
        payoffs = Payoffs(question, every_tile(gone), situation, by == "points")
    draws = min(draws, int(question.unseen.sum()))
    effort = USUAL_EFFORT if effort is None else effort
    found = estimate(question, draws, WIN, effort, payoffs)[WIN]
    top = max(found.values)

    def regraded(choice: Choice, value: float, error: float, margin: float) -> Choice:
        is_tied = top - value <= margin or value >= _AS_GOOD * top
        grade = BEST if is_tied else MEH if value >= _NOT_BAD * top else BAD
        figures = {by: value, "error": error, "margin": margin}
        return replace(choice, grade=grade if top else choice.grade, **figures)

    return sorted(map(regraded, choices, *found), key=lambda choice: -getattr(choice, by))


def _by_acceptance(tiles: Hand, own: Hand, gone: Taz) -> list[Choice]:
    options = discards(tiles, gone)
    unseen = (tiles.tile_set.copies - gone.counts - _with_melds(tiles).counts).tolist()
    top, furiten = options[0], set()
    if top.shanten == 0:
        # A winning kind makes a wait furiten even when no copy of it is left to draw.
        for option in discards(tiles):
            if option.shanten == 0 and {option.discard, *own} & {*option.accepted}:
                furiten.add(option.discard)
    return Results(
        Choice(
            option.discard,
            BAD if option.shanten != top.shanten else MEH if option.count < top.count else BEST,
            option.shanten,
            {tile: unseen[tiles.tile_set.kind(tile)] for tile in option.accepted},
            option.count,
            option.shanten == 0 and option.discard in furiten,
        )
        for option in options
    )


def _with_melds(hand: Hand) -> Taz:
    return Taz(hand.tile_set, hand.counts + hand.melded())
