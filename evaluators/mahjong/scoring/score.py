"""The score of one winning riichi hand: its yaku, han, fu and payments."""

from collections.abc import Iterable
from dataclasses import dataclass

from ....framework.errors import TazlabError, plural, quoted
from ....framework.io.display import Tabular
from ....framework.tiles.tile_set import FOUR_PLAYER, read_hand
from ..analysis.shanten import shanten
from ..hand import Hand, as_hand, parse
from ..labels import labels_of, without_red
from ..query import Tiles
from .scorer import Scorer, Wind, check_tiles, checked_situation, tile_id


@dataclass(frozen=True)
class Score(Tabular):
    """`points` is the sum of the `payments`, without counters or riichi sticks."""

    wins: bool
    yaku: tuple[str, ...] = ()
    han: int = 0
    fu: int = 0
    yakuman: bool = False
    points: int = 0
    payments: tuple[int, ...] = ()
    """The discarder's; or after a self-draw those of the three others, the dealer's first."""
    reason: str | None = None
    """Why the hand does not win."""

    def __bool__(self) -> bool:
        return self.wins


def score(
    hand: Tiles,
    ron: str | None = None,
    *,
    round: Wind = "E",
    seat: Wind = "E",
    riichi: bool = False,
    dora: Tiles = "",
    ura: Tiles = "",
    extras: str | Iterable[str] = (),
    closed_quads: Tiles = "",
) -> Score:
    """The yaku, han, fu and payments of a win on the discard `ron`, or on the last tile written.

    `dora` and `ura` are indicators. `extras` are any of double-riichi, ippatsu, haitei, houtei,
    rinshan, chankan and first-turn. Melds are open, but for the quads of `closed_quads`, and
    those in round brackets. A win that cannot happen is refused.
    """
    situation = checked_situation(round, seat, riichi, dora, ura, extras, closed_quads)
    tiles = as_hand(hand, FOUR_PLAYER)
    kept, winning = _before_the_win(hand, tiles, ron)
    scorer = Scorer(tiles.melds, situation, by_ron=ron is not None)
    whole = Hand(FOUR_PLAYER, " ".join([*kept, winning]), tiles.melds)
    if check_tiles(whole, situation)[without_red(winning)] > 1 and "chankan" in situation.extras:
        raise TazlabError(f"chankan on {winning} needs its other three copies in the robbed quad")
    (result,) = scorer.results(list(map(tile_id, kept)), [tile_id(winning)])
    if not result.is_win:
        return Score(False, reason=_why_not(whole, winning))
    payments = scorer.payments(result)
    yaku = tuple(each.name_en for each in result.yaku_list())
    return Score(True, yaku, scorer.han(result), result.fu, result.yakuman, sum(payments), payments)


def _before_the_win(given: Tiles, hand: Hand, ron: str | None) -> tuple[list[str], str]:
    """The concealed tiles before the winning one, and that one."""
    kept, size = labels_of(hand), len(hand) + 3 * len(hand.melds)
    if ron is not None:
        named = parse(ron.rstrip("+-=") if isinstance(ron, str) else ron)
        if len(named) != 1:
            raise TazlabError(f"a ron is on one tile, such as 3m, not {quoted(ron)}")
        winning = str(named)
    elif isinstance(given, str | list | tuple) and all(isinstance(part, str) for part in given):
        written = read_hand(
            FOUR_PLAYER, given if isinstance(given, str) else " ".join(map(str, given))
        )
        winning = written.concealed[-1] if kept else ""
    else:
        raise TazlabError("write the hand as text with the self-drawn tile last, or name a ron")
    if size == 14 and winning in kept:
        kept.remove(winning)
    elif size != 13 or ron is None:
        raise TazlabError(
            f"a win has 14 tiles with the winning one, a meld being three; this has {size}"
            + (f" and {winning}" if ron else "; to win on a discard, name it as the ron")
        )
    return kept, winning


def _why_not(whole: Hand, winning: str) -> str:
    steps = shanten(whole)
    if steps == -1:
        return "it is complete but has no yaku; dora alone do not make a win"
    if steps == 0:
        return f"it is not complete with {winning}, though a discard would leave it ready"
    return f"it is not complete: it is {plural(steps or 0, 'tile')} from ready"
