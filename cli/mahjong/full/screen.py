"""A person's seat in the full game."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Footer, Static

from ....evaluators.mahjong.full_game.sitting import NAMES, SEAT, Sitting
from ....evaluators.mahjong.full_game.view import WINS, Event, Move
from ....evaluators.mahjong.practice.closed_game.labels import in_order
from ....framework.errors import TazlabError
from ..screens.base import PracticeScreen, refusal
from ..screens.hand_row import HAND_BINDINGS, HandRow
from ..screens.rivers import open_seat_lines
from . import phrases

_KEYS = {"riichi": "r", "pass": "x", **dict.fromkeys(WINS, "w")}
_CALL_KEYS = "abcdefgij"  # Five chis, two pons and a kan can be legal at once.


class FullScreen(PracticeScreen):
    DEFAULT_CSS = """
    FullScreen #seats { height: 12; margin: 0 1; }
    FullScreen HandRow { margin-left: 2; }
    FullScreen #message { height: 1fr; margin: 0 1; }
    """
    BINDINGS = [
        *HAND_BINDINGS,
        *(Binding(key, f"offer('{key}')", show=False) for key in {*_CALL_KEYS, *_KEYS.values()}),
        Binding("h", "hints", "Hints"),
        Binding("n", "next_hand", "Next hand"),
        Binding("q", "app.quit", "Quit"),
    ]

    def __init__(self, sitting: Sitting, hints: bool, save: Callable[[], None]) -> None:
        super().__init__()
        self.sitting, self._hints, self._save = sitting, hints, save

    def compose(self) -> ComposeResult:
        yield Static(id="title", classes="title")
        yield Static(id="seats")
        yield HandRow()
        yield Static(id="message")
        yield Footer()

    def on_mount(self) -> None:
        self._show()

    def offers(self) -> dict[str, Move]:
        """Each legal move but the discards, by its key."""
        spare = iter(_CALL_KEYS)
        moves = [] if self.sitting.ending else phrases.offers(self.sitting.view)
        return {_KEYS.get(move.action) or next(spare): move for move in moves}

    def action_hand(self, key: str) -> None:
        self.query_one(HandRow).press(key)

    def on_hand_row_chosen(self, event: HandRow.Chosen) -> None:
        self._attempt(partial(self.sitting.discard, event.tile))

    def action_offer(self, key: str) -> None:
        if move := self.offers().get(key):
            self._attempt(partial(self.sitting.play, move))

    def action_next_hand(self) -> None:
        self._attempt(self.sitting.next_hand)

    def action_hints(self) -> None:
        self._hints = not self._hints
        self._show()

    def _attempt(self, move: Callable[[], None]) -> None:
        try:
            move()
            if self.sitting.ending:
                self._save()
        except TazlabError as error:
            self._show(refusal(error))
        else:
            self._show()

    def _show(self, *first: Text) -> None:
        sitting, row = self.sitting, self.query_one(HandRow)
        if ending := sitting.ending:
            self.write("title", f"{phrases.round_name(ending.events[0])}; seed {sitting.seed}")
            self._show_seats(ending.events, ending.melds, ending.rivers, ending.hands)
            row.show(ending.hands[SEAT], None, choosing=False)
            last = phrases.standing(sitting) if sitting.is_over else "Press n for the next hand."
            self.write("message", *first, *phrases.outcome(ending), Text(last, "bold"))
            return
        view = sitting.view
        self.write("title", f"{phrases.title(view)}; seed {sitting.seed}")
        self._show_seats(view.events, view.melds, view.rivers, [[]] * len(NAMES))
        kept = list(view.hand)
        if view.drawn:
            kept.remove(view.drawn)
        row.show(in_order(kept), view.drawn, any(move.action == "discard" for move in view.moves))
        offers = [_button(key, move) for key, move in self.offers().items()]
        hint = [f"Hint: {sitting.hint()}"] if self._hints else []
        self.write("message", *first, phrases.question(view), Text("  ").join(offers), *hint)

    def _show_seats(
        self,
        events: Sequence[Event],
        melds: Sequence[Sequence[Move]],
        rivers: Sequence[Sequence[str]],
        hands: Sequence[Sequence[str]],
    ) -> None:
        declared = {event["actor"] for event in events if event["type"] == "reach"}
        scores, lines = self.sitting.table.scores, []
        for seat in (1, 2, 3, SEAT):  # The person's own river lies next to their hand.
            wind, about = (
                (seat - events[0]["oya"]) % len(NAMES),
                f"{NAMES[seat]:7}{scores[seat]:7,}",
            )
            state = seat in declared, phrases.melds(melds[seat]), rivers[seat], hands[seat]
            lines += open_seat_lines(wind, about, *state)
        self.write("seats", *lines)


def _button(key: str, move: Move) -> Text:
    text = Text().append(f" {key} ", "reverse").append(f" {move}", "bold")
    return text.on(click=f"screen.offer('{key}')")
