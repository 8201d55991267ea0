"""A screen that lists every discard of one mahjong hand, with its grade and what it accepts."""

from collections.abc import Sequence

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import ModalScreen
from textual.widgets import DataTable, Footer, Static

from ....evaluators.mahjong.practice.grades import Choice
from ..dialogue import phrases
from .tiles import small_tile

GRADE_STYLES = {"best": "bold #7fdb8f", "meh": "bold #ffd866", "bad": "bold #ff8a80"}


class ChoicesScreen(ModalScreen[None]):
    DEFAULT_CSS = """
    ChoicesScreen { background: $background; }
    ChoicesScreen DataTable { height: 1fr; margin-top: 1; }
    ChoicesScreen #copies { height: 3; }
    """
    BINDINGS = [Binding("escape", "dismiss", "Back"), Binding("q", "app.quit", "Quit")]

    def __init__(self, heading: str, choices: Sequence[Choice], chosen: Choice | None) -> None:
        super().__init__()
        self._heading, self._choices, self._chosen = heading, choices, chosen

    def compose(self) -> ComposeResult:
        yield Static(Text(self._heading), classes="title")
        yield DataTable(cursor_type="row")
        yield Static(id="copies")
        yield Footer()

    def on_mount(self) -> None:
        table = self.query_one(DataTable)
        table.add_columns(*phrases.CHOICE_HEADER)
        for choice in self._choices:
            tile, grade, shanten, count, accepted = phrases.choice_row(choice)
            table.add_row(
                small_tile(tile).append(" you" * (choice == self._chosen), "bold white"),
                Text(grade, GRADE_STYLES[choice.grade]),
                Text(shanten, justify="right"),
                Text(count, justify="right"),
                Text(accepted),
            )
        table.move_cursor(row=self._choices.index(self._chosen) if self._chosen else 0)

    def on_data_table_row_highlighted(self, event: DataTable.RowHighlighted) -> None:
        choice = self._choices[event.cursor_row]
        line = f"{choice.discard} accepts {phrases.copies(choice)}"
        self.query_one("#copies", Static).update(Text(line))
