"""Stepping through one seat's discards in a real game, each beside the best."""

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Footer, Static

from ....evaluators.mahjong.full_game.review.decisions import Decision, LogReview
from ....evaluators.mahjong.practice.closed_game.labels import in_order
from ....evaluators.mahjong.scoring.scorer import labels_of
from ....framework.errors import printable
from . import phrases
from .base import PracticeScreen
from .choices import ChoicesScreen
from .hand_row import HandRow
from .rivers import open_seat_lines


class ReviewScreen(PracticeScreen):
    DEFAULT_CSS = """
    ReviewScreen #rivers { height: 12; margin: 0 1; }
    ReviewScreen HandRow { margin-left: 2; }
    ReviewScreen #message { margin: 0 1; }
    """
    BINDINGS = [
        Binding("left", "step(-1)", "Back"),
        Binding("right", "step(1)", "Forward"),
        Binding("up", "by_cost(-1)", "By cost", key_display="↑↓"),
        Binding("down", "by_cost(1)", show=False),
        Binding("o", "open", "Options"),
        Binding("q", "app.quit", "Quit"),
    ]

    def __init__(self, review: LogReview) -> None:
        super().__init__()
        self._seat, self._by_cost = review.seat, review.decisions
        self._in_play = sorted(review.decisions, key=lambda each: (each.file, each.number))
        self.decision = self._by_cost[0]

    def compose(self) -> ComposeResult:
        yield Static(id="title", classes="title")
        yield Static(id="rivers")
        yield HandRow()
        yield Static(id="message")
        yield Footer()

    def on_mount(self) -> None:
        self._move(self._by_cost, 0)

    def action_step(self, step: int) -> None:
        self._move(self._in_play, step)

    def action_by_cost(self, step: int) -> None:
        self._move(self._by_cost, step)

    def action_open(self) -> None:
        now = self.decision
        self.app.push_screen(ChoicesScreen(now.hand, now.choices, now.chosen))

    def _move(self, order: list[Decision], step: int) -> None:
        now = self.decision = order[min(max(order.index(self.decision) + step, 0), len(order) - 1)]
        moment, rank = now.moment, self._by_cost.index(now) + 1
        title = f"{now.round}, turn {now.turn}; dora shown {' '.join(moment.situation.dora)}"
        self.write("title", printable(f"{title}; cost {rank} of {len(order)}; {now.file}"))
        lines = []
        for seat in ((self._seat + later) % 4 for later in (1, 2, 3, 0)):
            wind = (moment.situation.seat + seat - self._seat) % 4
            melds = " ".join(f"[{meld}]" for meld in moment.melds[seat])
            lines += open_seat_lines(
                wind, f"seat {seat}", moment.riichi[seat], melds, moment.rivers[seat]
            )
        self.write("rivers", *lines)
        kept = labels_of(moment.hand)
        if moment.drawn:
            kept.remove(moment.drawn)
        self.query_one(HandRow).show(in_order(kept), moment.drawn, choosing=False)
        lines = [Text(f"Discarded {now.discard}: {phrases.prospects(now.chosen)}", "bold")]
        if now.cost:
            lines.append(Text(f"Best was {now.best}: {phrases.prospects(now.choices[0])}"))
        if now.against_riichi:
            lines.append(Text("Another player is in riichi, so efficiency may not be the aim."))
        self.write("message", *lines)
