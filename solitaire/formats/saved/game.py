"""A saved solitaire game: its deal, and the moves played so far, replayed to check them."""

import contextlib
from collections.abc import Sequence, Set
from dataclasses import dataclass, replace

from ...built_in import Place
from ...deal import Deal, DealError, Move
from ..draft import Draft, Tile

History = Sequence[Sequence[Tile]]
"""The tiles that each move took, with their faces."""


@dataclass(frozen=True)
class Game:
    """A deal, and the moves played on it as pairs of tile indices.

    If a file does not tell how its tiles were removed, `deal` holds only those that are left,
    and `from_start` is false.
    """

    deal: Deal
    moves: list[Move]
    from_start: bool = True

    def position(self) -> Deal:
        """The tiles that are still on the board."""
        return self.deal.after(self.moves)


@dataclass(frozen=True)
class Saved:
    """What a file with faces holds: the full board, and perhaps how some tiles left it."""

    draft: Draft
    gone: Set[Place] = frozenset()
    histories: Sequence[History] = ()

    def _deal(self, tiles: list[Tile]) -> Deal:
        return Deal(replace(self.draft, tiles=tiles).layout(), [tile.face for tile in tiles])

    def game(self) -> Game:
        """The game by the first history that legally takes exactly the tiles that are gone."""
        tiles = self.draft.ordered_tiles()
        index = {tile[:3]: number for number, tile in enumerate(tiles)}
        for history in self.histories:
            faces = {tile[:3]: tile.face for move in history for tile in move}
            if faces.keys() == self.gone:
                moves = [[index[tile[:3]] for tile in move] for move in history]
                with contextlib.suppress(DealError):
                    deal = self._deal([t._replace(face=faces.get(t[:3], t.face)) for t in tiles])
                    return Game(deal, deal.check_moves(moves))
        left = [tile for tile in tiles if tile[:3] not in self.gone]
        if tiles and not left:
            raise DealError("the game is won: no tiles are left")
        return Game(self._deal(left), [], from_start=not self.gone)
