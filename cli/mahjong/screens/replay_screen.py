"""The screen that steps through logged closed mahjong games, with every hand open."""

from collections.abc import Sequence

from rich.text import Text
from textual.binding import Binding

from ....evaluators.mahjong.practice.closed_game.game import Game
from ..dialogue import phrases
from ..dialogue.closed_seat import shown_seat
from .table_screen import TableScreen


class ReplayScreen(TableScreen):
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

    def action_turn_page(self, step: int) -> None:
        self._number, self._step = (self._number + step) % len(self._games), 0
        self.show()

    def action_step(self, step: int) -> None:
        self._step = min(max(self._step + step, 0), self._games[self._number].turn + 1)
        self.show()

    def show(self, *refusal: Text) -> None:
        whole = self._games[self._number]
        game = whole if self._step > whole.turn else whole.after(self._step)
        title = f"Replay {self._number + 1} of {len(self._games)}: {phrases.game_title(whole)}"
        seats = [shown_seat(game, seat, name, True) for seat, name in enumerate(whole.players)]
        self.show_table(f"{title}, {game.tiles_left} tiles left", seats)
        *events, ending = whole.events()
        steps = [*(event for event in events if event["event"] == "discard"), ending]
        self.write("message", *map(phrases.told, steps[: self._step][-2:]))
