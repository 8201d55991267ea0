"""A person against three bots in the closed mahjong game, hand after hand, with a tally."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from ....framework.errors import TazlabError
from ....framework.rng.seeds import PLAYER_STREAM, checked_seed
from ....framework.rng.streams import new_stream, uniform
from ....framework.tiles.tile_set import FOUR_PLAYER
from ..labels import mpsz
from .bots.bot import Bot, BotLike, as_bot, consult, settings_of
from .bots.choice import UNIFORMS_A_TURN, new_options
from .bots.turn import begin_turn, end_turn
from .closed_game.game import Game
from .closed_game.turns import SEATS, TURNS, shanten_tables
from .closed_game.walls import shuffled
from .grades import Choice, grade_discards

PLAYERS = ("you", "right", "across", "left")


class Score(NamedTuple):
    player: str
    wins: int
    tsumo: int
    deal_ins: int
    ready_at_draws: int


class Match:
    """After each of the person's moves, the bots play until the person is needed again.

    Hand n, from 0, uses wall n of the seed. The person deals first, and the deal passes right.
    """

    def __init__(self, seed: int | None = None, bot: BotLike = None) -> None:
        self.seed, self.bot = checked_seed(seed), as_bot(bot)
        self.games: list[Game] = []
        self._deal()

    @property
    def game(self) -> Game:
        return self.games[-1]

    @property
    def seat(self) -> int:
        """The person's seat in this hand."""
        return -(len(self.games) - 1) % SEATS

    @property
    def choosing(self) -> bool:
        """Whether the person has a discard to think about: no win in hand, and no riichi."""
        game = self.game
        drawn = game.seat == self.seat and game.drawn is not None
        return drawn and not game.complete and game.riichi_at(self.seat) is None

    def discard(self, tile: str, riichi: bool = False) -> None:
        self._own_move().discard(tile, riichi)
        self._let_bots_play()

    def tsumo(self) -> None:
        self._own_move().tsumo()

    def ron(self) -> None:
        self._own_move().ron()

    def decline(self) -> None:
        self._own_move().decline()
        self._let_bots_play()

    def next_hand(self) -> None:
        if not self.game.result:
            raise TazlabError("this hand is not over")
        self._deal()

    def hints(self) -> list[Choice]:
        """The person's discards, graded with every river counted as seen."""
        game = self._own_move()
        if game.result or game.drawn is None:
            raise TazlabError("it is not your turn to discard")
        others = [tile for seat in range(SEATS) if seat != self.seat for tile in game.river(seat)]
        hand = mpsz([*game.kept(self.seat), game.drawn])
        return grade_discards(hand, river=mpsz(game.river(self.seat)), seen=mpsz(others))

    def scores(self) -> list[Score]:
        """The tally of the finished hands: the person, then the bots in order of play."""
        counts = [Counter[str]() for _ in PLAYERS]
        for number, game in enumerate(self.games):
            if (result := game.result) is None:
                continue
            for seat in range(SEATS):
                count = counts[(seat + number) % SEATS]
                count["wins"] += seat == result.winner
                count["tsumo"] += seat == result.winner and result.ending == "tsumo"
                count["deal_ins"] += seat == result.dealt_in
                count["ready_at_draws"] += seat in result.ready and result.winner is None
        return [
            Score(player, *(count[field] for field in Score._fields[1:]))
            for player, count in zip(PLAYERS, counts, strict=True)
        ]

    def _deal(self) -> None:
        number = len(self.games)
        players = [str(self.bot) if (seat + number) % SEATS else "person" for seat in range(SEATS)]
        wall = shuffled(FOUR_PLAYER.copies, self.seed, number)
        self.games.append(Game(wall, players, {"seed": self.seed, "wall": number}))
        stream = new_stream(self.seed, PLAYER_STREAM, number)
        self._uniforms = np.array(
            [[uniform(stream) for _ in range(UNIFORMS_A_TURN)] for _ in range(TURNS)]
        )
        self._let_bots_play()

    def _own_move(self) -> Game:
        if not self.game.result and self.game.seat != self.seat:
            raise TazlabError("a bot's evaluator has failed, so this hand cannot go on")
        return self.game

    def _let_bots_play(self) -> None:
        game = self.game
        while not game.result and game.seat != self.seat:
            move_as(self.bot, game, self._uniforms[game.turn % TURNS])


def move_as(bot: Bot, game: Game, uniforms: np.ndarray) -> None:
    """Make the next move of a game as a bot would."""
    options = new_options()
    if begin_turn(game._records, shanten_tables(), options):
        consult(bot, options, TURNS - 1 - game.turn)
    end_turn(game._records, options, settings_of(bot), uniforms)
