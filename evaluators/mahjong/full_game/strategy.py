"""The built-in bot in the full game: when it calls, folds, declares and discards."""

import random
from collections.abc import Iterable

import numpy as np

from ....framework.tiles.taz import Counts
from ..engine.lookup import shanten_of
from ..labels import KIND_OF, counts_of
from ..practice.bots.bot import Bot, consult, settings_of
from ..practice.bots.choice import UNIFORMS_A_TURN, new_options, pick, weigh
from ..practice.closed_game.turns import COPIES, KINDS, shanten_tables
from .defence import HONOURS, dangers, threats
from .view import QUADS, WINS, Move, View

_DRAGONS = (31, 32, 33)
_IS_SIMPLE = np.array([kind < HONOURS and 0 < kind % 9 < 8 for kind in range(KINDS)])
_WORTH_PLAYING_ON = 2
"""The shanten up to which nine terminals and honours are no reason to abort."""


class Strategy:
    """Like a user's bot, it is a function of the view alone."""

    def __init__(self, bot: Bot) -> None:
        self._bot, self._settings = bot, settings_of(bot)
        self._tables, self._options = shanten_tables(), new_options()

    def __call__(self, view: View) -> int:
        return view.moves.index(self._choose(view))

    def _choose(self, view: View) -> Move:
        by_action = {move.action: move for move in view.moves}
        if wins := [move for move in view.moves if move.action in WINS]:
            return wins[0]
        if len(view.moves) == 1:
            return view.moves[0]
        hand = counts_of(view.hand)
        shanten = self._shanten(hand)
        folding = self._bot.folds and shanten > 0 and bool(threats(view))
        if "pass" in by_action:
            call = self._call(view, hand, shanten) if self._bot.calls and not folding else None
            return call or by_action["pass"]
        if "abort" in by_action and shanten > _WORTH_PLAYING_ON:
            return by_action["abort"]
        for move in view.moves:
            if move.action in QUADS and not folding and self._keeps(hand, move, shanten):
                return move
        discard, is_ready = self._discard(view, hand, folding)
        return by_action.get("riichi", discard) if is_ready else discard

    def _shanten(self, hand: Counts) -> int:
        return int(shanten_of(self._tables, hand))

    def _keeps(self, hand: Counts, quad: Move, shanten: int) -> bool:
        taken = quad.using if quad.tile is None else [quad.tile]
        return self._shanten(hand - counts_of(taken)) <= shanten

    def _call(self, view: View, hand: Counts, shanten: int) -> Move | None:
        """The call that most lowers shanten, of those that leave a way to score."""
        best, lowest = None, shanten
        for move in view.moves:
            if move.action in ("chi", "pon"):
                rest = hand - counts_of(move.using)
                melded = counts_of(_tiles_in([*view.melds[view.seat], move]))
                after = self._shanten(rest)
                nearly_simples = after <= 1 and rest[~_IS_SIMPLE].sum() <= 1
                scores = _has_value_triplet(view, rest + melded) or (
                    nearly_simples and not melded[~_IS_SIMPLE].any()
                )
                if scores and after < lowest:
                    best, lowest = move, after
        return best

    def _discard(self, view: View, hand: Counts, folding: bool) -> tuple[Move, bool]:
        """Also whether it leaves the hand ready."""
        # Of two fives the plain one goes, since it sorts last.
        moves = {KIND_OF[m.tile]: m for m in sorted(view.moves) if m.action == "discard" and m.tile}
        kinds, shown = np.array(list(moves)), counts_of(view.seen)
        melds = view.melds[view.seat]
        is_open = any(meld.action != "closed kan" for meld in melds)
        if folding:
            danger = dangers(view)[kinds]
            kinds = kinds[danger == danger.min()]
        elif is_open and not _has_value_triplet(view, hand + counts_of(_tiles_in(melds))):
            # It called for all simples, so the other tiles go first, and no more are wanted.
            kinds = kinds if _IS_SIMPLE[kinds].all() else kinds[~_IS_SIMPLE[kinds]]
            shown = np.where(_IS_SIMPLE, shown, COPIES - hand)
        weigh(self._options, self._tables, hand, shown)
        self._keep_only(kinds)
        consult(self._bot, self._options, view.tiles_left)
        chance = random.Random(view.luck)
        uniforms = np.array([chance.random() for _ in range(UNIFORMS_A_TURN)])
        kind, is_ready, _ = pick(self._options, self._settings, uniforms)
        return moves[kind], is_ready

    def _keep_only(self, kinds: np.ndarray) -> None:
        found = self._options[0]
        if len(kinds) < found["count"]:
            kept = np.flatnonzero(np.isin(found["kinds"][: found["count"]], kinds))
            for column in ("kinds", "shanten", "waits", "merits"):
                found[column][: len(kept)] = found[column][kept]
            found["count"], found["lowest"] = len(kept), found["shanten"][: len(kept)].min()


def _tiles_in(melds: Iterable[Move]) -> list[str]:
    return [tile for meld in melds for tile in meld.tiles]


def _has_value_triplet(view: View, tiles: Counts) -> bool:
    winds = HONOURS + view.seat_wind, HONOURS + view.round_wind
    return any(tiles[kind] >= 3 for kind in (*winds, *_DRAGONS))
