"""Deals that are uniform over the winnable ones: deal again until one can be won."""

import numpy as np

from ...framework.errors import TazlabError, plural, whole_number
from ...framework.jit.stop import StopFlag, interruptible
from ..deal import Deal
from ..dealer import named_deal, redeals, tile_set_for
from ..layout import Layout
from ..solver import LOST, WON, Judge, checked_effort

DEFAULT_ATTEMPTS = 10_000
_LARGEST_BATCH = 256


def winnable_deal(
    layout: Layout,
    seed: int,
    index: int = 0,
    *,
    copies: int = 4,
    attempts: int = DEFAULT_ATTEMPTS,
    effort: int | None = None,
) -> Deal:
    """`random_deal` if that can be won, or else the first of its redeals that can.

    The limits can only turn the answer into an error. Passing over a deal that is undecided
    within `effort` would favour the easy ones.
    """
    attempts, limit = whole_number(attempts, "the number of attempts", 1), checked_effort(effort)
    tile_set, judge = tile_set_for(layout, copies), Judge(layout)
    candidates = redeals(tile_set, seed, index)

    def search(stop: StopFlag) -> Deal:
        tried = 0
        while tried < attempts and not stop[0]:
            size = min(1 + tried // 4, _LARGEST_BATCH, attempts - tried)
            batch = np.array([next(candidates) for _ in range(size)])
            for faces, verdict in zip(batch, judge.verdicts(batch, limit, stop), strict=True):
                tried += 1
                if verdict == WON:
                    return named_deal(layout, tile_set, faces)
                if verdict != LOST:
                    raise TazlabError(
                        f"attempt {tried:,} is undecided within the effort limit; raise the limit"
                    )
        raise TazlabError(
            f"no winnable deal of {layout.name or 'the layout'} came up in "
            f"{plural(attempts, 'attempt')}; it may have none, or need more attempts"
        )

    return interruptible(search)
