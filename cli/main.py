"""The entry point: finds the command, and turns failures into plain messages."""

import contextlib
import importlib
import io
import logging
import os
import sys
import warnings
from typing import Annotated, Any

import typer

from ..framework.errors import TazlabError
from .app import new_app
from .output import note

# Each command or group is the `app` of the module with its name.
COMMANDS = ("solitaire", "mahjong", "melds", "taz", "leaves", "report", "reproduce")


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"tazlab {version('tazlab')}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Print the version.")
    ] = False,
) -> None:
    """Exact, fast and repeatable answers about tile games.

    Example: tazlab solitaire winrate turtle --deals 20000 --seed 1
    """


def build_app(first_word: str = "") -> typer.Typer:
    """The command line. Only the group named by `first_word` is loaded, if it names one."""
    app = new_app()
    app.callback()(_root)
    for module in [first_word] if first_word in COMMANDS else COMMANDS:
        app.add_typer(importlib.import_module(f".{module}", __package__).app)
    return app


class _CompileNotice(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        self.setLevel(logging.CRITICAL)  # Once is enough.
        note("compiling what this command needs; later runs reuse it")


def _show_warning(message: Any, *_: Any, **__: Any) -> None:
    note(f"warning: {message}")


def _let_any_text_through() -> None:
    """Redirected output is UTF-8, where Windows would choose an encoding with few letters."""
    if sys.stdout is None:
        sys.stdout = io.StringIO()
    elif isinstance(sys.stdout, io.TextIOWrapper):
        encoding = None if sys.stdout.isatty() else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")


def _end_on_system_error(error: OSError | MemoryError) -> None:
    cause = "there is not enough memory"
    if isinstance(error, OSError):
        cause = f"{error.filename or 'cannot write the output'}: {error.strerror or error}"
    with contextlib.suppress(OSError):
        note(f"error: {cause}")
    os._exit(2)  # A normal exit would try the output again, and print a traceback.


def main() -> None:
    compiling = logging.getLogger("tazlab.compiling")
    compiling.setLevel(logging.INFO)
    compiling.addHandler(_CompileNotice())
    compiling.propagate = False
    warnings.showwarning = _show_warning
    _let_any_text_through()
    try:
        try:
            build_app(*sys.argv[1:2])(prog_name="tazlab")
        finally:
            sys.stdout.flush()  # A full disk shows only now.
    except TazlabError as error:
        note(f"error: {error}")
        sys.exit(getattr(error, "exit_status", 2))
    except BrokenPipeError:
        os._exit(1)  # The reader has left, as `head` does.
    except (OSError, MemoryError) as error:
        _end_on_system_error(error)
    except (KeyboardInterrupt, SystemExit) as error:
        if isinstance(error, SystemExit) and error.code != 130:
            raise
        os._exit(130)  # A normal exit would wait for a thread that is still compiling.
