"""The numbers that tazlab cites, each with its source and a way to compute it afresh."""

from collections.abc import Iterator
from typing import Any, NamedTuple, Unpack

from ..framework.experiments.runner import RunOptions
from ..framework.experiments.stats.estimates import Estimate, proportion

# Strict enough that a seed seldom gives a false alarm.
CONFIDENCE = 0.99

TOMOHXX = "tomohxx, mahjong-algorithm-book"
EULER = "Project Euler 696"
NOTEBOOK = "randName, Evaluating Readiness"
DE_BONDT = "de Bondt, as quoted by others"
UNPUBLISHED = "another program, unpublished"
SYAKUHATI = "wandm.syakuhati.com"
DEALT_HANDS = 500_000

# Distinct complete hands with no wilds, by size.
_COMPLETE = {
    "gin": {10: 136694, 11: 147204},
    "rummikub": {
        **dict(enumerate((96, 53, 36, 4656, 4980, 4731, 151728, 233412, 279108), 3)),
        14: 10232524,
    },
    "mahjong": {17: 118856487},
}

# Physical hands by shanten, from -1 up.
_CENSUS = {
    14: (
        12859078207674,
        2966241795738948,
        99154452630748356,
        828714358375292670,
        1867404976243926528,
        1211948980271480832,
        233501763289743360,
        6601397483077632,
    ),
    13: (
        0,
        39270395383132,
        3006175115638776,
        45249205945148216,
        175141291509958900,
        192909046305573888,
        63384201353756672,
        4045365540028416,
    ),
}


class Check(NamedTuple):
    quantity: str
    source: str
    cited: Any
    computed: Any

    @property
    def published(self) -> bool:
        return self.source != UNPUBLISHED

    @property
    def agrees(self) -> bool:
        """Exact values must be equal, and the intervals of two estimates must overlap."""
        if isinstance(self.computed, Estimate):
            return self.computed.low <= self.cited.high and self.cited.low <= self.computed.high
        return self.computed == self.cited


def census_checks() -> Iterator[Check]:
    from ..evaluators.mahjong import census

    for tiles, mean in ((14, 3.15594), (13, 3.57968)):
        found = census(tiles)
        for shanten, count in enumerate(_CENSUS[tiles], -1):
            quantity = f"{tiles}-tile hands at shanten {shanten}"
            yield Check(quantity, TOMOHXX, count, found.counts.get(shanten, 0))
        yield Check(
            f"mean shanten of {tiles} tiles", TOMOHXX, mean, round(float(found.mean or 0), 5)
        )


def hand_checks() -> Iterator[Check]:
    from ..evaluators.mahjong import census, wait_census
    from ..framework import TileSet

    for numbers, suits, triples, count in ((4, 1, 1, 20), (9, 1, 4, 13259), (9, 3, 4, 5237550)):
        tiles = TileSet("mps"[:suits], numbers)
        found = census(3 * triples + 2, distinct=True, forms="standard", tile_set=tiles)
        yield Check(f"winning hands w({numbers},{suits},{triples})", EULER, count, found.counts[-1])
    distinct, standard = census(14, distinct=True), census(14, distinct=True, forms="standard")
    waits = wait_census(13).counts
    for quantity, cited, computed in (
        ("distinct 14-tile hands", 326520504500, distinct.total),
        ("distinct winning hands", 16873619, distinct.counts[-1]),
        ("distinct standard wins", 11498658, standard.counts[-1]),
        ("physical standard wins", 11353128141498, census(14, forms="standard").counts[-1]),
        ("one-suit hands with no wait", 53530, waits[0]),
        ("one-suit hands with 8 waits", 16, waits[8]),
        ("one-suit hands with 9 waits", 1, waits[9]),
    ):
        yield Check(quantity, UNPUBLISHED, cited, computed)
    yield Check("physical 17-tile wins", SYAKUHATI, 1554490175889888, census(17).counts[-1])


def meld_checks() -> Iterator[Check]:
    from ..evaluators.melds.counts import counts_up_to

    counts = {game: counts_up_to(game, max(cited)) for game, cited in _COMPLETE.items()}
    for game, cited in _COMPLETE.items():
        for size, complete in cited.items():
            quantity = f"complete {game} hands of {size} tiles"
            yield Check(quantity, UNPUBLISHED, complete, counts[game][size].complete)
    yield Check("gin hands of 10 tiles", UNPUBLISHED, 15820024220, counts["gin"][10].hands)
    yield Check(
        "rummikub hands of 14 tiles", UNPUBLISHED, 37418772170780, counts["rummikub"][14].hands
    )
    weighted = counts["mahjong"][17].weighted_complete
    yield Check("complete mahjong hands of 17, weighted", SYAKUHATI, 1554490175889888, weighted)


def deadwood_checks(**options: Unpack[RunOptions]) -> Iterator[Check]:
    from ..evaluators import melds
    from ..framework import census

    options["confidence"] = CONFIDENCE
    found = census(melds.evaluator("gin"), 10, DEALT_HANDS, **options)
    # Both are cited to one decimal. The interval of the second takes deadwood to be near normal.
    spread, margin = found.standard_deviation, (found.mean.high - found.mean.low) / 8**0.5
    for quantity, cited, computed in (
        ("mean deadwood of a dealt gin hand", 56.6, found.mean),
        ("its standard deviation", 13.8, Estimate(spread, spread - margin, spread + margin)),
    ):
        yield Check(quantity, UNPUBLISHED, Estimate(cited, cited - 0.05, cited + 0.05), computed)


def graph_checks() -> Iterator[Check]:
    from ..evaluators.mahjong import theory

    graph = theory.composition_graph()
    yield Check("compositions of 13 or 14 tiles", NOTEBOOK, 147, len(graph.nodes))
    yield Check("edges between compositions", UNPUBLISHED, 270, len(graph.edges))
    yield Check("compositions nearer seven pairs", UNPUBLISHED, 45, len(graph.nearer_seven_pairs()))
    yield Check("compositions in the notebook's list", NOTEBOOK, 94, len(graph.notebook_nodes()))
    for formula, wrong in (("common", 26), ("runk", 76)):
        found = theory.score_on_graph(formula).notebook_wrong
        yield Check(f"of those, wrong by the {formula} formula", UNPUBLISHED, wrong, found)


def solitaire_checks(deals: int, **options: Unpack[RunOptions]) -> Iterator[Check]:
    from ..solitaire import load_layout, win_rate

    turtle, options["confidence"] = load_layout("turtle"), CONFIDENCE
    won = win_rate(turtle, deals, **options)
    lost = Estimate(1 - won.rate, 1 - won.high, 1 - won.low)
    yield Check("unwinnable turtle deals", DE_BONDT, Estimate(0.02955, 0.0295, 0.0296), lost)
    for player, wins in (("random", 11_244), ("safe", 9_885)):
        won = win_rate(turtle, deals, player=player, **options)
        cited, computed = (
            proportion(wins, 200_000, CONFIDENCE),
            Estimate(won.rate, won.low, won.high),
        )
        yield Check(f"turtle deals won by {player} play", UNPUBLISHED, cited, computed)
