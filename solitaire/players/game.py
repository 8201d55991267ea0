"""One player on one deal: the moves that it makes (`play`), and its hints (`rank_moves`)."""

from collections.abc import Hashable, Iterable
from typing import Unpack

import numpy as np

from ...framework.errors import TazlabError
from ...framework.jit.stop import StopFlag, interruptible
from ...framework.tiles.tile_set import TileSet
from ..deal import GONE, Deal, Faces, Move, checked_deal, match_group
from ..dealing.deals import checked_trial
from ..dealing.rules import RuleKeywords, rules_of
from ..dealing.tiles import usual_tiles
from ..env.loop import new_games
from ..env.referee import start_game
from .names import PlayerSource, find_player


def play(
    deal: Deal,
    player: PlayerSource,
    seed: int,
    index: int = 0,
    **keywords: Unpack[RuleKeywords],
) -> list[Move]:
    """A player's moves on a deal, as pairs of tile indices, until it wins or is stuck.

    On `random_deal(layout, seed, index)`, this is the game that `win_rate` counts. A deal of
    your own `tiles` needs them here too, since moves are listed in the order of their faces.
    """
    deal, (seed, index) = checked_deal(deal), checked_trial(seed, index)
    found, rules = find_player(player), rules_of(keywords)
    if rules.reshuffles:
        raise TazlabError("play lists the moves on one deal, so it cannot reshuffle; GameBatch can")
    found.check(deal.layout, rules)
    faces = numbered_by_name(deal, rules.tiles)

    def moves(stop: StopFlag) -> list[Move]:
        games = new_games(deal.layout, rules.sight, faces[None], seed, [index], stop)
        found.play(deal.layout, games)
        taken = games.position["taken"][: games.position["taken_count"]].tolist()
        return list(zip(taken[::2], taken[1::2], strict=True))

    return interruptible(moves)


def rank_moves(
    deal: Deal,
    player: PlayerSource,
    seed: int,
    played: Iterable[Iterable[int]] = (),
    **keywords: Unpack[RuleKeywords],
) -> list[Move]:
    """The moves after those `played`: the player's choice, its choice of the rest, and so on.

    The player knows only what it `sees`. The seed settles its ties and its samples.
    """
    deal, (seed, _) = checked_deal(deal), checked_trial(seed, 0)
    found, rules, made = find_player(player), rules_of(keywords), deal.check_moves(played)
    if rules.reshuffles:
        raise TazlabError("a hint is about one position, so it takes no reshuffles")
    if 2 * len(made) == len(deal.layout):
        return []
    found.check(deal.after(made).layout, rules)
    faces = numbered_by_name(deal, rules.tiles)
    faces[np.array(made, np.intp)] = GONE

    def ranked(stop: StopFlag) -> list[Move]:
        games = new_games(deal.layout, rules.sight, faces[None], seed, [0], stop)
        count = start_game(games.position, games.links, faces)
        found.play(deal.layout, games._replace(only_ranks=True))
        return [(min(move), max(move)) for move in games.position["moves"][:count][::-1].tolist()]

    return interruptible(ranked)


def numbered_by_name(deal: Deal, tiles: TileSet | None) -> Faces:
    """A deal's own numbers follow the order of its tiles, so they would betray hidden faces."""
    labels = (usual_tiles(len(deal.layout), 2) if tiles is None else tiles).labels
    usual: dict[Hashable, int] = {label: kind for kind, label in enumerate(labels)}
    groups = [match_group(face) for face in deal.faces]
    ordered = sorted(set(groups), key=lambda group: (usual.get(group, len(usual)), repr(group)))
    numbers = {group: number for number, group in enumerate(ordered)}
    return np.array([numbers[group] for group in groups], np.int16)
