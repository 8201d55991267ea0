"""`tazlab report`: result files as a table or a plot."""

import re
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from ..framework.errors import printable
from .output import AsJson, new_app, note, print_json, print_table, say

if TYPE_CHECKING:
    from ..framework.experiments.store.result_file import SavedResult

app = new_app()

_HEADER = ("result", "estimate", "value", "low", "high", "confidence", "trials", "seed")
_ALIGN = "llrrrrrr"
_LATEX_WORDS = {
    "\\": "textbackslash",
    "~": "textasciitilde",
    "^": "textasciicircum",
    "<": "textless",
    ">": "textgreater",
    "|": "textbar",
}


class Style(StrEnum):
    TEXT = "text"
    MARKDOWN = "markdown"
    LATEX = "latex"


@app.command()
def report(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Files from --out.")],
    style: Annotated[Style, typer.Option("--format", case_sensitive=False)] = Style.TEXT,
    plot: Annotated[
        str | None, typer.Option(metavar="FILE", help="Also draw them: .png, .svg or .pdf.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Put result files in one table, finished or not.

    Example: tazlab report turtle.json dragon.json --format markdown
    """
    from ..framework.experiments.plots import plot_comparison
    from ..framework.experiments.store.result_file import read_result
    from ..framework.figures import check_plot_path

    if plot is not None:
        check_plot_path(plot)
    by_file = {file: read_result(file) for file in files}
    titles = [result.title for result in by_file.values()]
    named = {
        title if titles.count(title) == 1 else f"{title} ({file})": result
        for title, (file, result) in zip(titles, by_file.items(), strict=True)
    }
    for file, result in by_file.items():
        if result.trials < max(1, result.planned):
            note(f"{file} is unfinished: {result.trials:,} of {result.planned:,} trials")
    if as_json:
        keys = ("title", "question", "seed", "trials", "planned", "confidence", "estimates")
        print_json(
            [
                {"file": file, **{key: getattr(result, key) for key in (*keys, "versions")}}
                for file, result in by_file.items()
            ]
        )
    else:
        _print(style, [row for name, result in named.items() for row in _rows(name, result)])
    if plot is not None:
        plot_comparison(named, plot)


def _rows(name: str, result: "SavedResult") -> list[tuple[str, ...]]:
    facts = f"{100 * result.confidence:g}%", f"{result.trials:,}", str(result.seed)
    return [(name, what, *e.rounded(), *facts) for what, e in result.estimates.items()]


def _print(style: Style, rows: list[tuple[str, ...]]) -> None:
    if style == Style.TEXT:
        print_table(_HEADER, rows, _ALIGN)
    elif style == Style.MARKDOWN:
        rule = ["---:" if side == "r" else "---" for side in _ALIGN]
        for cells in (_HEADER, rule, *([*map(_markdown, row[:2]), *row[2:]] for row in rows)):
            say(f"| {' | '.join(cells)} |")
    else:
        head, *body = (" & ".join(map(_latex, row)) + r" \\" for row in (_HEADER, *rows))
        begin, end = rf"\begin{{tabular}}{{{_ALIGN}}}", r"\end{tabular}"
        for line in (begin, r"\hline", head, r"\hline", *body, r"\hline", end):
            say(line)


def _markdown(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&~$]", r"\\\g<0>", printable(text))


def _latex(text: str) -> str:
    def escaped(character: str) -> str:
        if character in _LATEX_WORDS:
            return f"\\{_LATEX_WORDS[character]}{{}}"
        if character in "[*":  # After a line break, either would be read as its argument.
            return f"{{{character}}}"
        return f"\\{character}" if character in "&%$#_{}" else character

    return "".join(map(escaped, printable(text)))
