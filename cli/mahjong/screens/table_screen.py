"""A person's seat at the table."""

from collections.abc import Callable
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Footer, Static

from ....evaluators.mahjong.practice.closed_game.game import SEATS
from ....evaluators.mahjong.practice.closed_game.labels import mpsz
from ....evaluators.mahjong.practice.match import Match
from ....framework.errors import TazlabError
from . import phrases
from .base import PracticeScreen, refusal
from .choices import ChoicesScreen
from .hand_row import HAND_BINDINGS, HandRow
from .rivers import seat_lines


class TableScreen(PracticeScreen):
    DEFAULT_CSS = """
    TableScreen #rivers { height: 12; margin: 1 1 0 1; }
    TableScreen HandRow { margin-left: 2; }
    TableScreen #message { height: 1fr; margin: 0 1; }
    """
    BINDINGS = [
        *HAND_BINDINGS,
        Binding("r", "riichi", "Riichi"),
        Binding("w", "win", "Win"),
        Binding("x", "decline", "Pass"),
        Binding("h", "hints", "Hints"),
        Binding("o", "open", "Options"),
        Binding("n", "next_hand", "Next"),
        Binding("q", "app.quit", "Quit"),
    ]

    def __init__(self, match: Match, hints: bool, save: Callable[[], None]) -> None:
        super().__init__()
        self.match, self._hints, self._save = match, hints, save
        self._declaring = False

    def compose(self) -> ComposeResult:
        yield Static(id="title", classes="title")
        yield Static(id="rivers")
        yield HandRow()
        yield Static(id="message")
        yield Footer()

    def on_mount(self) -> None:
        self._show_table()
        self._show_message()

    def action_hand(self, key: str) -> None:
        self.query_one(HandRow).press(key)

    def on_hand_row_chosen(self, event: HandRow.Chosen) -> None:
        self._attempt(partial(self.match.discard, event.tile, riichi=self._declaring))

    def action_riichi(self) -> None:
        try:
            self.match.game.riichi_discards()
        except TazlabError as error:
            return self._show_message(refusal(error))
        self._declaring = not self._declaring
        return self._show_message()

    def action_win(self) -> None:
        self._attempt(self.match.ron if self.match.game.offered else self.match.tsumo)

    def action_decline(self) -> None:
        self._attempt(self.match.decline)

    def action_next_hand(self) -> None:
        self._attempt(self.match.next_hand)

    def action_hints(self) -> None:
        self._hints = not self._hints
        self._show_message()

    def action_open(self) -> None:
        try:
            self.app.push_screen(ChoicesScreen("Your discards", self.match.hints(), None))
        except TazlabError as error:
            self._show_message(refusal(error))

    def _attempt(self, move: Callable[[], None]) -> None:
        try:
            move()
            self._declaring = False
            self._show_table()
            if self.match.game.result:
                self._save()
        except TazlabError as error:
            self._show_message(refusal(error))
        else:
            self._show_message()

    def _show_table(self) -> None:
        match, game = self.match, self.match.game
        self.write("title", f"Table: {phrases.hand_title(match)}, {game.tiles_left} tiles left")
        lines, scores = [], match.scores()
        for player in (1, 2, 3, 0):  # The person's own river lies next to their hand.
            seat, score = (match.seat + player) % SEATS, scores[player]
            tally = f"{score.player}: won {score.wins}, dealt in {score.deal_ins}"
            lines += seat_lines(game, seat, tally, reveal=bool(game.result and player))
        self.write("rivers", *lines)
        drawn = game.drawn if game.seat == match.seat else None
        choosing = not game.result and not game.offered
        self.query_one(HandRow).show(game.kept(match.seat), drawn, choosing)

    def _show_message(self, *first: Text) -> None:
        game, seat = self.match.game, self.match.seat
        lines: list[str | Text] = [*first]
        if game.result:
            lines += [Text(phrases.told(game.events()[-1]), "bold"), "Press n for the next hand."]
            return self.write("message", *lines)
        if game.offered:
            lines.append(Text(f"Ron on {game.offered}? Press w to win, or x to pass.", "bold"))
        elif self._declaring:
            discards = mpsz(game.riichi_discards())
            lines.append(Text(f"Riichi: discard one of {discards}, or press r to cancel.", "bold"))
        elif game.complete:
            lines.append(Text("Your hand is complete. Press w to call tsumo.", "bold"))
        if standing := phrases.standing(game, seat):
            lines.append(standing)
        if self._hints and self.match.choosing:
            lines.append(f"Hint: {phrases.best_of(self.match.hints())}")
        return self.write(
            "message", *lines or ["Click a tile, type it (3m), or use ← → and Enter."]
        )
