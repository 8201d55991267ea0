"""The situation of a riichi win (winds, dora, riichi), and the calls to riichienv that score it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from ....framework.errors import TazlabError, import_extra, quoted
from ....framework.tiles.tile_names import RED_FIVES
from ....framework.tiles.tile_set import FOUR_PLAYER
from ..hand import CalledQuad, ClosedQuad, Hand, as_hand
from ..labels import WINDS, labels_of, without_red
from ..query import Tiles

EXTRAS = ("double-riichi", "ippatsu", "haitei", "houtei", "rinshan", "chankan", "first-turn")
_NEEDS_RON = {
    "haitei": False,
    "rinshan": False,
    "first-turn": False,
    "houtei": True,
    "chankan": True,
}
_NEVER_TOGETHER = {
    ("houtei", "chankan"): "a robbed tile is no discard",
    ("haitei", "rinshan"): "a quad's replacement is not the last tile of the wall",
    ("ippatsu", "rinshan"): "a quad ends ippatsu",
    ("ippatsu", "houtei"): "a player in riichi draws again before the last discard",
    ("first-turn", "riichi"): "riichi takes a discard",
    ("first-turn", "haitei"): "the first draw is not the last",
    ("first-turn", "a meld"): "any call or quad ends the first turn",
    ("first-turn", "a second indicator"): "any quad ends the first turn",
    ("double-riichi", "ippatsu", "haitei"): "the second draw is not the last",
    ("double-riichi", "ippatsu", "a meld"): "a quad rules out one or the other",
}
_YAKUMAN = 13
_ALL_SIMPLES_AND_DORA = {12, 31, 32, 33}  # As the library numbers them.

Wind = str | int


@dataclass(frozen=True)
class Situation:
    """Winds count from 0 for East. `dora` and `ura` are the indicators."""

    round: int = 0
    seat: int = 0
    riichi: bool = False
    dora: tuple[str, ...] = ()
    ura: tuple[str, ...] = ()
    extras: tuple[str, ...] = ()
    closed_quads: tuple[str, ...] = ()
    open_simples: bool = True
    """Whether all simples alone lets an open hand win (kuitan). Only a log can say no."""
    has_reds: bool = field(default=True, repr=False)
    """Whether the wall has red fives. Again, only a log can say no."""


def engine() -> Any:
    return import_extra("riichienv", "riichi")


def checked_situation(
    round: Wind = "E",
    seat: Wind = "E",
    riichi: bool = False,
    dora: Tiles = "",
    ura: Tiles = "",
    extras: str | Iterable[str] = (),
    closed_quads: Tiles = "",
) -> Situation:
    words = extras if isinstance(extras, str) else " ".join(map(str, extras))
    named = words.replace(",", " ").split()
    for extra in named:
        if extra not in ("riichi", *EXTRAS):
            raise TazlabError(f"{quoted(extra)} is not one of {', '.join(EXTRAS)}")
    riichi = bool(riichi) or bool({"riichi", "double-riichi"} & {*named})
    indicators, under = (tuple(labels_of(as_hand(tiles, FOUR_PLAYER))) for tiles in (dora, ura))
    quads = tuple(as_hand(closed_quads, FOUR_PLAYER))
    if max(len(indicators), len(under)) > 5:
        raise TazlabError("there are at most five dora indicators, and five beneath them")
    if not riichi and (under or "ippatsu" in named):
        raise TazlabError("ura dora and ippatsu count only after riichi; say riichi too")
    winds = _wind(round, "the round"), _wind(seat, "the seat")
    return Situation(*winds, riichi, indicators, under, tuple(named), quads)


def _wind(wind: Wind, what: str) -> int:
    for number, name in enumerate(map(str.lower, WINDS)):
        if str(wind).lower() in (name, name[0], f"{number + 1}z", "東南西北"[number]):
            return number
    raise TazlabError(f"{what} wind is E, S, W or N, not {quoted(wind)}")


def check_tiles(hand: Hand, situation: Situation) -> Counter[str]:
    """The copies of each kind in a hand, its melds and the indicators, if a set holds them."""
    melded = [tile for meld in hand.melds for tile in labels_of(meld)]
    tiles = [*labels_of(hand), *melded, *situation.dora, *situation.ura]
    for red in RED_FIVES:
        if (copies := tiles.count(red)) > 1:
            raise TazlabError(f"there are {copies} red {without_red(red)}; a set has one")
    counts = Counter(map(without_red, tiles))
    for tile, copies in counts.items():
        if copies > 4:
            raise TazlabError(f"with the dora indicators there are {copies} of {tile}; a set has 4")
    return counts


def _check_extras(melds: Sequence[Hand], situation: Situation, by_ron: bool) -> None:
    for extra in situation.extras:
        if _NEEDS_RON.get(extra, by_ron) != by_ron:
            raise TazlabError(f"{extra} is a win {'by self-draw' if by_ron else 'on a discard'}")
    if "rinshan" in situation.extras and all(len(meld) == 3 for meld in melds):
        raise TazlabError("rinshan is a win after a quad, and the hand has none")
    others = {"riichi": situation.riichi, "a meld": melds, "a second indicator": situation.dora[1:]}
    facts = {*situation.extras, *(fact for fact, holds in others.items() if holds)}
    for together, reason in _NEVER_TOGETHER.items():
        if facts.issuperset(together):
            raise TazlabError(f"no win has {' with '.join(together)}: {reason}")


def tile_id(label: str) -> int:
    """The library needs only a tile's kind, and takes the first copy of a five to be red."""
    return 4 * FOUR_PLAYER.kind(label) + (label[0] != "0")


