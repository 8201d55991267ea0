"""One deal of the winnable dealer, with limits of the caller's choice."""

from ...framework.errors import whole_number
from ..deal import Deal
from ..layout import Layout
from ..solver import checked_effort
from .deals import random_deal
from .tiles import TilesSource
from .winnable import DEFAULT_ATTEMPTS, WinnableDealer


def winnable_deal(
    layout: Layout,
    seed: int,
    index: int = 0,
    *,
    copies: int = 4,
    tiles: TilesSource | None = None,
    attempts: int = DEFAULT_ATTEMPTS,
    effort: int | None = None,
) -> Deal:
    """`random_deal` if that can be won, or else the first of its redeals that can.

    The limits can only turn the answer into an error. Passing over a deal that is undecided
    within `effort` would favour the easy ones.
    """
    attempts, limit = whole_number(attempts, "the number of attempts", 1), checked_effort(effort)
    dealer = WinnableDealer(attempts, limit, remedy="raise the limit")
    return random_deal(layout, seed, index, copies=copies, tiles=tiles, dealer=dealer)
