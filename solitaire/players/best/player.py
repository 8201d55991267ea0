"""The `best` player: optimal play without peeking, by expectimax, on a small board."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ....framework.errors import TazlabError
from ...deal import GONE
from ...dealing.rules import Rules
from ...env.links import tiles_hidden
from ...env.loop import Games, play_games
from ...layout import Layout
from ..player import Player
from .expectimax import Expectimax

MAX_SIZE = 32
"""Tiles, with each hidden one counted twice. It is the size of `pebble`."""


@dataclass(frozen=True)
class BestPlayer(Player):
    name: str

    def describe(self) -> dict[str, Any]:
        return {"best": True}

    def check(self, layout: Layout, rules: Rules) -> None:
        # Leaving out the deals that nobody can win changes no count of wins.
        if rules.reshuffles or rules.dealer.name not in ("uniform", "winnable"):
            raise TazlabError(
                "the best player is optimal only for the uniform and winnable dealers, with no "
                "reshuffles; strong plays by any rules"
            )
        hidden = tiles_hidden(layout, rules.sight)
        if len(layout) + hidden > MAX_SIZE:
            raise TazlabError(
                f"the best player reaches {MAX_SIZE} tiles, with each hidden one counted twice, "
                f"and this board has {len(layout)} with {hidden} hidden; strong plays any board"
            )

    def play(self, layout: Layout, games: Games) -> None:
        tiles = np.flatnonzero((games.deals != GONE).any(axis=0)).tolist()
        search = Expectimax(games.position, games.links, tiles)
        play_games(games, _choose, (search, games.position, games.stop))


def _choose(state: tuple[Expectimax, Any, Any], turn: int, count: int) -> int:
    """The first of the moves that lose the fewest arrangements of the hidden faces."""
    search, position, stop = state
    if position["safe"] >= 0 or count == 1:
        return max(int(position["safe"]), 0)
    search.look_at(position["faces"][: position["tiles"]], position["unseen"])
    moves = position["moves"][:count].tolist()
    best, fewest = 0, search.losses(stop, moves[0])
    for move in range(1, count):
        if fewest and (losses := search.losses(stop, moves[move], fewest)) < fewest:
            best, fewest = move, losses
    return best
