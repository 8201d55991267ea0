"""The screen of a mahjong table, for play, replays and reviews: four seats, a hand, a message."""

from collections.abc import Sequence

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Footer, Static

from ....evaluators.mahjong.labels import WINDS
from ....framework.errors import printable
from ..dialogue.human_seat import ShownSeat
from .base import PracticeScreen
from .hand_row import HandRow
from .tiles import small_tile, small_tiles


class TableScreen(PracticeScreen):
    DEFAULT_CSS = """
    TableScreen #seats { height: 12; margin: 0 1; }
    TableScreen HandRow { margin-left: 2; }
    TableScreen #message { height: 1fr; margin: 0 1; }
    """

    def compose(self) -> ComposeResult:
        yield Static(id="title", classes="title")
        yield Static(id="seats")
        yield HandRow()
        yield Static(id="message")
        yield Footer()

    def show_table(self, title: str, seats: Sequence[ShownSeat], choosing: bool = False) -> None:
        """The first seat's river goes last, next to its hand, which is drawn large."""
        own, *others = seats
        self.write("title", printable(title))
        shown = (*others, own._replace(kept=()))
        self.write("seats", *(line for seat in shown for line in _seat_lines(seat)))
        self.query_one(HandRow).show(own.kept, own.drawn, choosing)


def _seat_lines(seat: ShownSeat) -> list[Text]:
    heading = Text().append(f"{WINDS[seat.wind]:6}", "bold")
    heading.append(f"{printable(seat.about)[:60]}  ", "dim")
    if seat.riichi:
        heading.append(" RIICHI ", "bold reverse").append("  ")
    river = [small_tile(tile) for tile in seat.river]
    if seat.riichi_at is not None:
        declaring = small_tile(seat.river[seat.riichi_at], "bold underline")
        river[seat.riichi_at] = Text.assemble("[", declaring, "]")
    hand = Text().append(" hand ", "dim") + small_tiles(seat.kept) if seat.kept else Text()
    if seat.kept and seat.drawn:
        hand.append(" + ").append(small_tile(seat.drawn, "bold"))
    return [heading.append(seat.melds), Text(" " * 6) + Text(" ").join(river), hand]
