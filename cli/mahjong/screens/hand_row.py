"""The player's hand on the screen, chosen from by keyboard or mouse."""

from collections.abc import Sequence

from rich.text import Text
from textual import events
from textual.binding import Binding
from textual.message import Message
from textual.widget import Widget

from .tiles import TILE_WIDTH, large_tiles, tile_columns

# For a screen whose `action_hand` calls `HandRow.press`.
HAND_BINDINGS = (
    Binding("enter", "hand('enter')", "Discard"),
    *(
        Binding(key, f"hand('{key}')", show=False)
        for key in ("left", "right", "space", *"0123456789mpszMPSZ")
    ),
)


class HandRow(Widget):
    """It never takes the focus: its screen passes keys on, so they work wherever the focus is."""

    DEFAULT_CSS = "HandRow { height: 5; }"

    class Chosen(Message):
        def __init__(self, tile: str) -> None:
            super().__init__()
            self.tile = tile

    def __init__(self) -> None:
        super().__init__()
        self.tiles: list[str] = []
        self._drawn = False
        self._cursor: int | None = None
        self._rank = ""

    def show(self, kept: Sequence[str], drawn: str | None, choosing: bool) -> None:
        self.tiles = [*kept, drawn] if drawn else list(kept)
        self._drawn = drawn is not None
        self._cursor = len(self.tiles) - 1 if choosing else None
        self.refresh()

    def render(self) -> Text:
        return large_tiles(self.tiles, self._drawn, self._cursor)

    def press(self, key: str) -> None:
        """Arrows move the cursor and Enter chooses; a rank and then a suit choose at once."""
        rank, self._rank = self._rank, key if key.isdigit() else ""
        if self._cursor is None:
            return
        if key in ("left", "right"):
            self._cursor = (self._cursor + (1 if key == "right" else -1)) % len(self.tiles)
            self.refresh()
        elif key in ("enter", "space"):
            self.post_message(self.Chosen(self.tiles[self._cursor]))
        elif rank and key.lower() in ("m", "p", "s", "z"):
            self.post_message(self.Chosen(rank + key.lower()))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if (place := self._place_at(event)) not in (None, self._cursor):
            self._cursor = place
            self.refresh()

    def on_click(self, event: events.Click) -> None:
        # The second half of a double click would throw away whichever tile slid into the gap.
        if event.chain == 1 and (place := self._place_at(event)) is not None:
            self.post_message(self.Chosen(self.tiles[place]))

    def _place_at(self, event: events.MouseEvent) -> int | None:
        if self._cursor is None or (at := event.get_content_offset(self)) is None:
            return None
        columns = tile_columns(len(self.tiles), self._drawn)
        return next((n for n, left in enumerate(columns) if 0 <= at.x - left < TILE_WIDTH), None)
