"""The screen that steps through one seat's discards in a real game, each beside the best."""

from rich.text import Text
from textual.binding import Binding

from ....evaluators.mahjong.full_game.review.decisions import Decision, LogReview
from ....evaluators.mahjong.labels import labels_of
from ..dialogue import phrases
from ..dialogue.human_seat import ShownSeat
from .choices import ChoicesScreen
from .table_screen import TableScreen


class ReviewScreen(TableScreen):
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

    def action_step(self, step: int) -> None:
        self._move(self._in_play, step)

    def action_by_cost(self, step: int) -> None:
        self._move(self._by_cost, step)

    def action_open(self) -> None:
        now = self.decision
        self.app.push_screen(ChoicesScreen(now.hand, now.choices, now.chosen))

    def _move(self, order: list[Decision], step: int) -> None:
        self.decision = order[min(max(order.index(self.decision) + step, 0), len(order) - 1)]
        self.show()

    def show(self, *refusal: Text) -> None:
        now, position = self.decision, self.decision.position
        seats = [
            ShownSeat(
                wind=(position.situation.seat + seat - self._seat) % 4,
                about=f"seat {seat}",
                river=position.rivers[seat],
                riichi=position.riichi[seat],
                melds=" ".join(f"[{meld}]" for meld in position.melds[seat]),
            )
            for seat in ((self._seat + later) % 4 for later in range(4))
        ]
        kept = labels_of(position.hand)
        if position.drawn:
            kept.remove(position.drawn)
        seats[0] = seats[0]._replace(kept=kept, drawn=position.drawn)
        title = f"{now.round}, turn {now.turn}; dora shown {' '.join(position.situation.dora)}"
        rank = f"cost {self._by_cost.index(now) + 1} of {len(self._by_cost)}"
        self.show_table(f"{title}; {rank}; {now.file}", seats)
        lines = [Text(f"Discarded {now.discard}: {phrases.after_discard(now.chosen)}", "bold")]
        if now.cost:
            verdict = "Best was" if now.mistake else "Too close to tell from"
            lines.append(Text(f"{verdict} {now.best}: {phrases.after_discard(now.choices[0])}"))
        if now.against_riichi:
            lines.append(Text("Another player is in riichi, so efficiency may not be the aim."))
        self.write("message", *lines)
