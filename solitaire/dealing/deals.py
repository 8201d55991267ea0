"""Random deals. Deal number i depends only on the rules, the seed and i, in every release."""

from functools import partial
from typing import Unpack

from ...framework.errors import whole_number
from ...framework.jit.stop import interruptible
from ...framework.rng.plain import shuffled
from ...framework.rng.seeds import DEAL_STREAM, MAX_SEED
from ..deal import Deal, Faces
from ..formats.reader import LayoutSource, as_layout
from ..layout import Layout
from .dealer import UniformDealer
from .rules import RuleKeywords, Rules, rules_of
from .tiles import box_of

MAX_FACES_DEALT = 1 << 30


def checked_trial(seed: int, index: int) -> tuple[int, int]:
    seed = whole_number(seed, "the seed", 0, MAX_SEED)
    return seed, whole_number(index, "the index", 0, MAX_SEED - 1)


def _dealt(layout: Layout, rules: Rules, seed: int, first: int, count: int) -> Faces:
    seed, first = checked_trial(seed, first)
    most = min(MAX_FACES_DEALT // len(layout), MAX_SEED - first)
    count = whole_number(count, "the number of deals in one array", 0, most)
    return interruptible(partial(rules.deals, layout, seed, range(first, first + count)))


def random_deal(
    layout: LayoutSource, seed: int, index: int = 0, **keywords: Unpack[RuleKeywords]
) -> Deal:
    """Deal number `index` of a seed: the same deal that `win_rate` plays under these `Rules`."""
    layout, rules = as_layout(layout), rules_of(keywords)
    if not isinstance(rules.dealer, UniformDealer):
        return rules.named(layout, _dealt(layout, rules, seed, index, 1)[0])
    (seed, index), box = checked_trial(seed, index), box_of(rules.tile_set(layout))
    return rules.named(layout, shuffled(box, seed, DEAL_STREAM, index))


def random_deals(
    layout: LayoutSource, deals: int, seed: int, *, first: int = 0, **keywords: Unpack[RuleKeywords]
) -> Faces:
    """The deals of a seed from number `first` on, as rows of face numbers that `winnable` takes.

    Faces are numbered from 0, in the order of the tile set. The keywords are those of `Rules`.
    """
    return _dealt(as_layout(layout), rules_of(keywords), seed, first, deals)
