"""Whether a mahjong command opens a Textual screen or goes line by line, and opening it."""

import contextlib
import os
import sys
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ....framework.errors import TazlabError, import_extra
from ...output import note

if TYPE_CHECKING:
    from .base import PracticeScreen

Plain = Annotated[bool, typer.Option("--plain", help="Go line by line, even on a terminal.")]


def has_screen(plain: bool) -> bool:
    if plain or os.environ.get("TERM") == "dumb":
        return False
    # Textual draws on standard error.
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        return False
    try:
        import_extra("textual", "play")
    except TazlabError as error:
        note(f"going line by line; as for the full screen, {error}")
        return False
    return True


def open_screen(screen: "PracticeScreen") -> None:
    from .base import PracticeApp

    window = PracticeApp(screen)
    window.run()
    if window.return_code:
        raise typer.Exit(window.return_code)


def dialogue(as_json: bool) -> contextlib.AbstractContextManager[Any]:
    """With --json, the dialogue moves to standard error."""
    return contextlib.redirect_stdout(sys.stderr) if as_json else contextlib.nullcontext()
