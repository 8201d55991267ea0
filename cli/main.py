"""The entry point: finds the command, and turns failures into plain messages."""

import atexit
import contextlib
import gc
import importlib
import io
import logging
import os
import sys
import warnings
from types import ModuleType
from typing import Annotated, Any

import typer

from ..framework.errors import TazlabError
from ..framework.user_code.modules import plug_ins_loaded
from .app import new_app
from .output import note

# Each command or group is the `app` of the module with its name. A group that is a package
# has `HELP` instead, and the `MODULES` whose apps it joins.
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


def build_app(first_word: str = "", second_word: str = "") -> typer.Typer:
    """The command line. If its first words name a group or a command, the others are left out."""
    app = new_app()
    app.callback()(_root)
    for name in [first_word] if first_word in COMMANDS else COMMANDS:
        module = importlib.import_module(f".{name}", __package__)
        app.add_typer(module.app if hasattr(module, "app") else _group(name, module, second_word))
    return app


def _group(name: str, package: ModuleType, wanted: str) -> typer.Typer:
    """A package's commands, as far as the module that has the one wanted."""
    group = new_app(name, package.HELP)
    for module in package.MODULES:
        app = importlib.import_module(f".{module}", package.__name__).app
        group.add_typer(app)
        if wanted in (each.name or each.callback.__name__ for each in app.registered_commands):
            break
    return group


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


def _spare_the_processor() -> None:
    # Imports, compiling and long files make many objects that last. Looking for cycles among them
    # after every 700, as Python does, takes a fifth of the time.
    gc.set_threshold(100_000)
    atexit.register(_skip_the_last_collection)
    # Each of numpy's BLAS threads would spin for a tenth of a second before it first sleeps.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "20")


def _skip_the_last_collection() -> None:
    """It is a fifth of a short command's time. Only a plug-in may need it, to close its files."""
    if not plug_ins_loaded:
        gc.freeze()


def main() -> None:
    _spare_the_processor()
    compiling = logging.getLogger("tazlab.compiling")
    compiling.setLevel(logging.INFO)
    compiling.addHandler(_CompileNotice())
    compiling.propagate = False
    warnings.showwarning = _show_warning
    _let_any_text_through()
    try:
        try:
            build_app(*sys.argv[1:3])(prog_name="tazlab")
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
