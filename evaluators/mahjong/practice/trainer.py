"""The efficiency trainer: discard and draw until ready, with every discard graded."""

from dataclasses import dataclass

from ....framework.errors import TazlabError, whole_number
from ....framework.rng.seeds import MAX_SEED, checked_seed
from ....framework.tiles.tile_set import FOUR_PLAYER, THREE_PLAYER
from ..closed_game.labels import LABELS, in_order, one_kind, shuffled
from ..closed_game.turns import HAND
from ..hand import Hand, as_hand, parse, with_red_fives
from ..query import Tiles
from .grades import BAD, GRADES, Choice, grade_discards


@dataclass(frozen=True)
class Turn:
    """The hand before a discard, the discard made, and all that were possible, the best first."""

    hand: str
    chosen: Choice
    choices: tuple[Choice, ...]


class Trainer:
    """One round. The seed, the round's number and the starting hand fix every draw.

    `kept` and `drawn` are the tiles to discard from; `river` and `turns` are the history.
    A red five from the starting hand has the rank 0 in them.
    """

    def __init__(
        self,
        seed: int | None = None,
        hand: Tiles | None = None,
        *,
        three_player: bool = False,
        round: int = 1,
    ) -> None:
        self.seed, self.round = checked_seed(seed), whole_number(round, "the round", 1, MAX_SEED)
        self._start, self._three_player = hand, three_player
        self._tile_set = THREE_PLAYER if three_player else FOUR_PLAYER
        given = Hand(self._tile_set, "")
        if hand is not None:
            given = parse(str(as_hand(hand, self._tile_set)), self._tile_set)
            if len(given) % 3 == 0 or len(given) + 3 * len(given.melds) > HAND + 1:
                raise TazlabError(
                    f"a starting hand has 13 or 14 tiles, or fewer by threes, and three fewer "
                    f"for each meld; {given} has {len(given)}"
                )
        self._melds = given.melds
        rest = self._tile_set.copies - given.counts - given.melded()
        self._wall = iter(shuffled(rest, self.seed, self.round - 1))
        dealt = with_red_fives(given, given.red_fives) or [next(self._wall) for _ in range(HAND)]
        self.kept = in_order(dealt)
        self.drawn = next(self._wall) if len(dealt) % 3 == 1 else None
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
        """`achieved` over `possible`; NaN before the first discard."""
        return self.achieved / self.possible if self.possible else float("nan")

    def choices(self) -> list[Choice]:
        """The discards that are possible now, graded, the best first."""
        return grade_discards(self._hand(), self._river)

    def discard(self, tile: str) -> Turn:
        """Discard a tile and, unless that ends the round, draw the next."""
        hand = self._hand()
        label, choices = LABELS[one_kind(tile, hand.counts)], tuple(self.choices())
        chosen = next(choice for choice in choices if choice.discard == label)
        self.turns.append(Turn(str(hand), chosen, choices))
        self.kept = with_red_fives(hand, hand.red_fives)
        # The last copy is a plain five, if the hand has one.
        copies = [held for held in self.kept if self._tile_set.kind(held) == LABELS.index(label)]
        self._river.append(copies[0] if parse(tile).red_fives else copies[-1])
        self.kept.remove(self._river[-1])
        # A hand that can still win has a tile to draw, so the wall never runs out.
        self.drawn = None if self.finished else next(self._wall)
        return self.turns[-1]

    def next_round(self) -> "Trainer":
        """The seed's next round, with the same options."""
        return Trainer(
            self.seed, self._start, three_player=self._three_player, round=self.round + 1
        )

    def _hand(self) -> Hand:
        if self.finished:
            raise TazlabError("the round is over")
        tiles = [*self.kept, self.drawn] if self.drawn else self.kept
        return Hand(self._tile_set, " ".join(tiles), self._melds)
