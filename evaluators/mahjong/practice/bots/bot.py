"""The built-in mahjong bot's settings, their text form, and the evaluator that ranks discards."""

from numbers import Real
from typing import Any

import numpy as np

from .....framework.errors import TazlabError, quoted
from .....framework.evaluation.evaluator import Context, Evaluator, check_defined, evaluate, merits
from .....framework.play.chances import ChanceEvaluator
from .....framework.tiles.tile_set import FOUR_PLAYER
from ....registry import find_evaluator
from ...labels import with_triplets
from ..closed_game.turns import HAND, SEATS
from .choice import Options, Settings

PLAIN = "acceptance"
_SWITCHES = {"alone": ("alone", True), "no-calls": ("calls", False), "no-folds": ("folds", False)}


class Bot:
    """Plays a closed hand for speed, declares riichi when ready, and takes every legal win.

    With chance `blunder` it raises its shanten. Otherwise it makes the best discard with chance
    `best`, and else a lesser one that keeps shanten. The best of those that keep shanten accepts
    the most unseen tiles, or leaves the hand that `evaluator` likes most. An evaluator that works
    `alone` chooses from all discards.

    In the full game it also `calls` when that keeps a way to score, and `folds` against a riichi.
    """

    def __init__(
        self,
        evaluator: str | Evaluator | None = None,
        *,
        best: float = 1.0,
        blunder: float = 0.0,
        alone: bool = False,
        calls: bool = True,
        folds: bool = True,
    ) -> None:
        self.best, self.blunder = _chance(best, "best"), _chance(blunder, "blunder")
        self.alone, self.calls, self.folds = bool(alone), bool(calls), bool(folds)
        plain = evaluator is None or evaluator == PLAIN
        self.evaluator = None if plain else find_evaluator(evaluator or "", FOUR_PLAYER)
        if self.evaluator is not None:
            check_defined(self.evaluator, HAND, Context(FOUR_PLAYER.copies, HAND + 1))
        elif alone:
            raise TazlabError("only an evaluator can work alone, as in waits,alone")

    def __str__(self) -> str:
        words = [PLAIN if self.evaluator is None else self.evaluator.name]
        words += ["alone"] * self.alone + [f"best={self.best:g}"] * (self.best != 1)
        words += [f"blunder={self.blunder:g}"] * (self.blunder != 0)
        return ",".join(words + ["no-calls"] * (not self.calls) + ["no-folds"] * (not self.folds))

    def __repr__(self) -> str:
        return f"<Bot {self}>"


BotLike = Bot | str | Evaluator | None


def as_bot(bot: BotLike) -> Bot:
    """A bot from its description, such as `waits,best=0.8,blunder=0.05`."""
    if not isinstance(bot, str):
        return bot if isinstance(bot, Bot) else Bot(bot)
    given: dict[str, Any] = {}
    for word in filter(None, map(str.strip, bot.split(","))):
        key, equals, value = map(str.strip, word.partition("="))
        if not equals:
            key, value = _SWITCHES.get(word, ("evaluator", word))
        if key not in ("evaluator", "best", "blunder") and word not in _SWITCHES:
            raise TazlabError(f"a bot has no setting {quoted(key)}; try waits,best=0.8,blunder=0.1")
        if key in given:
            raise TazlabError(f"the bot {quoted(bot)} sets {key} twice")
        if word.isdigit():
            raise TazlabError(f"in the bot {quoted(bot)}, write decimals with a point, as in 0.8")
        try:
            given[key] = float(value) if key in ("best", "blunder") else value
        except ValueError:
            given[key] = value
    return Bot(**given)


def describe(bot: Bot) -> dict[str, Any]:
    """JSON values that identify a bot in a result file."""
    evaluator = None if bot.evaluator is None else bot.evaluator.describe()
    return {"evaluator": evaluator, "alone": bot.alone, "best": bot.best, "blunder": bot.blunder}


def settings_of(bot: Bot) -> Settings:
    return np.array([bot.best, bot.blunder, bot.alone, bot.evaluator is not None], np.float64)


def follows_draws(bot: Bot) -> bool:
    """Whether the bot's evaluator changes with the draws that are left, as `chance` does."""
    evaluator = bot.evaluator
    return isinstance(evaluator, ChanceEvaluator) and evaluator.for_draws_left(1) is not evaluator


def consult(bot: Bot, options: Options, tiles_left: int) -> None:
    """Replace the merits of the options with the opinion of the bot's evaluator, if it has one."""
    if (evaluator := bot.evaluator) is None:
        return
    found = options[0]
    asked = np.flatnonzero((found["shanten"][: found["count"]] == found["lowest"]) | bot.alone)
    rows = np.tile(found["hand"], (len(asked), 1))
    rows[np.arange(len(asked)), found["kinds"][asked]] -= 1
    context = Context(found["unseen"].copy(), int(found["hand"].sum()))
    if isinstance(evaluator, ChanceEvaluator):
        evaluator = evaluator.for_draws_left(max(tiles_left // SEATS, 1))
        rows = with_triplets(rows, (HAND + 1 - int(found["hand"].sum())) // 3)
        context = Context()
    values = evaluate(evaluator, rows, context)
    found["merits"][asked] = np.fmax(merits(evaluator, values), -np.inf)  # NaN comes last.


def _chance(value: object, name: str) -> float:
    if not isinstance(value, Real) or not 0 <= float(value) <= 1:
        raise TazlabError(f"{name} is a probability from 0 to 1, not {quoted(value)}")
    return float(value)
