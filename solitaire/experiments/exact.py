"""`exact_win_rate`: a small layout's win rate as a fraction, by a search over every deal."""

from dataclasses import dataclass
from fractions import Fraction
from math import factorial, prod
from typing import Unpack

import numpy as np

from ...framework.errors import TazlabError, quoted
from ...framework.io.display import Tabular
from ...framework.jit.stop import interruptible
from ..dealing.rules import RuleKeywords, rules_of
from ..env.referee import HIDDEN, new_position
from ..formats.reader import LayoutSource
from ..players.best.expectimax import Expectimax

MAX_TILES = 16


@dataclass(frozen=True)
class ExactWinRate(Tabular):
    """`trials` counts every different deal, and `successes` those that are won."""

    successes: int
    trials: int
    fraction: Fraction
    rate: float


def exact_win_rate(
    layout: LayoutSource, player: str | None = None, **keywords: Unpack[RuleKeywords]
) -> ExactWinRate:
    """The share of all uniform deals that can be cleared, or that the player "best" clears.

    The layout has up to 16 tiles. The keywords are those of `Rules`.
    """
    rules = rules_of(keywords)
    layout = rules.layout(layout)
    if player not in (None, "best"):
        raise TazlabError(f"an exact rate is for perfect play or for best, not {quoted(player)}")
    if rules.reshuffles or rules.dealer.name != "uniform":
        raise TazlabError("an exact rate is for the uniform dealer, with no reshuffles")
    if player is None and rules.sees not in (None, "all"):
        raise TazlabError("a limit on what is seen needs the player best")
    copies, tiles = rules.tile_set(layout).copies, len(layout)
    if tiles > MAX_TILES:
        raise TazlabError(
            f"an exact rate is for up to {MAX_TILES} tiles, and this layout has {tiles}; "
            "a sample of deals gives an estimate"
        )
    search = Expectimax(*new_position(layout, rules.sight if player else "all"), range(tiles))
    search.look_at(np.full(tiles, HIDDEN), copies)
    alike = prod(map(factorial, copies.tolist()))
    deals = factorial(tiles) // alike
    won = deals - interruptible(search.losses) // alike
    return ExactWinRate(won, deals, Fraction(won, deals), won / deals)
