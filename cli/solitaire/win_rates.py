"""`tazlab solitaire winrate` and `compare`: win rates over many deals."""

from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from ... import solitaire
from ...framework.errors import TazlabError
from ...framework.io.display import percent_interval
from ...framework.io.progress import still_working
from ..app import new_app
from ..output import AsJson, note, print_json, print_table, say
from ..run_options import run_and_show, with_run_flags
from .arguments import (
    Effort,
    LayoutOrDealReader,
    LayoutReader,
    LayoutSource,
    PlayFlags,
    note_reading,
)
from .waiting import watched

if TYPE_CHECKING:
    from ...framework.experiments.runner import RunOptions

DEFAULT_DEALS = 20_000
_FEW_WINS = 20

Deals = Annotated[int | None, typer.Option(help=f"How many; {DEFAULT_DEALS:,} by default.")]
PLAYERS = (
    "random, safe, greedy, casual, tuned, lookahead, playouts, strong, best, rules of thumb with "
    "weights (safe,upper=2,spares), an installed player, or my_file.py:name"
)
Player = Annotated[str | None, typer.Option(help=f"In place of perfect play: {PLAYERS}.")]
Precision = Annotated[
    float | None, typer.Option(help="In place of --deals, a half-width such as 0.01.")
]
Relative = Annotated[
    float | None,
    typer.Option(
        help="In place of --deals, a half-width as a share of the rate. "
        "Where the rare method may run, it is 0.2 by default."
    ),
]

app = new_app()


@app.command()
@with_run_flags
def winrate(
    source: Annotated[
        str, typer.Argument(metavar="LAYOUT", help="A built-in name, a layout file, or a deal.")
    ],
    *,
    deals: Annotated[
        int | None,
        typer.Option("--deals", "--games", help=f"How many; {DEFAULT_DEALS:,} by default."),
    ] = None,
    precision: Precision = None,
    relative: Relative = None,
    rare: Annotated[
        bool, typer.Option("--rare", help="Reach win rates far below what sampling can see.")
    ] = False,
    exact: Annotated[
        bool, typer.Option("--exact", help="Give a fraction, for a layout of up to 16 tiles.")
    ] = False,
    player: Player = None,
    flags: PlayFlags,
    effort: Effort = None,
    verify: Annotated[
        bool, typer.Option("--verify", help="Check every verdict by its proof, as it is found.")
    ] = False,
    reader: LayoutOrDealReader,
    as_json: AsJson = False,
    options: "RunOptions",
) -> None:
    """Estimate how often a random deal is winnable, or how often a player wins.

    For one deal, this is its verdict, or the share of --games that a player wins on it.

    Example: tazlab solitaire winrate turtle --deals 20000 --seed 1
    """
    if exact:
        given = {"deals": deals, "precision": precision, "relative": relative, "effort": effort}
        given |= {"rare": rare or None, "verify": verify or None}
        given |= {name: options.get(name) for name in ("out", "csv", "plot", "scheduler")}
        if flag := next((name for name, value in given.items() if value is not None), None):
            raise TazlabError(f"--exact counts every deal in one search, so it takes no --{flag}")
        return _print_exact(reader.layout(source), player, flags, as_json)
    has_goal = precision is not None or relative is not None
    if deals is not None and has_goal:
        raise TazlabError("give --deals or a precision, not both")
    if deals is None and not (has_goal or rare):
        deals = DEFAULT_DEALS
    reading, rules = reader.read(source), flags.rules()
    deal = reading.position() if reading.saved else None
    layout = deal.layout if deal else reading.layout(reading.find(reader.name), playable=True)
    note_reading(reading, layout)
    could_be_rare = player is None and flags.dealer == "uniform" and not (rare or deal)

    def show(result: solitaire.WinRate) -> None:
        if as_json:
            who = {} if player is None else {"player": player, "sees": rules.sight}
            game = {**flags.json_keys(layout), **({"deal": source, "copies": None} if deal else {})}
            print_json({**game, **who, **vars(result)})
        elif deal:
            from ...solitaire.experiments.one_deal import deal_title

            _print_win_rate(rules.titled(deal_title(layout)), result, player, "games")
        else:
            _print_win_rate(rules.titled(layout), result, player, "deals")
        if result.undecided > min(result.successes or 0, result.trials / 100):
            note("undecided deals widen the interval; a higher --effort decides more of them")
        elif could_be_rare and (result.successes or 0) < min(_FEW_WINS, result.trials / 100):
            note("so few wins say little of the rate; --rare estimates it to ±20%, however small")

    settings = {"precision": precision, "relative": relative, "player": player, "effort": effort}
    methods = {"verify": verify, "rare": rare}
    start = partial(solitaire.win_rate, deal or layout, deals, rules=rules, **methods, **settings)
    if player is None and effort is None:
        start = watched(start, few=1) if rare else watched(start)
    return run_and_show(start, options, show, "trials" if rare else "deals")


