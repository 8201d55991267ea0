"""Finding a one-player game by name: mahjong, or any meld game."""

from typing import TYPE_CHECKING, Any

from ..framework.io.files import PathLike
from ..framework.play.rules import DrawGame
from ..framework.tiles.tile_set import FOUR_PLAYER, TileSetLike, described_set, load_tile_set

if TYPE_CHECKING:
    from .melds.melding import Melding


def find_game(
    game: "PathLike | Melding", *, size: int, draws: int, tile_set: TileSetLike | None = None
) -> DrawGame:
    """The game in which a hand of `size` tiles, between turns, has `draws` draws to be complete.

    `game` is `mahjong`, with every winning form that applies, or a meld game: `gin`, `rummikub`, a
    TOML file or a `Melding`. `tile_set` replaces the game's own.
    """
    if game == "mahjong":
        from .mahjong.one_player import OnePlayerMahjong

        return OnePlayerMahjong(load_tile_set(tile_set or FOUR_PLAYER), size, draws)
    from .melds.melding import load_melding
    from .melds.one_player import OnePlayerMelds

    melding = load_melding(game)
    return OnePlayerMelds(melding.on(load_tile_set(tile_set)) if tile_set else melding, size, draws)


def read_game(described: dict[str, Any]) -> DrawGame:
    """The game that a table or a learned evaluator says that it is of."""
    from .melds.melding import Melding

    tiles, wins = described_set(described["tile_set"]), described["wins"]
    game = "mahjong" if "forms" in wins else Melding(tiles, name=described["name"], **wins)
    return find_game(game, size=described["size"], draws=described["draws"], tile_set=tiles)
