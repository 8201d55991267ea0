"""`winnable_deal`: shuffling until a deal can be won, within limits of the caller's choice."""

from typing import Unpack

from ...framework.errors import TazlabError, whole_number
from ..deal import Deal
from ..dealing.dealer import MAX_TRIES
from ..dealing.deals import random_deal
from ..dealing.rules import RuleKeywords, rules_of
from ..dealing.winnable import WinnableDealer
from ..formats.reader import LayoutSource
from ..solver import checked_effort


def winnable_deal(
    layout: LayoutSource,
    seed: int,
    index: int = 0,
    *,
    attempts: int = MAX_TRIES,
    effort: int | None = None,
    **keywords: Unpack[RuleKeywords],
) -> Deal:
    """`random_deal` if that can be won, or else the first of its redeals that can.

    The limits can only turn the answer into an error. Passing over a deal that is undecided
    within `effort` would favour the easy ones.
    """

    attempts, limit = whole_number(attempts, "the number of attempts", 1), checked_effort(effort)
    rules = rules_of(keywords)
    if rules.dealer.name not in ("uniform", "winnable"):
        raise TazlabError("winnable_deal has a dealer of its own; random_deal takes any")
    dealer = WinnableDealer(attempts, limit, remedy="raise the limit")
    return random_deal(layout, seed, index, rules=rules, dealer=dealer)