def _print_exact(
    layout: "solitaire.Layout", player: str | None, flags: PlayFlags, as_json: bool
) -> None:
    rules = flags.rules()
    with still_working("counting every deal"):
        found = solitaire.exact_win_rate(layout, player, rules=rules)
    if as_json:
        who = {} if player is None else {"player": player, "sees": rules.sight}
        answer = {**vars(found), "fraction": str(found.fraction), "method": "exact"}
        return print_json({**flags.json_keys(layout), **who, **answer})
    share = f"{found.successes:,} of all {found.trials:,} deals"
    say(f"{rules.titled(layout)}: " + (f"best wins {share}" if player else f"{share} are winnable"))
    return say(f"win rate: exactly {found.fraction} ({100 * found.rate:.6g}%)")


def _print_win_rate(title: str, result: "solitaire.WinRate", player: str | None, unit: str) -> None:
    if result.method == "exact":
        verdict = "winnable; win rate: 100%" if result.rate else "unwinnable; win rate: 0%"
        return say(f"{title}: {'undecided' if result.undecided else verdict}")
    if result.successes is None:
        say(f"{title}: {result.trials:,} replicates of the rare method")
    elif player is None:
        least = "at least " if result.undecided else ""
        say(f"{title}: {least}{result.successes:,} of {result.trials:,} deals are winnable")
    else:
        say(f"{title}: {player} won {result.successes:,} of {result.trials:,} {unit}")
    if result.successes is None and result.undecided:
        say(f"undecided: tests in {result.undecided:,} replicates; the interval allows for them")
    else:
        _print_undecided(result.undecided)
    if result.verified:
        say(f"verified: {result.verified:,} verdicts, each by its proof")
    say(f"win rate: {result.text}, {100 * result.confidence:g}% confidence")
    if result.reshuffles_used:
        say(f"reshuffles used in a game: {result.reshuffles_used}")
    return say(f"seed: {result.seed}")


@app.command()
@with_run_flags
def compare(
    source: LayoutSource,
    players: Annotated[
        list[str], typer.Argument(metavar="PLAYER...", help=f"Two or more of: {PLAYERS}.")
    ],
    *,
    deals: Deals = None,
    all_pairs: Annotated[
        bool, typer.Option("--all-pairs", help="Test every pair, not each against the first.")
    ] = False,
    flags: PlayFlags,
    effort: Effort = None,
    reader: LayoutReader,
    as_json: AsJson = False,
    options: "RunOptions",
) -> None:
    """Compare players on the same deals, with perfect play as the ceiling if none reshuffles.

    Example: tazlab solitaire compare turtle safe safe,spares tuned --deals 20000 --seed 1
    """
    layout, rules = reader.layout(source), flags.rules()

    def show(result: "solitaire.players.Comparison") -> None:
        if as_json:
            return print_json({**flags.json_keys(layout), **vars(result)})
        return print_comparison(rules.titled(layout), result)

    settings = {"all_pairs": all_pairs, "rules": rules, "effort": effort}
    deals = DEFAULT_DEALS if deals is None else deals
    start = partial(solitaire.players.compare, layout, players, deals, **settings)
    run_and_show(watched(start) if effort is None else start, options, show, "deals")


def print_comparison(title: str, result: "solitaire.players.Comparison") -> None:
    say(f"{title}: {result.trials:,} deals")
    rates = [*result.rates.items()] + ([("perfect play", result.ceiling)] if result.ceiling else [])
    header = "player", "won", f"win rate, {100 * result.confidence:g}% confidence"
    rows = [(who, f"{r.successes:,}", r.text) for who, r in rates]
    if used := [str(r.reshuffles_used) for _, r in rates if r.reshuffles_used]:
        header = *header, "reshuffles used"
        rows = [(*row, mean) for row, mean in zip(rows, used, strict=True)]
    print_table(header, rows, "lrl")
    _print_undecided(result.ceiling.undecided if result.ceiling else 0)
    say()
    print_table(
        ("player", "against", "gained", "lost", "difference", "McNemar p", "Holm p"),
        [
            (
                *(pair.player, pair.against, f"{pair.gained:,}", f"{pair.lost:,}"),
                percent_interval(pair.difference, pair.low, pair.high),
                *(_p_value(pair.p_value), _p_value(pair.holm_p_value)),
            )
            for pair in result.differences
        ],
        "llrrlrr",
    )
    say(f"seed: {result.seed}")


def _print_undecided(deals: int) -> None:
    if deals:
        say(f"undecided: {deals:,}, counted lost at the low end and won at the high")


def _p_value(p: float) -> str:
    return f"{p:.2g}" if p >= 1e-99 else "<1e-99"