class Scorer:
    """Scores the wins of hands that share their melds and their situation, by Tenhou's rules."""

    def __init__(self, melds: Sequence[Hand], situation: Situation, by_ron: bool) -> None:
        self._library, self._situation, self._by_ron = engine(), situation, by_ron
        quads = {next(iter(meld)) for meld in melds if len(meld) == 4}
        if strays := set(situation.closed_quads) - quads:
            raise TazlabError(f"the hand has no quad of {min(strays)} among its melds")
        self._melds = [self._meld(meld) for meld in melds]
        self.is_open = any(meld.opened for meld in self._melds)
        if situation.riichi and self.is_open:
            raise TazlabError("a hand with an open meld cannot be in riichi")
        _check_extras(melds, situation, by_ron)
        flags = ("double-riichi", "ippatsu", "haitei", "houtei", "rinshan", "chankan")
        conditions = self._library.Conditions(
            tsumo=not by_ron,
            riichi=situation.riichi and "double-riichi" not in situation.extras,
            tsumo_first_turn="first-turn" in situation.extras,
            player_wind=situation.seat,
            round_wind=situation.round,
            **{flag.replace("-", "_"): flag in situation.extras for flag in flags},
        )
        # The library's public class converts these anew for each win, which doubles the time.
        self._conditions = self._library.hand._to_rust_conditions(conditions)
        self._new_hand = self._library.hand.rust_core.HandEvaluator
        self._dora, self._ura = (list(map(tile_id, t)) for t in (situation.dora, situation.ura))

    def _meld(self, meld: Hand) -> Any:
        kinds, situation = self._library.MeldType, self._situation
        kind = kinds.Chi if meld.is_shunz else kinds.Pon if len(meld) == 3 else kinds.Daiminkan
        is_named = next(iter(meld)) in situation.closed_quads
        if isinstance(meld, CalledQuad):
            if is_named:
                raise TazlabError(f"the quad {meld} is marked as called, so it cannot be closed")
        elif len(meld) == 4 and (situation.riichi or is_named or isinstance(meld, ClosedQuad)):
            kind = kinds.Ankan
        tiles = sorted(map(tile_id, labels_of(meld)))
        return self._library.Meld(kind, tiles, kind != kinds.Ankan)

    def results(self, concealed: list[int], winning: Iterable[int]) -> list[Any]:
        """The library's result for a hand of 3n+1 tiles with each winning tile, all as ids."""
        hand = self._new_hand(concealed, self._melds)
        return [hand.calc(tile, self._dora, self._ura, self._conditions) for tile in winning]

    def han(self, result: Any) -> int:
        """The library doubles four of the yakuman, which Tenhou and the full game do not."""
        return _YAKUMAN * len(result.yaku) if result.yakuman else result.han

    def payments(self, result: Any) -> tuple[int, ...]:
        needs_more = self.is_open and not self._situation.open_simples
        if not result.is_win or (needs_more and _ALL_SIMPLES_AND_DORA.issuperset(result.yaku)):
            return ()
        is_dealer = self._situation.seat == 0
        ron, dealer, each = result.ron_agari, result.tsumo_agari_oya, result.tsumo_agari_ko
        if result.han > _YAKUMAN:
            han = self.han(result) if result.yakuman else _YAKUMAN
            paid = self._library.calculate_score(han, 0, is_dealer, not self._by_ron, 0)
            ron, dealer, each = paid.pay_ron, paid.pay_tsumo_oya, paid.pay_tsumo_ko
        return (ron,) if self._by_ron else (each if is_dealer else dealer, each, each)
