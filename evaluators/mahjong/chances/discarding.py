"""How the simulated player of the mahjong odds discards.

It keeps the hand that the `chance` network rates highest, corrected for the copies that are really
unseen, and weighed by what the hand would pay. Where the network does not apply, it keeps the
lowest shanten and then the widest acceptance.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....framework.jit.intrinsics import count_bits, lowest_bit
from ....framework.jit.kernel import kernel
from ....framework.tiles.taz import Counts
from ....framework.tiles.tile_names import LABELS
from ..rules import IMPOSSIBLE, STANDARD, USUAL_GROUPS
from .hand_cache import (
    MOST_KINDS,
    NETWORK_DRAWS,
    HandCache,
    add_chances,
    copies_of,
    look_up,
    paid_slot,
    payoffs_of,
)
from .hand_worth import Prospects, rough_worth
from .outset import FIVES, Aim, Outset, red_bit
from .payoffs import KINDS
from .question import OddsQuestion

_NETWORK_WALL, _NETWORK_COPIES = 123, 4
_LEAST_SET = 100
"""The network is no guide to a set with fewer tiles, even of the same kinds."""
_BY_SHANTEN = 1e4 ** (2.0 - np.arange(32))
"""An accepted copy's merit where the network is not asked. Up to shanten 1 it beats any chance."""
# These were tuned on dealt hands, with and without 45 tiles seen.
_NARROW, _NARROW_A_SHANTEN = 5, 10
_SEEN_POWER, _SLACK_A_DRAW, _LOOSE_SHARE = 0.8, 0.15, 0.03
_TRUST_AHEAD = 0.75

_RECORD = np.dtype(
    [
        ("target", np.int64),  # The shanten to reach.
        ("live", np.bool_),
        ("uses_network", np.bool_),
        ("neighbours", np.int64, MOST_KINDS),  # Each kind, and those that share a run with it.
        ("key", np.int64),  # This and the rest are the state of one game.
        ("held", np.int64),  # A bit for each kind.
        ("reds", np.int64),
        ("unseen_reds", np.int64),
        ("wall", np.int64),  # The number of unseen tiles.
        ("left", np.int64),  # The draws to come.
        ("shanten", np.int64, MOST_KINDS),  # After each discard.
    ],
    align=True,
)
Player = NDArray[Any]
"""An array of one record: a player's aim, and the state of its game."""


