"""A quiz on the shanten or the waits of seeded hands."""

import re
from itertools import count

from ....framework.errors import TazlabError, quoted
from ....framework.rng.seeds import checked_seed
from ....framework.tiles.tile_set import FOUR_PLAYER
from ..analysis.acceptance import acceptance
from ..analysis.shanten import shanten
from ..hand import parse
from ..labels import mpsz
from .closed_game.walls import shuffled
from .trainer import Trainer

TOPICS = ("shanten", "waits")
_ATTEMPTS = 1000  # Walls are numbered in blocks of this many for each question.


class Quiz:
    """`hand` is the open question. The seed and its number fix each one."""

    def __init__(self, topic: str, seed: int | None = None) -> None:
        if topic not in TOPICS:
            raise TazlabError(f"a quiz is on shanten or waits, not on {quoted(topic)}")
        self.topic, self.seed = topic, checked_seed(seed)
        self.asked = self.right = 0
        self.hand = self._question()

    @property
    def solution(self) -> str:
        if self.topic == "shanten":
            return str(shanten(self.hand))
        return mpsz(acceptance(self.hand).accepted)

    def answer(self, text: str) -> bool:
        """Mark an answer, and move on. One that cannot be read costs nothing."""
        if self.topic == "waits":
            suit = self.hand[-1] * bool(re.fullmatch(r"[\d\s,]+", text))
            given = mpsz(set(parse(text + suit)))
        elif not re.fullmatch("[0-9]", given := text.strip()):
            raise TazlabError(f"answer with a number, 0 for ready, not {quoted(text)}")
        if not given:
            raise TazlabError("name the tiles that would win, such as 147")
        is_right = given == self.solution
        self.asked, self.right = self.asked + 1, self.right + is_right
        self.hand = self._question()
        return is_right

    def _question(self) -> str:
        return self._part_played() if self.topic == "shanten" else self._ready_in_one_suit()

    def _part_played(self) -> str:
        """A fresh deal is nearly always three or four away, so some turns are played first."""
        trainer = Trainer(self.seed, round=self.asked + 1)
        for _ in range((self.seed + 5 * self.asked) % 9):
            if not trainer.finished:
                trainer.discard(trainer.choices()[0].discard)
        return mpsz(trainer.kept)

    def _ready_in_one_suit(self) -> str:
        """Of 7, 10 and 13 tiles by turns, with at least two kinds to find."""
        size, copies = 7 + 3 * (self.asked % 3), FOUR_PLAYER.copies.copy()
        copies[9:] = 0
        hands = (mpsz(shuffled(copies, self.seed, n)[:size]) for n in count(_ATTEMPTS * self.asked))
        return next(h for h in hands if shanten(h) == 0 and len(acceptance(h).accepted) > 1)
