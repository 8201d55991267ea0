"""Stepping through logged games with every hand open."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Footer, Static

from ....evaluators.mahjong.practice.closed_game.game import SEATS, Game
from ....framework.errors import printable
from . import phrases
from .base import PracticeScreen
from .rivers import seat_lines


class ReplayScreen(PracticeScreen):
    DEFAULT_CSS = "ReplayScreen #rivers, ReplayScreen #message { margin: 1 1 0 1; }"
    BINDINGS = [
        Binding("left", "step(-1)", "Back"),
        Binding("right", "step(1)", "Forward"),
        Binding("home", "step(-1000)", "Start"),
        Binding("end", "step(1000)", "End"),
        Binding("up", "turn_page(-1)", "Game", key_display="↑↓"),
        Binding("down", "turn_page(1)", show=False),
        Binding("q", "app.quit", "Quit"),
    ]

    def __init__(self, games: Sequence[Game]) -> None:
        super().__init__()
        self._games, self._number, self._step = games, 0, 0

    def compose(self) -> ComposeResult:
        yield Static(id="title", classes="title")
        yield Static(id="rivers")
        yield Static(id="message")
        yield Footer()

    def on_mount(self) -> None:
        self.action_step(0)

    def action_turn_page(self, step: int) -> None:
        self._number, self._step = (self._number + step) % len(self._games), 0
        self.action_step(0)

    def action_step(self, step: int) -> None:
        whole = self._games[self._number]
        *events, ending = whole.events()
        discards = [event for event in events if event["event"] == "discard"]
        self._step = min(max(self._step + step, 0), len(discards) + 1)
        ended = self._step > len(discards)
        game = whole if ended else whole.after(self._step)
        title = f"Replay {self._number + 1} of {len(self._games)}: {phrases.game_title(whole)}"
        self.write("title", printable(f"{title}, {game.tiles_left} tiles left"))
        seats = [seat_lines(game, seat, whole.players[seat], reveal=True) for seat in range(SEATS)]
        self.write("rivers", *(line for lines in seats for line in (*lines, "")))
        self.write("message", *map(phrases.told, [*discards, ending][: self._step][-2:]))
