"""`tazlab report`: result files as a table or a plot."""

import dataclasses
import math
import re
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..framework.errors import TazlabError, printable
from .app import new_app
from .output import AsJson, note, print_json, print_table, say
from .report_by import Grid, Setting, laid_out, shared_by

if TYPE_CHECKING:
    from ..framework.experiments import Estimate
    from ..framework.experiments.store.result_file import SavedResult

app = new_app()

_HEADER = ("result", "estimate", "value", "low", "high", "confidence", "trials", "seed")


class Style(StrEnum):
    TEXT = "text"
    MARKDOWN = "markdown"
    LATEX = "latex"


class Sort(StrEnum):
    VALUE = "value"
    NAME = "name"

    def key(self, name: str, estimate: "Estimate") -> Any:
        if self == Sort.NAME:
            return name.casefold()
        return math.inf if math.isnan(estimate.value) else -estimate.value


@app.command()
def report(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Files from --out.")],
    style: Annotated[Style, typer.Option("--format", case_sensitive=False)] = Style.TEXT,
    plot: Annotated[
        str | None, typer.Option(metavar="FILE", help="Also draw them: .png, .svg or .pdf.")
    ] = None,
    sort: Annotated[
        Sort | None,
        typer.Option(
            help="Order the table and the plot: highest first, or by name.", case_sensitive=False
        ),
    ] = None,
    by: Annotated[
        Setting | None,
        typer.Option(help="Lay win rates out as layouts by this setting.", case_sensitive=False),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Put result files in one table, finished or not.

    Example: tazlab report turtle.json dragon.json --format markdown
    """
    from ..framework.experiments.plots import plot_comparison
    from ..framework.experiments.store.result_file import read_result
    from ..framework.io.figures import check_plot_path

    if plot is not None:
        check_plot_path(plot)
    by_file = {file: read_result(file) for file in files}
    titles = list(map(_title, by_file.values()))
    named = {
        title if titles.count(title) == 1 else f"{title} ({file})": _with_own_rules(result)
        for title, (file, result) in zip(titles, by_file.items(), strict=True)
    }
    for file, result in by_file.items():
        if result.trials < max(1, result.planned):
            note(f"{file} is unfinished: {result.trials:,} of {result.planned:,} trials")
    if by:
        if sort:
            raise TazlabError("--by keeps the order of the files, so it takes no --sort")
        if plot is not None and not by.is_numeric:
            raise TazlabError(f"a plot is against copies, reshuffles or skill, and not {by}")
        _report_grid(laid_out(by_file, by), by, style, plot, as_json)
        return
    if as_json:
        print_json([_record(file, result) for file, result in by_file.items()])
    else:
        rows = [row for name, result in named.items() for row in _rows(name, result)]
        if sort:
            rows.sort(key=lambda row: sort.key(" ".join(row[:2]), named[row[0]].estimates[row[1]]))
        has_undecided = any(row[-1] != "0" for row in rows)
        header = (*_HEADER, "undecided") if has_undecided else _HEADER
        rows = [row[: len(header)] for row in rows]
        if style == Style.LATEX:
            _print_for_a_paper(named, header, rows)
        else:
            _print(style, header, rows, "ll".ljust(len(header), "r"))
        if has_undecided:
            note("undecided trials count as lost in value and low, and as won in high")
    if plot is not None:
        plot_comparison(named, plot, sort.key if sort else None)


def _title(result: "SavedResult") -> str:
    """Releases up to 0.2.0 left some of solitaire's rules out of the titles that they saved."""
    title, asked = result.title, result.question
    if not str(asked.get("experiment")).startswith("solitaire"):
        return title
    copies = asked.get("copies") or max((asked.get("tile_set") or {}).get("copies", [4]))
    if copies != 4 and not re.search("of a face|tiles", title):
        title += f", {copies} of a face"
    if asked.get("sees") not in (None, "showing") and "seeing" not in title:
        title += f", seeing {asked['sees']} faces"
    return title


def _with_own_rules(result: "SavedResult") -> "SavedResult":
    """In a ranking, name each layout with its own rules, as the title of its part does."""
    if result.question.get("experiment") != "solitaire rank" or not result.parts:
        return result
    names = {}
    for name, key in result.labels.items():
        own = re.search(r" \((cover \w+|\d of a face)[^()]*\)", result.parts[key].title)
        names[name] = name + own[0] if own else name
    estimates = {names[name]: estimate for name, estimate in result.estimates.items()}
    labels = {names[name]: key for name, key in result.labels.items()}
    return dataclasses.replace(result, estimates=estimates, labels=labels)


def _record(file: str, result: "SavedResult") -> dict[str, Any]:
    keys = ("title", "question", "seed", "trials", "planned", "confidence", "versions")
    estimates = {
        label: {**result.estimates[label]._asdict(), "trials": trials, "undecided": undecided}
        for label, (trials, undecided) in result.counts().items()
    }
    undecided = sum(estimate["undecided"] for estimate in estimates.values())
    facts = {key: getattr(result, key) for key in keys}
    return {"file": file, **facts, "undecided": undecided, "estimates": estimates}


def _rows(name: str, result: "SavedResult") -> Iterator[tuple[str, ...]]:
    level, seed = f"{100 * result.confidence:g}%", str(result.seed)
    shown = result.shown_estimates()
    for label, (trials, undecided) in result.counts().items():
        value, low, high = shown[label].rounded()
        yield (
            name,
            label,
            "" if math.isnan(shown[label].value) else value,
            low,
            high,
            level,
            f"{trials:,}",
            seed,
            f"{undecided:,}",
        )


def _print_for_a_paper(
    named: dict[str, "SavedResult"], header: Sequence[str], rows: Sequence[Sequence[str]]
) -> None:
    """An estimate is one cell, as in the terminal. What all rows share goes in a note."""
    records = []
    for row in rows:
        record = dict(zip(header, row, strict=True))
        value, low, high = (record.pop(key) for key in ("value", "low", "high"))
        name, label = record.pop("result"), record.pop("estimate")
        text = _as_percent(named[name], label) or f"{value} ({low} to {high})".lstrip()
        records.append({"result": name, "estimate": label, "value": text, **record})
    staying = {"value", "undecided"} | (set() if records[1:] else {"result", "estimate"})
    shared = {key: value for key, value in shared_by(records).items() if key not in staying}
    kept = [key for key in (records[0] if records else header) if key not in shared]
    align = "".join("l" if key in ("result", "estimate", "value") else "r" for key in kept)
    _print(Style.LATEX, kept, [[record[key] for key in kept] for record in records], align)
    _print_note(Style.LATEX, shared)


def _as_percent(result: "SavedResult", label: str) -> str | None:
    from ..framework.io.display import percent_interval
    from ..solitaire.rates import rate_text

    quantity, estimate = result.quantity(label), result.estimates[label]
    if math.isnan(estimate.value):
        return None
    if quantity == "difference" and result.question["experiment"] == "solitaire compare":
        return percent_interval(*estimate)
    is_rate = quantity == "rate" or quantity.endswith(" rate")
    return rate_text(estimate, result.counts()[label][1]) if is_rate else None


def _report_grid(grid: Grid, by: Setting, style: Style, plot: str | None, as_json: bool) -> None:
    from ..framework.experiments.plots import plot_lines
    from ..solitaire.rates import rate_text

    cells = [(name, rate) for name, row in grid.rows.items() for rate in row.values()]
    if as_json:
        print_json(
            [
                {"row": name, "file": r.file, **r.settings, **r.estimate._asdict()}
                for name, r in cells
            ]
        )
    else:
        rows = [
            [name]
            + [
                rate_text(row[c].estimate, row[c].undecided) if c in row else ""
                for c in grid.columns
            ]
            for name, row in grid.rows.items()
        ]
        header = ["layout", *(f"{by} {c:g}" if by.is_numeric else c for c in grid.columns)]
        _print(style, header, rows, "l" * len(header))
        _print_note(style, grid.shared)
        if any(rate.undecided for _, rate in cells):
            note("undecided trials count as lost in value and low, and as won in high")
    if plot is not None:
        lines = {
            name: {column: rate.drawn for column, rate in row.items()}
            for name, row in grid.rows.items()
        }
        plot_lines(lines, by, _listed(grid.shared), plot)


def _listed(shared: dict[str, Any]) -> str:
    return "; ".join(f"{key}: {value}" for key, value in shared.items())


def _print_note(style: Style, shared: dict[str, Any]) -> None:
    if not shared:
        return
    text = f"In every row, {_listed(shared)}."
    if style == Style.TEXT:
        say(text)
    elif style == Style.MARKDOWN:
        print(f"\n{_markdown(text)}")
    else:
        from tabulate import LATEX_ESCAPE_RULES

        escapes = {**LATEX_ESCAPE_RULES, "|": r"\textbar{}"}
        print(f"\n{{\\footnotesize {printable(text).translate(str.maketrans(escapes))}}}")


def _print(style: Style, header: Sequence[str], rows: Sequence[Sequence[str]], align: str) -> None:
    if style == Style.TEXT:
        return print_table(header, rows, align)
    from tabulate import tabulate

    escaped, form = (_markdown, "pipe") if style == Style.MARKDOWN else (printable, "latex")
    header, *cells = (list(map(escaped, row)) for row in (header, *rows))
    sides = [{"l": "left", "r": "right"}[side] for side in align] if rows else None
    text = tabulate(cells, header, form, disable_numparse=True, colalign=sides)
    if style == Style.LATEX:
        # Left to itself, LaTeX reads [ or * as the last line break's argument, and | as a dash.
        text = re.sub(r"(?m)^ ([\[*])", r" {\1}", text).replace("|", r"\textbar{}")
    return print(text)


def _markdown(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&~$]", r"\\\g<0>", printable(text))
