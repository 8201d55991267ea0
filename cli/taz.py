"""`tazlab taz`."""

import math
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..framework.errors import TazlabError
from ..framework.io.display import percent_interval
from ..framework.io.progress import still_working
from .app import new_app
from .output import AsJson, print_json, print_table, say
from .run_options import run_and_show, with_run_flags

if TYPE_CHECKING:
    from ..framework.analysis.comparison import Agreement
    from ..framework.analysis.distribution import Distribution
    from ..framework.evaluation.evaluator import Evaluator
    from ..framework.experiments.runner import RunOptions

_NAMES = (
    "waits, waits-literal, shanten, efficiency; gin, rummikub or a game's TOML file, for deadwood "
    "or with :distance; demo, a leave file, a plug-in, my_file.py:name"
)

EvaluatorName = Annotated[str, typer.Option("--evaluator", "-e", help=f"One of: {_NAMES}.")]
Tiles = Annotated[
    str | None,
    typer.Option(
        "--tile-set",
        help="four-player, three-player, one-suit, solitaire, cards, rummikub, a TOML file or "
        "an alphabet; the evaluator's own by default.",
    ),
]
Size = Annotated[int, typer.Option(help="The number of tiles in a taz.")]
Give = Annotated[int | None, typer.Option(help="How many to give; any by default.")]
Top = Annotated[int, typer.Option(help="How many to list.")]
Weighting = Annotated[
    str, typer.Option(help="physical, as tazs are dealt, or distinct, each taz once.")
]
Draws = Annotated[int, typer.Option(help="Value what is kept after this many draws.")]
Seen = Annotated[str | None, typer.Option(help="Other tiles that cannot be drawn.")]
Unseen = Annotated[str | None, typer.Option(help="Instead of --seen: all that can be drawn.")]
Samples = Annotated[int | None, typer.Option(help="Sample the draws, however few.")]
DrawSeed = Annotated[int, typer.Option(help="For sampled draws.")]
Discard = Annotated[bool, typer.Option("--discard", help="Follow each draw with the best discard.")]

_group = new_app("taz", "Tazs under any evaluator: values, rankings, censuses, what to keep.")
app = new_app()
app.add_typer(_group)


def _find(name: str | None, tile_set: Any) -> "Evaluator":
    from ..evaluators.registry import evaluator_for, find_evaluator

    with still_working(f"loading {name or 'the evaluator'}"):
        return evaluator_for(tile_set) if name is None else find_evaluator(name, tile_set)


def after_draws(
    evaluator: "Evaluator", draws: int, samples: int | None, seed: int, discard: bool = False
) -> "tuple[Evaluator, int | None]":
    """The evaluator that some options ask for, and its number of samples if it is not exact."""
    from ..framework.evaluation.expectation import expected

    if draws:
        evaluator = expected(evaluator, draws, samples=samples, seed=seed, discard=discard)
        return evaluator, evaluator.samples
    if samples is not None or discard:
        raise TazlabError(f"{'--discard' if discard else '--samples'} needs --draws")
    return evaluator, None


def _number(value: float) -> str:
    return "undefined" if math.isnan(value) else f"{value + 0.0:.6g}"


def _heading(evaluator: "Evaluator") -> str:
    side = "higher" if evaluator.higher_is_better else "lower"
    return f"{evaluator.name} on {evaluator.tile_set.name} tiles, {side} is better"


def _record(row: Any) -> dict[str, Any]:
    """A result's fields, with its tazs as text."""
    return {key: v if isinstance(v, int | float) else str(v) for key, v in row._asdict().items()}


@_group.command()
def value(
    tazs: Annotated[list[str], typer.Argument(metavar="TAZ...", help="Such as 23s or 'b2 b3'.")],
    name: EvaluatorName = "waits",
    tile_set: Tiles = None,
    as_json: AsJson = False,
) -> None:
    """Print the value of each taz.

    Example: tazlab taz value 1s 3s 23s --evaluator waits
    """
    evaluator = _find(name, tile_set)
    values = {text: float(evaluator(text)) for text in tazs}
    if as_json:
        print_json(values)
    else:
        print_table(["taz", evaluator.name], [(t, _number(v)) for t, v in values.items()], "lr")


