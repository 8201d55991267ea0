"""`tazlab mahjong graph` and `tazlab mahjong formulas`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ...framework.errors import TazlabError, whole_number
from ...framework.io.progress import still_working
from ..app import new_app
from ..output import AsJson, print_json, print_table, say

if TYPE_CHECKING:
    from ...evaluators.mahjong.theory.scores import GraphScore, HandScore

app = new_app()


@app.command()
def graph(
    target: Annotated[
        str, typer.Option("--target", metavar="FORM", help="To draw: standard or seven-pairs.")
    ] = "standard",
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw it, as .png, .svg or .pdf.")
    ] = None,
    nodes: Annotated[bool, typer.Option("--nodes", help="List every node's shanten.")] = False,
    as_json: AsJson = False,
) -> None:
    """Solve the graph of compositions: counts of groups, pairs, protoruns and floaters.

    Example: tazlab mahjong graph --plot graph.png
    """
    from ...evaluators.mahjong.theory.graph import TARGETS, composition_graph

    whole = composition_graph()
    order = sorted(whole.nodes, key=whole.shanten(target).__getitem__)
    shanten = {name: whole.shanten(name) for name in TARGETS}
    counts = {name: whole.counts(name) for name in TARGETS}
    if plot is not None:
        from ...evaluators.mahjong.theory.picture import draw_graph

        draw_graph(plot, target)
    rows = [[str(node), node.tiles, *(each[node] for each in shanten.values())] for node in order]
    nearer = len(whole.nearer_seven_pairs())
    if as_json:
        listed = [
            {"composition": name, "tiles": tiles, "shanten": dict(zip(TARGETS, both, strict=True))}
            for name, tiles, *both in rows
        ]
        edges = [{"before": str(a), "after": str(b), "draw": name} for a, b, name in whole.edges]
        summary = {"counts": counts, "nearer_seven_pairs": nearer}
        return print_json(summary | {"nodes": listed, "edges": edges})
    if nodes:
        return print_table(["c-p-t-f", "tiles", *TARGETS], rows, "lrrr")
    short = sum(node.tiles == 13 for node in order)
    say(f"{len(order)} compositions ({short} of 13 tiles, {len(order) - short} of 14)")
    say(f"{len(whole.edges)} draws between them")
    levels = sorted({level for each in counts.values() for level in each})
    rows = [[level, *(each.get(level, 0) for each in counts.values())] for level in levels]
    print_table(["shanten", *TARGETS], rows, "rrr")
    return say(f"{nearer} compositions are nearer to seven pairs than to the standard form")


@app.command()
def formulas(
    given: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[FORMULA]...",
            help="common, runk, capped, an expression in c, p, t and f, or my_file.py:name.",
            show_default=False,
        ),
    ] = None,
    form: Annotated[
        str,
        typer.Option("--form", metavar="FORM", help="standard, seven-pairs or thirteen-orphans."),
    ] = "standard",
    examples: Annotated[int, typer.Option(metavar="N", help="The wrong nodes to list.")] = 3,
    graph_only: Annotated[
        bool, typer.Option("--graph-only", help="Skip real hands, which take a few seconds.")
    ] = False,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw the graph with one formula's misses.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Score rules of thumb for shanten on the graph and on every real hand.

    A formula counts groups c, pairs p, protoruns t and floaters f; [x] is 1 when x holds.
    With none given, the three built-in ones are scored.

    For seven pairs and thirteen orphans, it counts the kinds held k, those held twice or more p,
    just three times t, and four times q. Thirteen orphans counts only terminals and honours.

    Example: tazlab mahjong formulas '8 - 2c - min(p + t, 5 - c)'
    """
    from ...evaluators.mahjong import theory
    from ...evaluators.mahjong.rules import STANDARD, checked_form
    from ...evaluators.mahjong.theory.formulas import RULES_BY_FORM

    whole_number(examples, "--examples")
    form = checked_form(form)
    if form != STANDARD and (graph_only or plot is not None):
        raise TazlabError(f"{form} is scored on hands alone; leave out --graph-only and --plot")
    names = given or list(RULES_BY_FORM[form])
    if plot is not None and len(names) > 1:
        raise TazlabError("--plot draws one formula; name it, as in: formulas common --plot a.png")
    on_graph = [theory.score_on_graph(name) if form == STANDARD else None for name in names]
    if plot is not None:
        theory.draw_graph(plot, formula=names[0])
    entries = []
    for number, (name, score) in enumerate(zip(names, on_graph, strict=True)):
        text = RULES_BY_FORM[form].get(name, name)
        with still_working(f"scoring {name} on every hand"):
            hands = None if graph_only else theory.score_on_hands(name, form)
        about = {"graph": score} if score else {"form": form}
        entries.append({"name": name, "formula": text, **about, "hands": hands})
        if not as_json:
            if number:
                say()
            say(name if text == name else f"{name} = {text}")
            if score:
                _show_graph_score(score, examples)
            if hands:
                _show_sizes(hands)
            if score and hands:
                _show_smallest(hands)
    return print_json(_with_named_nodes(entries)) if as_json else None


def _with_named_nodes(value: Any) -> Any:
    """Results as plain values, with each composition written as c-p-t-f."""
    if isinstance(value, list) or type(value) is tuple:
        return [_with_named_nodes(item) for item in value]
    fields = value._asdict() if isinstance(value, tuple) else getattr(value, "__dict__", value)  # pyright: ignore[reportAttributeAccessIssue]
    if not isinstance(fields, dict):
        return value
    return {k: str(v) if k == "composition" else _with_named_nodes(v) for k, v in fields.items()}


def _show_graph_score(score: "GraphScore", examples: int) -> None:
    line = f"graph: wrong on {score.wrong} of {score.nodes} nodes"
    if score.wrong:
        sizes = ", ".join(
            f"{count} of {size} tiles" for size, count in score.wrong_by_tiles.items()
        )
        line += f" ({sizes}), {_spread(score.errors)}"
    say(line)
    say(f"  wrong on {score.notebook_wrong} of the notebook's {score.notebook_nodes}")
    for miss in score.misses[:examples]:
        say(f"  {miss.composition}: formula {miss.formula}, graph {miss.graph}")


def _show_sizes(score: "HandScore") -> None:
    for tiles in (13, 14):
        size = score.sizes[tiles]
        share = f"{100 * size.wrong / size.hands:.4g}%"
        spread = f", {_spread(size.errors)}" if size.wrong else ""
        say(f"all hands of {tiles} tiles: wrong on {share} ({size.wrong:,}){spread}")
        if size.first:
            say(f"  {_counterexample(size.first)}")


def _show_smallest(score: "HandScore") -> None:
    if score.smallest:
        say(f"smallest counterexample: {_counterexample(score.smallest)}")
    own = score.smallest_where_graph_is_right
    if own and own != score.smallest:
        say(f"smallest where the graph is right: {_counterexample(own)}")


def _spread(errors: dict[int, int]) -> str:
    sides = ("low", -min(errors)), ("high", max(errors))
    return " and ".join(f"too {side} by up to {most}" for side, most in sides if most > 0)


def _counterexample(found: Any) -> str:
    if not hasattr(found, "composition"):
        return f"{found.hand}: formula {found.formula}, exact {found.exact}"
    melds = 4 - found.tiles // 3
    beside = f" and {melds} meld{'s' * (melds > 1)}" if melds else ""
    values = f"formula {found.formula}, graph {found.graph}, exact {found.exact}"
    return f"{found.hand}{beside} as {found.composition}: {values}"
