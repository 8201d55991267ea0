"""The efficiency trainer: discard and draw until ready, with every discard graded."""

from dataclasses import dataclass
from typing import Any

from ....framework.errors import TazlabError, whole_number
from ....framework.rng.seeds import MAX_SEED, checked_seed
from ....framework.tiles.taz import Taz
from ....framework.tiles.tile_set import FOUR_PLAYER, THREE_PLAYER
from ..hand import Hand, as_hand, parse
from ..labels import in_order, labels_of, tile_to_discard, without_red
from ..query import Tiles
from ..scoring.scorer import Wind
from .closed_game.turns import HAND
from .closed_game.walls import shuffled
from .grades import BAD, GRADES, USUAL_DRAWS, Choice, checked_measure, grade_discards


@dataclass(frozen=True)
class Turn:
    """The hand before a discard, the discard made, and all that were possible, the best first."""

    hand: str
    chosen: Choice
    choices: tuple[Choice, ...]


class Trainer:
    """One round. The seed, the round's number and the starting hand fix every draw.

    `kept` and `drawn` are the tiles to discard from; `river` and `turns` are the history.
    A red five from the starting hand has the rank 0 in them. The other options are those of
    `grade_discards`; `draws` counts down, and the tiles `seen` are not in the wall.
    """

    def __init__(
        self,
        seed: int | None = None,
        hand: Tiles | None = None,
        *,
        three_player: bool = False,
        round: int = 1,
        by: str = "acceptance",
        draws: int = USUAL_DRAWS,
        seen: Tiles = "",
        seat: Wind = "E",
        dora: Tiles = "",
    ) -> None:
        self.seed, self.round = checked_seed(seed), whole_number(round, "the round", 1, MAX_SEED)
        self._start, self._three_player = hand, three_player
        self._tile_set = THREE_PLAYER if three_player else FOUR_PLAYER
        given = Hand(self._tile_set, "")
        if hand is not None:
            given = as_hand(hand, self._tile_set)
            if given.tile_set != self._tile_set:
                given = parse(str(given), self._tile_set)
            if len(given) % 3 == 0 or len(given) + 3 * len(given.melds) > HAND + 1:
                raise TazlabError(
                    f"a starting hand has 13 or 14 tiles, or fewer by threes, and three fewer "
                    f"for each meld; {given} has {len(given)}"
                )
        self._melds = given.melds
        self.by, self._draws = checked_measure(by), whole_number(draws, "the number of draws", 1)
        self._grading: dict[str, Any] = {"by": by, "seen": seen, "seat": seat, "dora": dora}
        out = [given, as_hand(seen, self._tile_set), as_hand(dora, self._tile_set)]
        taken = Taz(self._tile_set, sum(each.counts + each.melded() for each in out))
        # Tiles are taken from the end.
        self._wall = shuffled(self._tile_set.copies - taken.counts, self.seed, self.round - 1)[::-1]
        if len(self._wall) <= HAND:
            raise TazlabError(f"only {len(self._wall)} tiles are left unseen, too few to play")
        dealt = labels_of(given) or [self._wall.pop() for _ in range(HAND)]
        self.kept = in_order(dealt)
        self.drawn = self._wall.pop() if len(dealt) % 3 == 1 else None
        self._earlier: list[tuple[list[str], str | None]] = []
        self._choices: list[Choice] | None = None
        self.turns: list[Turn] = []
        self._river: list[str] = []

    @property
    def melds(self) -> str:
        return f"[{' '.join(map(str, self._melds))}]" if self._melds else ""

    @property
    def river(self) -> list[str]:
        return list(self._river)

    @property
    def ready(self) -> bool:
        return bool(self.turns) and self.turns[-1].chosen.shanten == 0

    @property
    def finished(self) -> bool:
        """Ready, or with so many tiles gone that no win is left."""
        return bool(self.turns) and self.turns[-1].chosen.shanten in (0, None)

    @property
    def grades(self) -> dict[str, int]:
        return {grade: sum(turn.chosen.grade == grade for turn in self.turns) for grade in GRADES}

    @property
    def achieved(self) -> int:
        """The acceptance of the discards made, added up. A bad discard adds nothing."""
        return sum(turn.chosen.count for turn in self.turns if turn.chosen.grade != BAD)

    @property
    def possible(self) -> int:
        """The acceptance of each turn's best discard, added up."""
        return sum(turn.choices[0].count for turn in self.turns)

    @property
    def share(self) -> float:
        """`achieved` over `possible`, or the like for the measure in use; NaN before a discard."""
        if self.by != "acceptance":
            best = sum(getattr(turn.choices[0], self.by) for turn in self.turns)
            made = sum(getattr(turn.chosen, self.by) for turn in self.turns)
            return made / best if best else float("nan")
        return self.achieved / self.possible if self.possible else float("nan")

    def choices(self) -> list[Choice]:
        """The discards that are possible now, graded, the best first."""
        if self._choices is None:
            draws = max(self._draws - len(self.turns), 1)
            self._choices = grade_discards(self._hand(), self._river, draws=draws, **self._grading)
        return list(self._choices)

    def discard(self, tile: str) -> Turn:
        """Discard a tile and, unless that ends the round, draw the next."""
        hand = self._hand()
        label, choices = tile_to_discard(tile, labels_of(hand)), tuple(self.choices())
        chosen = next(choice for choice in choices if choice.discard == without_red(label))
        self.turns.append(Turn(str(hand), chosen, choices))
        self._earlier.append((self.kept, self.drawn))
        self._choices = None
        self.kept = labels_of(hand)
        self.kept.remove(label)
        self._river.append(label)
        # A hand that can still win has a tile to draw, so the wall never runs out.
        self.drawn = None if self.finished else self._wall.pop()
        return self.turns[-1]

    def undo(self) -> None:
        """Take back the last discard. The tile that was drawn after it will come again."""
        if not self.turns:
            raise TazlabError("there is no discard to take back")
        self._wall += [self.drawn] if self.drawn else []
        self.kept, self.drawn = self._earlier.pop()
        self._choices = list(self.turns.pop().choices)
        self._river.pop()

    def next_round(self) -> "Trainer":
        """The seed's next round, with the same options."""
        options = {"three_player": self._three_player, "draws": self._draws, **self._grading}
        return Trainer(self.seed, self._start, round=self.round + 1, **options)

    def _hand(self) -> Hand:
        if self.finished:
            raise TazlabError("the round is over")
        tiles = [*self.kept, self.drawn] if self.drawn else self.kept
        return Hand(self._tile_set, " ".join(tiles), self._melds)
