"""Drawing one seat of a game."""

from collections.abc import Sequence

from rich.text import Text

from ....evaluators.mahjong.practice.closed_game.game import WINDS, Game
from ....framework.errors import printable
from .tiles import small_tile, small_tiles


def seat_lines(game: Game, seat: int, about: str, reveal: bool) -> list[Text]:
    """Three lines: who sits there, their river, and their hand if it is revealed."""
    riichi = game.riichi_at(seat)
    heading = Text().append(f"{WINDS[seat]:6}", "bold").append(printable(about)[:60], "dim")
    if riichi is not None:
        heading.append("  ").append(" RIICHI ", "bold reverse")
    river = Text().append("river " if reveal else " " * 6, "dim")
    for place, tile in enumerate(game.river(seat)):
        shown = small_tile(tile, "bold underline" if place == riichi else "")
        river.append(Text("[") + shown + Text("]") if place == riichi else shown).append(" ")
    hand = Text()
    if reveal:
        hand.append(" hand ", "dim").append(small_tiles(game.kept(seat)))
        if game.drawn and game.seat == seat:
            hand.append(" + ").append(small_tile(game.drawn, "bold"))
    return [heading, river, hand]


def open_seat_lines(
    wind: int, about: str, riichi: bool, melds: str, river: Sequence[str], hand: Sequence[str] = ()
) -> list[Text]:
    """The same three lines for a game with calls."""
    heading = Text().append(f"{WINDS[wind]:6}", "bold").append(f"{about}  ", "dim")
    if riichi:
        heading.append(" RIICHI ", "bold reverse").append("  ")
    revealed = Text().append(" hand ", "dim") + small_tiles(hand) if hand else Text()
    return [heading.append(melds), Text(" " * 6) + small_tiles(river), revealed]