@_group.command()
def rank(
    size: Size,
    name: EvaluatorName = "waits",
    tile_set: Tiles = None,
    top: Top = 20,
    worst: Annotated[bool, typer.Option("--worst", help="List the worst first.")] = False,
    each: Annotated[
        bool, typer.Option("--each", help="List tazs that differ only in colour one by one.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Rank all the shapes of one size.

    Example: tazlab taz rank --size 2 --evaluator waits
    """
    from ..framework.analysis.ranking import rank
    from ..framework.tiles.enumeration import count_tazs

    evaluator = _find(name, tile_set)
    shapes = rank(evaluator, size, top=top, worst=worst, merge=not each)
    hands = count_tazs(evaluator.tile_set, size, "physical")
    if as_json:
        print_json([{**_record(shape), "chance": shape.weight / hands} for shape in shapes])
        return
    say(f"{_heading(evaluator)}; {count_tazs(evaluator.tile_set, size):,} tazs of size {size}")
    rows = [(s.taz, _number(s.value), f"{s.tazs:,}", f"{s.weight / hands:.3g}") for s in shapes]
    print_table(["shape", "value", "tazs", "chance"], rows, "lrrr")


@_group.command()
def theorem(
    name: EvaluatorName = "waits",
    tile_set: Tiles = None,
    size: Annotated[int, typer.Option(help="Compare them as the last tile of such tazs.")] = 1,
    as_json: AsJson = False,
) -> None:
    """Check by exhaustion that every terminal is worse than every simple.

    Example: tazlab taz theorem --evaluator waits-literal
    """
    from ..framework.analysis.claims import terminal_is_worst

    evaluator = _find(name, tile_set)
    verdict = terminal_is_worst(evaluator, size)
    upset = verdict.counterexample
    if as_json:
        print_json({**vars(verdict), "counterexample": upset and _record(upset)})
        return
    say(_heading(evaluator))
    if upset is None:
        say(f"holds: the terminal is worse than the simple in all {verdict.checked:,} cases")
    else:
        say(
            f"fails: {upset.terminal} is worth {_number(upset.terminal_value)}, "
            f"no worse than {upset.simple} at {_number(upset.simple_value)}"
        )


@_group.command()
def keep(
    tiles: Annotated[str, typer.Argument(help="A rack or hand of up to 20 tiles.")],
    name: Annotated[
        str | None,
        typer.Option("--evaluator", "-e", help=f"The tile set's own game, or one of: {_NAMES}."),
    ] = None,
    give: Give = None,
    draws: Draws = 0,
    discard: Discard = False,
    seen: Seen = None,
    unseen: Unseen = None,
    samples: Samples = None,
    seed: DrawSeed = 0,
    tile_set: Tiles = None,
    top: Top = 10,
    as_json: AsJson = False,
) -> None:
    """List the best tiles to keep, for an exchange, a pass or a discard.

    Example: tazlab taz keep 1239m2458p337s15z --evaluator efficiency --give 3
    """
    from ..framework.analysis.keep import keep

    evaluator, samples = after_draws(_find(name, tile_set), draws, samples, seed, discard)
    with still_working("valuing each choice of tiles"):
        keeps = keep(evaluator, tiles, give, seen=seen, unseen=unseen, top=top)
    if as_json:
        sampling = {"samples": samples, "seed": seed} if samples else {}
        print_json([{**_record(row), "exact": not samples, **sampling} for row in keeps])
        return
    sampled = f"; {samples:,} sampled draws, seed {seed}" if samples else ""
    say(_heading(evaluator) + sampled)
    shown = 4 if any(row.standard_error for row in keeps) else 3
    rows = [
        (k.kept or "-", k.given or "-", _number(k.value), f"{k.standard_error:.2g}") for k in keeps
    ]
    header = ["keep", "give", "value", "standard error"]
    print_table(header[:shown], [row[:shown] for row in rows], "llrr"[:shown])


@_group.command()
@with_run_flags
def compare(
    first: Annotated[str, typer.Argument(help=f"One of: {_NAMES}.")],
    second: Annotated[str, typer.Argument(help="Another.")],
    *,
    size: Size,
    samples: Annotated[int | None, typer.Option(help="Without it, every taz is tried.")] = None,
    weighting: Weighting = "physical",
    tile_set: Tiles = None,
    top: Top = 10,
    as_json: AsJson = False,
    options: "RunOptions",
) -> None:
    """Measure how well two evaluators agree, and list the tazs on which they differ most.

    Example: tazlab taz compare waits shanten --size 13 --samples 20000 --seed 1
    """
    from ..evaluators.registry import find_pair
    from ..framework.analysis.comparison import BLOCK, compare

    with still_working(f"loading {first} and {second}"):
        pair = find_pair(first, second, tile_set)

    def show(result: "Agreement") -> None:
        if as_json:
            found = [_record(row) for row in result.differences]
            print_json({"first": first, "second": second, **vars(result), "differences": found})
        else:
            _show_agreement(result, [evaluator.name for evaluator in pair])

    start = partial(compare, *pair, size, samples, weighting=weighting, top=top)  # pyright: ignore
    if samples is None:
        show(start(**options))
    else:
        run_and_show(start, options, show, f"blocks of {BLOCK} tazs")


def _show_agreement(result: "Agreement", names: list[str]) -> None:
    tazs = f"all {result.tazs:,}" if result.exact else f"{result.tazs:,} sampled"
    say(f"{names[0]} and {names[1]} on {tazs} tazs, {result.weighting} weighting")
    if math.isnan(result.correlation):
        say("rank correlation: undefined, since an evaluator hardly varies on these tazs")
    elif result.confidence is None:
        say(f"rank correlation: {result.correlation:.6f}, exact")
    else:
        interval = f"({result.low:.4f} to {result.high:.4f}), {100 * result.confidence:g}%"
        say(f"rank correlation: {result.correlation:.4f} {interval} confidence")
    if result.seed is not None:
        say(f"seed: {result.seed}")
    if result.differences:
        say()
        rows = [
            (taz, _number(first), f"{first_rank:.1%}", _number(second), f"{second_rank:.1%}")
            for taz, first, second, first_rank, second_rank in result.differences
        ]
        print_table(["differ most", names[0], "rank", names[1], "rank"], rows, "lrrrr")


@_group.command()
@with_run_flags
def census(
    *,
    size: Size,
    name: EvaluatorName = "waits",
    samples: Annotated[
        int | None, typer.Option(help="Without it, up to 5 million tazs are all tried.")
    ] = None,
    weighting: Weighting = "physical",
    tile_set: Tiles = None,
    as_json: AsJson = False,
    options: "RunOptions",
) -> None:
    """Show how an evaluator's values are spread over the tazs of one size.

    Example: tazlab taz census --evaluator gin --size 10 --seed 1 --plot deadwood.png
    """
    from ..framework.analysis.distribution import census, is_listed

    evaluator, show = _find(name, tile_set), print_json if as_json else _show_distribution
    start = partial(census, evaluator, size, samples, weighting=weighting)  # pyright: ignore
    if is_listed(evaluator, size, samples):
        show(start(**options))
    else:
        run_and_show(start, options, show, "tazs")


def _show_distribution(found: "Distribution") -> None:
    tazs = f"all {found.tazs:,}" if found.exact else f"{found.tazs:,} sampled"
    say(f"{found.evaluator} on {tazs} tazs of size {found.size}, {found.weighting} weighting")
    mean = _number(found.mean.value) if found.exact else found.mean
    say(f"mean {mean}, standard deviation {found.standard_deviation:.4g}")
    if found.confidence is not None:
        say(f"{100 * found.confidence:g}% confidence, seed {found.seed}")
    if found.undefined:
        say(f"{found.undefined:,} have no finite value, and are left out of the mean")
    width = found.bin_width
    rows = [
        (
            _number(value) + (f" to {_number(value + width)}" if width else ""),
            f"{tazs:,}",
            f"{100 * share[0]:.4g}%" if found.exact else percent_interval(*share),
        )
        for value, tazs, *share in found.levels
    ]
    print_table(["value", "tazs", "share"], rows, "rrr")
