"""The players of a full riichi match: the built-in bot, or a user's function of what it sees."""

import inspect
import re
from collections.abc import Callable
from typing import Any

import numpy as np

from ....framework.errors import TazlabError, quoted
from ....framework.evaluation.evaluator import Evaluator
from ....framework.user_code.failures import blamed_on
from ....framework.user_code.fingerprint import fingerprint
from ....framework.user_code.plugins import Plugin, find_plugin
from ..practice.bots.bot import Bot, BotLike, as_bot, describe
from .strategy import Strategy
from .view import View

Chooser = Callable[[View], int]
PlayerSource = BotLike | Callable[..., Any]


class BuiltInPlayer:
    def __init__(self, bot: Bot) -> None:
        self.bot, self.name = bot, str(bot)
        self.identity = {**describe(bot), "calls": bot.calls, "folds": bot.folds}

    def seated(self) -> Chooser:
        return Strategy(self.bot)


class OwnPlayer:
    """A function, or a class whose instances are called: a new one sits down for each match."""

    def __init__(self, source: Plugin | Callable[..., Any], name: str) -> None:
        self._source, self.name = source, name
        self.identity = {"name": name, "source_sha256": fingerprint(self._load())}

    def _load(self) -> Any:
        return self._source.load() if isinstance(self._source, Plugin) else self._source

    def seated(self) -> Chooser:
        own = self._load()
        with blamed_on(f"bot {self.name}"):
            choose: Any = own() if inspect.isclass(own) else own

        def checked(view: View) -> int:
            with blamed_on(f"bot {self.name}"):
                move = choose(view)
                is_whole = isinstance(move, int | np.integer) and not isinstance(move, bool)
                if not (is_whole and 0 <= move < len(view.moves)):
                    raise TazlabError(
                        f"it returned {quoted(move)}, not the number of one of view.moves, "
                        f"from 0 to {len(view.moves) - 1}"
                    )
            return int(move)

        return checked


Player = BuiltInPlayer | OwnPlayer


def find_player(source: PlayerSource) -> Player:
    if isinstance(source, str) and re.fullmatch(r".*\.py:\w+", source):
        plugin = find_plugin(source.rpartition(",")[2], "tazlab.evaluators", [])
        if _is_own(plugin.load()):
            if "," in source:
                raise TazlabError(f"{plugin.name} chooses all its own moves, so it has no settings")
            return OwnPlayer(plugin, plugin.name)
    own: Any = source
    if _is_own(own):
        return OwnPlayer(own, getattr(own, "__name__", type(own).__name__))
    return BuiltInPlayer(as_bot(own))


def _is_own(source: Any) -> bool:
    return callable(source) and not isinstance(source, Evaluator)
