"""A person's match against three bots."""

from ....framework.errors import TazlabError, quoted
from ....framework.rng.seeds import checked_seed
from ..hand import parse
from ..practice.bots.bot import Bot
from .players import PlayerSource, find_player
from .strategy import Strategy
from .table import Ending, FullTable
from .view import KIND_OF, Move, View

SEAT = 0
NAMES = ("You", "Right", "Across", "Left")


class Sitting:
    """It waits either for one of `view.moves`, or after an `ending` for `next_hand`."""

    def __init__(self, seed: int | None, bot: PlayerSource, length: str) -> None:
        self.seed, player = checked_seed(seed), find_player(bot)
        self.table = FullTable(self.seed, 0, length, NAMES)
        self._bots = {seat: player.seated() for seat in range(len(NAMES)) if seat != SEAT}
        self._adviser = Strategy(Bot())
        self.ending: Ending | None = None
        self._play_on()

    @property
    def view(self) -> View:
        if self.ending:
            raise TazlabError("the match is over" if self.is_over else "this hand is over")
        return self.table.views[SEAT]

    @property
    def is_over(self) -> bool:
        return not self.table.views

    def hint(self) -> Move:
        return self.view.moves[self._adviser(self.view)]

    def play(self, move: Move) -> None:
        if move not in self.view.moves:
            raise TazlabError(f"you cannot {quoted(str(move))} now")
        self._step(self.view.moves.index(move))
        self._play_on()

    def discard(self, typed: str) -> None:
        """A tile in any notation. A plain five names the red one, if there is no other."""
        view, named = self.view, parse(typed)
        if len(named) != 1:
            raise TazlabError(f"name one tile to discard, such as 3m, not {quoted(typed)}")
        tile = str(named)
        if tile not in view.hand and KIND_OF.get(f"0{tile[1]}") == KIND_OF[tile]:
            tile = f"0{tile[1]}" if f"0{tile[1]}" in view.hand else tile
        if Move("discard", tile) in view.moves:
            return self.play(Move("discard", tile))
        if all(move.action != "discard" for move in view.moves):
            raise TazlabError("first take the tile that is offered, or pass")
        if tile not in view.hand:
            raise TazlabError(f"{tile} is not in your hand")
        raise TazlabError(f"riichi, or the call just made, forbids discarding {tile}")

    def next_hand(self) -> None:
        if self.is_over or not self.ending:
            raise TazlabError("the match is over" if self.is_over else "this hand is not over")
        self.ending = None
        self._play_on()

    def _play_on(self) -> None:
        """Until the person has a choice. In riichi, a tile that does not win goes by itself."""
        while not self.ending:
            own = self.table.views.get(SEAT)
            if own and (len(own.moves) > 1 or not own.riichi[SEAT]):
                return
            self._step(0)

    def _step(self, own_choice: int) -> None:
        choices = {
            seat: own_choice if seat == SEAT else self._bots[seat](view)
            for seat, view in self.table.views.items()
        }
        if self.table.play(choices):
            self.ending = self.table.last_ending()
