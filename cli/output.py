"""What all commands share in printing: JSON, tables, notes and percentages."""

import copy
import dataclasses
import json
import math
import sys
from collections.abc import Iterable, Sequence
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperOption

from ..framework.errors import TazlabError, printable, quoted

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


class _Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Refuse an option that is given two values, of which the parser would keep the last."""
        words = list(args)
        rest = super().parse_args(ctx, args)
        collector = copy.copy(self)
        collector.params = [copy.copy(parameter) for parameter in self.params]
        singles = [p for p in collector.params if isinstance(p, TyperOption) and not p.multiple]
        for option in singles:
            option.multiple = True
        given = collector.make_parser(ctx).parse_args(words)[0]
        for option in singles:
            values = list(dict.fromkeys(given.get(option.name or "", ())))
            if len(values) > 1 and option.secondary_opts:
                raise TazlabError(f"give {option.opts[0]} or {option.secondary_opts[0]}, not both")
            if len(values) > 1:
                both = " and ".join(map(quoted, values))
                raise TazlabError(f"{option.opts[0]} takes one value, but was given {both}")
        return rest


class _App(typer.Typer):
    def command(self, *args: Any, **settings: Any) -> Any:
        return super().command(*args, **{"cls": _Command, **settings})


def new_app(name: str | None = None, help: str | None = None) -> typer.Typer:
    """A group of commands. One with no name merges into its parent."""
    settings: dict[str, Any] = {"name": name, "help": help} if name else {}
    return _App(
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        **settings,
    )


def say(text: object = "") -> None:
    """Print one line of a result. Users' text in it stays text."""
    print(printable(text))


def note(text: object) -> None:
    """Print one line that is no part of the result."""
    print(f"tazlab: {printable(text)}", file=sys.stderr)


def print_json(value: Any) -> None:
    print(json.dumps(_plain(value), allow_nan=False))


def _plain(value: Any) -> Any:
    if dataclasses.is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    elif hasattr(value, "_asdict"):
        value = value._asdict()
    elif hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]], align: str = "") -> None:
    """Print aligned columns, never cut short. `align` has an l or r a column; l is the default."""
    from rich.cells import cell_len

    lines = [[printable(cell) for cell in row] for row in (header, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        cells = []
        for cell, width, side in zip(line, widths, align.ljust(len(header), "l"), strict=True):
            padding = " " * (width - cell_len(cell))
            cells.append(padding + cell if side == "r" else cell + padding)
        print("  ".join(cells).rstrip())


def percent_interval(value: float, low: float, high: float) -> str:
    """A rate and its interval, with the digits that the interval's width can bear."""
    width = 100 * (high - low)
    digits = max(1, 1 - math.floor(math.log10(width))) if 0 < width < math.inf else 1
    return f"{value:.{digits}%} ({low:.{digits}%} to {high:.{digits}%})"
