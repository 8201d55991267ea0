"""The screen on which a person plays mahjong against three bots, in the closed or the full game."""

from collections.abc import Callable
from functools import partial

from rich.text import Text
from textual.binding import Binding

from ....evaluators.mahjong.full_game.view import Move
from ..dialogue.human_seat import HumanSeat
from .choices import ChoicesScreen
from .hand_row import HAND_BINDINGS, HandRow
from .table_screen import TableScreen

_KEYS = {"riichi": "r", "cancel": "r", "pass": "x", "ron": "w", "tsumo": "w"}
_CALL_KEYS = "abcdefgij"  # Five chis, two pons and a kan can be legal at once.
_USUAL_MOVES = {"r": Move("riichi"), "x": Move("pass"), "w": Move("tsumo")}


class PlayScreen(TableScreen):
    BINDINGS = [
        *HAND_BINDINGS,
        *(Binding(key, f"offer('{key}')", show=False) for key in (*_CALL_KEYS, *_USUAL_MOVES)),
        Binding("h", "hints", "Hints"),
        Binding("o", "open", "Options"),
        Binding("n", "next_hand", "Next hand"),
        Binding("q", "app.quit", "Quit"),
    ]

    def __init__(self, seat: HumanSeat, hints: bool, save: Callable[[], None]) -> None:
        super().__init__()
        self.seat, self._hints, self._save = seat, hints, save

    def offers(self) -> dict[str, Move]:
        """Each legal move but the discards, by its key."""
        spare = iter(_CALL_KEYS)
        return {_KEYS.get(move.action) or next(spare): move for move in self.seat.offers()}

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """The footer offers Enter only while there is a tile to discard."""
        return action != "hand" or parameters != ("enter",) or bool(self.seat.discards())

    def on_hand_row_chosen(self, event: HandRow.Chosen) -> None:
        self._move(partial(self.seat.discard, event.tile))

    def action_offer(self, key: str) -> None:
        """A usual move is tried even when it is not on offer, so that the seat says why not."""
        if move := (_USUAL_MOVES | self.offers()).get(key):
            self._move(partial(self.seat.play, move))

    def action_next_hand(self) -> None:
        self._move(self.seat.next_hand)

    def action_hints(self) -> None:
        self._hints = not self._hints
        self.show()

    def action_open(self) -> None:
        choices = self.seat.choices
        self.attempt(lambda: self.app.push_screen(ChoicesScreen("Your discards", choices(), None)))

    def _move(self, move: Callable[[], None]) -> None:
        def move_and_save() -> None:
            move()
            if self.seat.outcome():
                self._save()

        self.attempt(move_and_save)

    def show(self, *refusal: Text) -> None:
        seat = self.seat
        self.show_table(seat.title(), seat.seats(), choosing=bool(seat.discards()))
        self.refresh_bindings()
        if outcome := seat.outcome():
            last = seat.standing() if seat.is_over else ["Press n for the next hand."]
            return self.write("message", *refusal, *outcome, *(Text(each, "bold") for each in last))
        offers = Text("  ").join(_button(key, move) for key, move in self.offers().items())
        hint = f"Hint: {advice}" if self._hints and (advice := seat.hint()) else ""
        return self.write("message", *refusal, " ".join(seat.news()), *filter(None, (offers, hint)))


def _button(key: str, move: Move) -> Text:
    text = Text().append(f" {key} ", "reverse").append(f" {move}", "bold")
    return text.on(click=f"screen.offer('{key}')")
