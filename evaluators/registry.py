"""Finding an evaluator by name: built in, a game, a leave file, a plug-in or `my_file.py:name`."""

import copy
import importlib
import re
from pathlib import Path
from typing import TYPE_CHECKING

from ..framework.errors import TazlabError, quoted
from ..framework.evaluation.evaluator import Evaluator, Origin
from ..framework.io.files import PathLike
from ..framework.tiles.tile_set import BUILT_IN as TILE_SETS
from ..framework.tiles.tile_set import FOUR_PLAYER, TileSet, load_tile_set
from ..framework.user_code.plugins import Plugin, find_plugin

if TYPE_CHECKING:
    from ..framework.play.chances import ChanceEvaluator

GROUP = "tazlab.evaluators"

# The module, the class, and its arguments after the tile set. Each is imported on first use.
BUILT_IN = {
    "waits": (".waits", "Waits", "proof"),
    "waits-literal": (".waits", "Waits", "literal"),
    "shanten": (".mahjong.evaluators", "Shanten"),
    "efficiency": (".mahjong.evaluators", "Efficiency"),
}
DEMO_TABLE = "demo"
_MELD_GAMES = ("gin", "rummikub")
_MELD_NAME = re.compile(
    rf"({'|'.join(_MELD_GAMES)}|mahjong(?=:)|.*\.(?i:toml))(?::(\w+)(?::(\d{{1,9}}))?)?"
)
_USUAL = {
    **dict.fromkeys(("four-player", "three-player", "one-suit"), "efficiency"),
    "cards": "gin",
    "rummikub": "rummikub",
}
CHANCE = "chance"
_CHANCE_NAME = re.compile(rf"({CHANCE}|.*\.(?i:table|npz))(?::(\d{{1,9}}))?")
_TABLE_ENDINGS = (".klv2", ".klv", ".klv16", ".csv", ".tsv", ".txt")


def find_tile_set(source: "PathLike | TileSet") -> TileSet:
    """A built-in tile set or alphabet by name, a TOML file, or an engine's alphabet file."""
    if isinstance(source, TileSet) or source in TILE_SETS or str(source).lower().endswith(".toml"):
        return load_tile_set(source)
    from .leaves.built_in import NAMES, built_in_name, load_alphabet

    if built_in_name(source) or Path(source).exists():
        return load_alphabet(source)
    known = ", ".join([*TILE_SETS, *NAMES])
    raise TazlabError(f"no tile set {quoted(source)}; give one of {known}, or a file")


def find_evaluator(
    name: "PathLike | Evaluator", tile_set: "PathLike | TileSet | None" = None
) -> Evaluator:
    """The evaluator with a name, on `tile_set` or else on its own. It survives pickling."""
    tiles = None if tile_set is None else find_tile_set(tile_set)
    if isinstance(name, Evaluator):
        return name if tiles is None else name.for_tile_set(tiles)
    name = str(name)
    if name in BUILT_IN:
        return _built_in(name, tiles or FOUR_PLAYER)
    if name == DEMO_TABLE:
        from .leaves.tabulation import demo_table

        return find_evaluator(demo_table(), tiles)
    if name.lower().endswith(_TABLE_ENDINGS):
        from .leaves.files import read_table

        return read_table(name, tiles)
    if chance := _CHANCE_NAME.fullmatch(name):
        found = _chance_evaluator(chance[1])
        return find_evaluator(found.with_draws(int(chance[2])) if chance[2] else found, tiles)
    if meld_game := _MELD_NAME.fullmatch(name):
        from .melds.evaluators import evaluator

        game, measure, size = meld_game.groups()
        found = evaluator(game, measure or "deadwood", size=int(size) if size else None)
        return find_evaluator(found, tiles)
    files = "a game's TOML file", "a leave file", "a .table or .npz file"
    known = [*BUILT_IN, CHANCE, *_MELD_GAMES, DEMO_TABLE, *files]
    return _from_plugin(find_plugin(name, GROUP, known), tiles)


def evaluator_for(tile_set: "PathLike | TileSet | None") -> Evaluator:
    """The evaluator of the game that a built-in set is played with."""
    tiles = find_tile_set(tile_set or FOUR_PLAYER)
    for set_name, name in _USUAL.items():
        if tiles == TILE_SETS[set_name]:
            return find_evaluator(name, tiles)
    raise TazlabError(f"the {tiles.name} set has no game of its own, so name an evaluator")


def find_pair(
    first: str, second: str, tile_set: "PathLike | TileSet | None" = None
) -> tuple[Evaluator, Evaluator]:
    """Two evaluators on one set. One that suits any set takes the other's."""
    one, other = find_evaluator(first, tile_set), find_evaluator(second, tile_set)
    if one.tile_set == other.tile_set:
        return one, other
    if one.tile_set == FOUR_PLAYER:
        return find_evaluator(first, other.tile_set), other
    return one, find_evaluator(second, one.tile_set)


def _built_in(name: str, tile_set: TileSet) -> Evaluator:
    module, maker, *arguments = BUILT_IN[name]
    found = getattr(importlib.import_module(module, __package__), maker)(tile_set, *arguments)
    found._origin = Origin(_built_in, (name, tile_set), {})
    return found


def _chance_evaluator(name: str) -> "ChanceEvaluator":
    from ..framework.play.exact.table import SolvedTable
    from ..framework.play.learning.learned import read_learned

    read_game = importlib.import_module(".games", __package__).read_game
    if name == CHANCE:
        return read_learned(Path(__file__).with_name("mahjong") / "chance.npz", read_game, CHANCE)
    return (read_learned if name.lower().endswith(".npz") else SolvedTable)(name, read_game)


def _from_plugin(plugin: Plugin, tile_set: TileSet | None) -> Evaluator:
    found = plugin.load()
    if not isinstance(found, Evaluator):
        raise TazlabError(
            f"{plugin.name} is a {type(found).__name__}, not an evaluator; "
            "decorate a function with @evaluator, or name an instance of an Evaluator"
        )
    if not isinstance(getattr(found, "tile_set", None), TileSet):
        raise TazlabError(f"{plugin.name} needs a tile_set attribute that is a TileSet")
    found = copy.copy(found)  # The plug-in's own object stays as its file made it.
    found.name = getattr(found, "name", plugin.name)
    if tile_set is None or tile_set == found.tile_set:
        tile_set = None  # The plug-in's own set may be of a class that only its file defines.
    else:
        found = found.for_tile_set(tile_set)
    found._origin = Origin(_from_plugin, (plugin, tile_set), plugin.describe())
    return found
