from .bots.bot import Bot
from .bots.simulation import simulate, simulated_game
from .closed_game.game import Game
from .closed_game.logs import read_games, write_games
from .grades import grade_discards
from .match import Match
from .trainer import Trainer

__all__ = [
    "Bot",
    "Game",
    "Match",
    "Trainer",
    "grade_discards",
    "read_games",
    "simulate",
    "simulated_game",
    "write_games",
]
