"""The options and phrases that the `taz` commands share."""

import math
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ...framework.errors import TazlabError
from ...framework.io.progress import still_working

if TYPE_CHECKING:
    from ...framework.evaluation.evaluator import Evaluator

NAMES = (
    "waits, waits-literal, shanten, efficiency, chance; gin, rummikub or a game's TOML file, "
    "for deadwood or with :distance; demo, a leave file, a .table or .npz file, a plug-in, "
    "my_file.py:name"
)

EvaluatorName = Annotated[str, typer.Option("--evaluator", "-e", help=f"One of: {NAMES}.")]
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


def load(name: str | None, tile_set: Any) -> "Evaluator":
    from ...evaluators.registry import evaluator_for, find_evaluator

    with still_working(f"loading {name or 'the evaluator'}"):
        return evaluator_for(tile_set) if name is None else find_evaluator(name, tile_set)


def after_draws(
    evaluator: "Evaluator", draws: int, samples: int | None, seed: int, discard: bool = False
) -> "tuple[Evaluator, int | None]":
    """The evaluator that some options ask for, and its number of samples if it is not exact."""
    from ...framework.evaluation.expectation import expected

    if draws:
        evaluator = expected(evaluator, draws, samples=samples, seed=seed, discard=discard)
        return evaluator, evaluator.samples
    if samples is not None or discard:
        raise TazlabError(f"{'--discard' if discard else '--samples'} needs --draws")
    return evaluator, None


def number_text(value: float) -> str:
    return "undefined" if math.isnan(value) else f"{value + 0.0:.6g}"


def heading(evaluator: "Evaluator") -> str:
    side = "higher" if evaluator.higher_is_better else "lower"
    return f"{evaluator.name} on {evaluator.tile_set.name} tiles, {side} is better"


def record(row: Any) -> dict[str, Any]:
    """A result's fields, with its tazs as text."""
    return {key: v if isinstance(v, int | float) else str(v) for key, v in row._asdict().items()}