def new_players(question: OddsQuestion, aims: Sequence[Aim]) -> Player:
    """A record for each aim."""
    own, rules, tiles = np.zeros(len(aims), _RECORD), question.rules, question.rules.tile_set
    own["target"], own["live"] = np.transpose(aims)
    is_usual = tiles.labels == LABELS and tiles.size >= _LEAST_SET and STANDARD in rules.forms
    own["uses_network"] = is_usual and question.outset.groups <= USUAL_GROUPS
    kinds = np.arange(tiles.kinds)
    suited = kinds < len(tiles.colours) * tiles.numbers
    suits = np.where(suited, kinds // max(tiles.numbers, 1), -1 - kinds)
    near = (suits[:, None] == suits) & (abs(kinds[:, None] - kinds) <= 2)
    own["neighbours"][:, : tiles.kinds] = (near << kinds).sum(axis=1)
    return own


@kernel(inner=True)
def stake_of(paid: Any, waits: int, unseen: Counts, unseen_reds: int) -> tuple[int, float]:
    """The waits that have a yaku, and the sum of what their unseen copies pay."""
    paying, stake = 0, 0.0
    while waits:
        kind = lowest_bit(np.uint64(waits))
        paying |= np.int64(paid.by_draw[kind] > 0) << kind
        stake += paid.by_draw[kind] * unseen[kind]
        if unseen_reds & red_bit(kind):
            stake += paid.by_draw[KINDS + kind // 9] - paid.by_draw[kind]
        waits &= waits - 1
    return int(paying), stake


@kernel(inner=True, forceinline=True)
def reds_kept(hand: Counts, reds: int) -> int:
    """A plain five is discarded before a red one."""
    if not reds:
        return 0
    return reds & (hand[FIVES[0]] > 0) + 2 * (hand[FIVES[1]] > 0) + 4 * (hand[FIVES[2]] > 0)


@kernel(inner=True, forceinline=True)
def _most_unseen(outset: Outset, hand: Counts, kind: int) -> int:
    """The copies of a kind that are unseen, if none was drawn and discarded on the way here."""
    return int(outset.unseen[kind] - max(np.int64(hand[kind]) - outset.held[kind], 0))


@kernel(inner=True)
def _worth_ahead(known: HandCache, hand: Counts, key: int, reds: int, accepted: int) -> float:
    """For a hand of shanten 1, what its best ready hands pay for each copy of the widest wait."""
    slot, own_key = paid_slot(known, key, reds)
    if known.paid[slot].key == own_key:
        return known.paid[slot].ahead
    stakes, widths = 0.0, 1e-9
    for draw in range(KINDS):
        copies, best, widest = _most_unseen(known.outset, hand, draw), 0.0, 0
        if not accepted >> draw & 1 or copies <= 0:
            continue
        hand[draw] += 1
        for discard in range(KINDS):
            if hand[discard]:
                hand[discard] -= 1
                after = key + known.keys[draw] - known.keys[discard]
                found = look_up(known, hand, after)
                if found.shanten == 0:
                    waits, stake, width = found.accepted, 0.0, 0
                    paid = payoffs_of(known, hand, after, reds_kept(hand, reds), waits)
                    for kind in range(KINDS):
                        left = (waits >> kind & 1) * _most_unseen(known.outset, hand, kind)
                        stake, width = stake + left * paid.by_draw[kind], width + left
                    best, widest = max(best, stake), max(widest, width)
                hand[discard] += 1
        hand[draw] -= 1
        stakes, widths = stakes + copies * best, widths + copies * widest
    known.paid[slot].key, known.paid[slot].ahead = own_key, stakes / widths
    return known.paid[slot].ahead


@kernel(inner=True, forceinline=True)
def _merit(
    known: HandCache, player: Player, prospects: Prospects, hand: Counts, unseen: Counts, key: int
) -> float:
    """How good a hand is to keep."""
    own, found = player[0], look_up(known, hand, key)
    shanten, accepted = np.int64(found.shanten), found.accepted
    copies = copies_of(accepted, unseen)
    if not own.uses_network or (own.target == 0 and shanten <= 1):
        return (copies + 1e-6) * _BY_SHANTEN[min(shanten, len(_BY_SHANTEN) - 1)]
    if not found.has_chances:
        add_chances(known, hand, found)
    log_odds, worth = found.log_odds[min(own.left, NETWORK_DRAWS) - 1], 1.0
    if len(prospects):
        reds = reds_kept(hand, own.reds)
        worth, is_doubtful = rough_worth(prospects, hand, unseen, reds)
        if shanten == 0:
            paid = payoffs_of(known, hand, key, reds, accepted)
            paying, stake = stake_of(paid, accepted, unseen, own.unseen_reds)
            copies = copies_of(paying, unseen)
            worth = stake / copies if copies else worth
        elif shanten == 1 and is_doubtful:
            worth += _TRUST_AHEAD * (_worth_ahead(known, hand, key, reds, accepted) - worth)
    # The network assumes that every copy outside the hand is unseen. A hand can change in time.
    assumed = _NETWORK_COPIES * count_bits(np.uint64(accepted)) - copies_of(accepted, hand)
    slack = _SLACK_A_DRAW * own.left
    ratio = (copies * _NETWORK_WALL / own.wall + slack) / (assumed + slack)
    ratio **= _SEEN_POWER
    root = 1 / (1 + math.exp(-log_odds))
    chance = root * root
    return worth * chance * ratio / (1 - chance + chance * ratio)


@kernel(inner=True, forceinline=True)
def choose_discard(
    known: HandCache, player: Player, prospects: Prospects, hand: Counts, unseen: Counts, among: int
) -> int:
    """The best of a set of held kinds."""
    own, lowest, widest, rest = player[0], IMPOSSIBLE, 0, among
    while rest:
        kind = lowest_bit(np.uint64(rest))
        hand[kind] -= 1
        found = look_up(known, hand, own.key - known.keys[kind])
        hand[kind] += 1
        own.shanten[kind] = found.shanten
        if found.shanten <= lowest:
            widest = max(widest * (found.shanten == lowest), copies_of(found.accepted, unseen))
            lowest = found.shanten
        rest &= rest - 1
    # Raising shanten seldom pays unless the hand is narrow, or may change for its score.
    is_narrow = widest * _NETWORK_WALL <= (_NARROW + _NARROW_A_SHANTEN * lowest) * own.wall
    has_time = lowest + 1 - own.target <= own.left
    worst = lowest + (has_time and (is_narrow or len(prospects) > 0))
    best, top = lowest_bit(np.uint64(among)), -1.0
    while among:
        kind = lowest_bit(np.uint64(among))
        if own.shanten[kind] <= worst:
            hand[kind] -= 1
            merit = _merit(known, player, prospects, hand, unseen, own.key - known.keys[kind])
            hand[kind] += 1
            # A tile with few unseen neighbours is less of a loss than the network thinks.
            near = own.neighbours[kind]
            outside = _NETWORK_COPIES * count_bits(np.uint64(near)) - copies_of(near, hand)
            unseen_share = copies_of(near, unseen) * _NETWORK_WALL / (own.wall * max(outside, 1))
            merit /= 1 + _LOOSE_SHARE * unseen_share
            if merit >= top:
                best, top = kind, merit
            known.steps[0] += 1
        among &= among - 1
    return best
