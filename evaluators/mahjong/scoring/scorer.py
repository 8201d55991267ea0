"""The situation of a riichi win (winds, dora, riichi), and the calls to riichienv that score it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from ....framework.errors import TazlabError, import_extra, quoted
from ....framework.tiles.tile_set import FOUR_PLAYER
from ..hand import Hand, as_hand
from ..labels import WINDS, labels_of
from ..query import Tiles

EXTRAS = ("double-riichi", "ippatsu", "haitei", "houtei", "rinshan", "chankan", "first-turn")
_NEEDS_RON = {
    "haitei": False,
    "rinshan": False,
    "first-turn": False,
    "houtei": True,
    "chankan": True,
}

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
    named = extras.replace(",", " ").split() if isinstance(extras, str) else list(extras)
    for extra in named:
        if extra not in ("riichi", *EXTRAS):
            raise TazlabError(f"{quoted(extra)} is not one of {', '.join(EXTRAS)}")
    riichi = bool(riichi) or bool({"riichi", "double-riichi"} & {*named})
    indicators, under, quads = (tuple(as_hand(t, FOUR_PLAYER)) for t in (dora, ura, closed_quads))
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


def tile_id(label: str) -> int:
    """The library needs only a tile's kind, and takes the first copy of a five to be red."""
    return 4 * FOUR_PLAYER.kind(label) + (label[0] != "0")


class Scorer:
    """Scores the wins of hands that share their melds and their situation."""

    def __init__(self, melds: Sequence[Hand], situation: Situation, by_ron: bool) -> None:
        self._library, self._situation, self._by_ron = engine(), situation, by_ron
        quads = {next(iter(meld)) for meld in melds if len(meld) == 4}
        if strays := set(situation.closed_quads) - quads:
            raise TazlabError(f"the hand has no quad of {min(strays)} among its melds")
        self._melds = [self._meld(meld) for meld in melds]
        self.is_open = any(meld.opened for meld in self._melds)
        if situation.riichi and self.is_open:
            raise TazlabError("a hand with an open meld cannot be in riichi")
        for extra in situation.extras:
            if _NEEDS_RON.get(extra, by_ron) != by_ron:
                raise TazlabError(
                    f"{extra} is a win {'by self-draw' if by_ron else 'on a discard'}"
                )
        if "rinshan" in situation.extras and not quads:
            raise TazlabError("rinshan is a win after a quad, and the hand has none")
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
        if len(meld) == 4 and (situation.riichi or next(iter(meld)) in situation.closed_quads):
            kind = kinds.Ankan
        tiles = sorted(map(tile_id, labels_of(meld)))
        return self._library.Meld(kind, tiles, kind != kinds.Ankan)

    def results(self, concealed: list[int], winning: Iterable[int]) -> list[Any]:
        """The library's result for a hand of 3n+1 tiles with each winning tile, all as ids."""
        hand = self._new_hand(concealed, self._melds)
        return [hand.calc(tile, self._dora, self._ura, self._conditions) for tile in winning]

    def payments(self, result: Any) -> tuple[int, ...]:
        if not result.is_win:
            return ()
        if self._by_ron:
            return (result.ron_agari,)
        each = result.tsumo_agari_ko
        return (each if self._situation.seat == 0 else result.tsumo_agari_oya, each, each)
