"""The Textual app and base screen of every mahjong screen: writing its parts, and refusals."""

from collections.abc import Callable

from rich.text import Text
from textual.app import App
from textual.binding import Binding
from textual.screen import Screen
from textual.widgets import Static

from ....framework.errors import TazlabError
from .hand_row import HandRow


class PracticeApp(App[None]):
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS = [Binding("ctrl+c", "quit", show=False, priority=True)]
    CSS = ".title { background: $panel; text-style: bold; padding: 0 1; height: 1; }"

    def __init__(self, screen: "PracticeScreen") -> None:
        super().__init__()
        self._first_screen = screen

    def get_default_screen(self) -> Screen[None]:
        return self._first_screen


class PracticeScreen(Screen[None]):
    def write(self, part: str, *lines: str | Text) -> None:
        """Fill a part of the screen. Strings are never read as markup."""
        texts = [Text(line) if isinstance(line, str) else line for line in lines]
        self.query_one(f"#{part}", Static).update(Text("\n").join(texts))

    def show(self, *refusal: Text) -> None:
        """Draw the whole screen, with any refusal first in its message."""
        raise NotImplementedError

    def on_mount(self) -> None:
        self.show()

    def action_hand(self, key: str) -> None:
        self.query_one(HandRow).press(key)

    def attempt(self, move: Callable[[], object]) -> None:
        try:
            move()
        except TazlabError as error:
            self.show(Text(f"Refused: {error}", "bold #ff8a80"))
        else:
            self.show()
