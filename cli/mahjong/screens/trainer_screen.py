"""The efficiency trainer's screen."""

from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Footer, OptionList, Static

from ....evaluators.mahjong.practice.trainer import Trainer
from ..dialogue import phrases
from .base import PracticeScreen
from .choices import GRADE_STYLES, ChoicesScreen
from .hand_row import HAND_BINDINGS, HandRow
from .tiles import small_tile, small_tiles


class _History(OptionList, can_focus=False):
    """Enter belongs to the hand, so this list is moved by its screen."""

    BORDER_TITLE = "History"


class TrainerScreen(PracticeScreen):
    DEFAULT_CSS = """
    TrainerScreen HandRow { height: 6; padding: 1 0 0 2; }
    TrainerScreen #message { height: auto; min-height: 2; padding: 0 2; }
    TrainerScreen #river { padding: 1 2 0 2; }
    TrainerScreen _History { height: 1fr; max-height: 100%; border: round $primary; }
    """
    BINDINGS = [
        *HAND_BINDINGS,
        Binding("up", "browse(-1)", "History", key_display="↑↓"),
        Binding("down", "browse(1)", show=False),
        Binding("o", "open", "Open turn"),
        Binding("u", "undo", "Undo"),
        Binding("n", "next_round", "New round"),
        Binding("q", "app.quit", "Quit"),
    ]

    def __init__(self, trainer: Trainer, blind: bool) -> None:
        super().__init__()
        self.rounds, self._blind = [trainer], blind

    @property
    def trainer(self) -> Trainer:
        return self.rounds[-1]

    @property
    def _graded(self) -> bool:
        return self.trainer.finished or not self._blind

    def compose(self) -> ComposeResult:
        yield Static(id="title", classes="title")
        yield HandRow()
        yield Static(id="message")
        yield Static(id="river")
        yield _History()
        yield Footer()

    def on_hand_row_chosen(self, event: HandRow.Chosen) -> None:
        self.attempt(partial(self.trainer.discard, event.tile))

    def action_undo(self) -> None:
        self.attempt(self.trainer.undo)

    def action_browse(self, step: int) -> None:
        if step > 0:
            self.query_one(_History).action_cursor_down()
        else:
            self.query_one(_History).action_cursor_up()

    def action_open(self) -> None:
        self.query_one(_History).action_select()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if not self._graded:
            return self.write("message", "Grades are shown at the end of the round.")
        turn = self.trainer.turns[event.option_index]
        heading = f"Turn {event.option_index + 1}: {turn.hand}"
        self.app.push_screen(ChoicesScreen(heading, turn.choices, turn.chosen))
        return None

    def action_next_round(self) -> None:
        self.rounds.append(self.trainer.next_round())
        self.show()

    def show(self, *refusal: Text) -> None:
        trainer = self.trainer
        self.write("title", f"Efficiency trainer: {phrases.round_title(trainer)}")
        self.query_one(HandRow).show(trainer.kept, trainer.drawn, not trainer.finished)
        melds = f"Melds {trainer.melds}   " * bool(trainer.melds)
        self.write("river", Text(f"{melds}Discards ") + small_tiles(trainer.river))
        if refusal:
            self.write("message", *refusal)
        elif trainer.finished:
            self.write("message", *(Text(line, "bold") for line in phrases.round_summary(trainer)))
        elif trainer.turns and self._graded:
            self.write("message", self._graded_line(-1))
        else:
            self.write("message", "Discard a tile: click it, type it (3m), or use ← → and Enter.")
        history = self.query_one(_History).clear_options()
        history.add_options(
            [Text(f"{n + 1:2}  ") + self._graded_line(n) for n in range(len(trainer.turns))]
        )
        history.action_last()
        self.call_after_refresh(history.scroll_to_highlight)  # The list may have just shrunk.

    def _graded_line(self, place: int) -> Text:
        turn = self.trainer.turns[place]
        line, grade = Text().append(small_tile(self.trainer.river[place])), turn.chosen.grade
        if self._graded:
            line.append(f"  {grade}", GRADE_STYLES[grade])
            line.append(phrases.verdict(turn).removeprefix(grade))
        return line
