"""Typer command groups whose commands check for repeated options and protect their files."""

import copy
from typing import Any

import typer
from typer.core import TyperCommand, TyperOption

from ..framework.errors import TazlabError, quoted
from .guard import OUTPUTS, guarded

RESULT = "RESULT"
"""The metavar of the one output that may be a result file, since its command resumes it."""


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
            if len(values) > 1:
                raise _given_twice(option, values)
        return rest

    def invoke(self, ctx: Any) -> Any:
        written = [p for p in self.params if p.name in OUTPUTS and ctx.params[p.name] is not None]
        resumed = next((p.opts[0] for p in written if p.metavar == RESULT), None)
        with guarded({p.opts[0]: ctx.params[p.name] for p in written}, resumed):
            return super().invoke(ctx)


def _given_twice(option: TyperOption, values: list[Any]) -> TazlabError:
    flag = option.opts[0]
    if option.secondary_opts:
        return TazlabError(f"{flag} and {option.secondary_opts[0]} were both given")
    return TazlabError(f"{flag} takes one value, but was given {' and '.join(map(quoted, values))}")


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
