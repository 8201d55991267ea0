"""`taz theorem`: a claim, tried on every taz of a size."""

from typing import Annotated, Any, Literal

import typer

from ...framework.errors import TazlabError, plural
from ..app import new_app
from ..output import AsJson, print_json, say
from .arguments import NAMES, Size, Tiles, heading, load, number_text, record

app = new_app()


@app.command()
def theorem(
    name: Annotated[str | None, typer.Option("--evaluator", "-e", help=f"One of: {NAMES}.")] = None,
    claim: Annotated[
        str | None, typer.Option(help="Your own instead: my_file.py:name, a function of a Taz.")
    ] = None,
    tile_set: Tiles = None,
    size: Size = 1,
    batch: Annotated[
        bool, typer.Option("--batch", help="Your claim takes rows of counts.")
    ] = False,
    symmetry: Annotated[
        Literal["none", "all", "no-mirror"], typer.Option(help="What your claim cannot tell apart.")
    ] = "none",
    counterexamples: Annotated[int, typer.Option(help="How many to look for.")] = 1,
    as_json: AsJson = False,
) -> None:
    """Check a claim by exhaustion: by default, that every terminal is worse than every simple.

    Example: tazlab taz theorem --evaluator waits-literal --counterexamples 3
    """
    if claim is None:
        from ...framework.analysis.claims import terminal_is_worst

        if batch or symmetry != "none":
            raise TazlabError("--batch and --symmetry describe a --claim")
        evaluator = load(name or "waits", tile_set)
        verdict = terminal_is_worst(evaluator, size, counterexamples=counterexamples)
        title, holds = heading(evaluator), "the terminal is worse than the simple in"
        found = [record(upset) for upset in verdict.counterexamples]
        lines = [
            f"{u.terminal} is worth {number_text(u.terminal_value)}, "
            f"no worse than {u.simple} at {number_text(u.simple_value)}"
            for u in verdict.counterexamples
        ]
    else:
        if name is not None:
            raise TazlabError("give --claim or --evaluator, not both")
        symmetric = {"none": False, "all": True}.get(symmetry, symmetry)
        options = {"batch": batch, "symmetric": symmetric, "counterexamples": counterexamples}
        verdict, tiles = _check_own(claim, tile_set or "four-player", size, options)
        title, holds = f"{claim} on {plural(size, f'{tiles} tile')}", "in"
        found = lines = list(map(str, verdict.counterexamples))
    if as_json:
        return print_json(
            {**vars(verdict), "counterexample": next(iter(found), None), "counterexamples": found}
        )
    say(title)
    for line in lines:
        say(f"fails: {line}")
    return None if lines else say(f"holds: {holds} all {verdict.checked:,} cases")


def _check_own(claim: str, tile_set: str, size: int, options: dict[str, Any]) -> tuple[Any, str]:
    from ...evaluators.registry import find_tile_set
    from ...framework.analysis.claims import check
    from ...framework.user_code.plugins import find_plugin

    function, tiles = find_plugin(claim, "tazlab.claims", []).load(), find_tile_set(tile_set)

    def guarded(tazs: Any) -> Any:
        try:
            return function(tazs)
        except Exception as error:
            where = "" if options["batch"] else f" on {tazs}"
            raise TazlabError(f"{claim} failed{where}: {type(error).__name__}: {error}") from error

    return check(guarded, tiles, size, **options), tiles.name
