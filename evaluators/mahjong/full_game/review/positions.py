"""Replaying a logged riichi hand from one seat, to find what it could see at each discard."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from .....framework.errors import TazlabError
from .....framework.tiles.taz import counts_of
from .....framework.tiles.tile_set import FOUR_PLAYER
from ...hand import Hand, parse
from ...labels import WINDS, mpsz, without_red
from ...scoring.scorer import Situation
from . import logged_hand as log
from .logged_hand import HIDDEN, Action, LoggedHand

_LIVE_WALL = 70
_SEATS = range(4)


class Position(NamedTuple):
    """Rivers, melds and riichi have an item for each seat."""

    round: str
    hand: Hand
    drawn: str | None
    discard: str
    allowed: set[str]
    """The kinds that the rules let go."""
    seen: Hand
    draws: int
    situation: Situation
    rivers: tuple[tuple[str, ...], ...]
    melds: tuple[tuple[str, ...], ...]
    riichi: tuple[bool, ...]


class SeatReplay:
    """Follows one logged hand from one seat. No other seat's concealed tile is ever read."""

    def __init__(self, logged: LoggedHand, seat: int) -> None:
        self._logged, self._seat = logged, seat
        self._hand = list(logged.dealt[seat]) if seat < len(logged.dealt) else []
        self._quads, self._dora_shown = 0, 1
        self._seen = Counter[str]()
        """The rivers and the other seats' melds."""
        self._rivers: list[list[str]] = [[] for _ in _SEATS]
        self._melds: list[list[list[str]]] = [[] for _ in _SEATS]
        self._closed_quads: list[str] = []
        self._riichi = [False for _ in _SEATS]
        self._left, self._drawn, self._banned = _LIVE_WALL, None, set[str]()

    def positions(self) -> Iterator[Position]:
        last = Action(log.DISCARD, (self._logged.dealer - 1) % 4)
        for action in self._logged.actions:
            what, seat, tile, _ = action
            if not _may_follow(last, action) or (what == log.DRAW and not self._left):
                raise TazlabError(f"seat {seat} moves out of turn, so some move is missing")
            if what == log.DRAW:
                self._left -= 1
                if seat == self._seat:
                    self._drawn = tile
                    self._hand.append(tile)
            elif what == log.DISCARD:
                if seat == self._seat:
                    yield self._position(tile)
                    self._take([tile])
                    self._drawn, self._banned = None, set()
                self._rivers[seat].append(tile)
                self._seen[tile] += 1
                self._riichi[seat] |= last.what == log.RIICHI
                self._dora_shown = self._quads + 1
            elif what != log.RIICHI:
                self._meld(action)
            last = action

    def _meld(self, action: Action) -> None:
        what, seat, tile, using = action
        melds = self._melds[seat]
        own, tiles = using, [*using] if what == log.CLOSED_QUAD else [tile, *using]
        if what == log.ADDED_QUAD:
            triplets = [meld for meld in melds if {*map(without_red, meld)} == {without_red(tile)}]
            melds[:] = [meld for meld in melds if meld not in triplets]
            own, tiles = [tile], [tile, *chain(*triplets)]
        if len(tiles) not in ((3, 4) if what == log.CALL else (4,)) or len(melds) == 4:
            raise TazlabError(f"seat {seat} cannot make the meld {mpsz(tiles[:5])}")
        melds.append(tiles)
        if len(tiles) == 4:  # An open quad's indicator is turned only after the discard.
            self._quads += 1
            self._dora_shown = self._quads + (what == log.CLOSED_QUAD)
        if seat != self._seat:
            self._seen.update(own)
            return
        self._take(own)
        if what == log.CALL:
            self._seen[tile] -= 1
            self._banned = _swaps(tile, using) if len(tiles) == 3 else set()
        elif what == log.CLOSED_QUAD:
            self._closed_quads.append(without_red(own[0]))

    def _take(self, tiles: Iterable[str]) -> None:
        for tile in tiles:
            if tile not in self._hand:
                raise TazlabError(f"seat {self._seat} gives up a {tile} that the log does not show")
            self._hand.remove(tile)

    def _position(self, discard: str) -> Position:
        logged, seat = self._logged, self._seat
        if HIDDEN in self._hand:
            raise TazlabError(f"the log does not show the tiles of seat {seat}")
        melds = tuple(tuple(map(mpsz, made)) for made in self._melds)
        hand = parse(mpsz(self._hand) + "".join(f"[{meld}]" for meld in melds[seat]))
        if len(hand) + 3 * len(hand.melds) != 14 or discard not in self._hand:
            raise TazlabError(f"seat {seat} cannot discard {discard} from {hand}")
        dora = tuple(logged.indicators[: self._dora_shown])
        seen = parse(mpsz([*self._seen.elements(), *dora]))
        counts_of(FOUR_PLAYER, hand.counts + hand.melded() + seen.counts)  # Refuses a fifth copy.
        allowed = set() if self._riichi[seat] else set(hand) - self._banned
        repeats = f"-{logged.repeats}" if logged.repeats else ""
        return Position(
            round=f"{WINDS[logged.round_wind]} {logged.dealer + 1}{repeats}",
            hand=hand,
            drawn=self._drawn,
            discard=discard,
            allowed=allowed | {without_red(discard)},
            seen=seen,
            draws=self._left // 4,
            situation=Situation(
                round=logged.round_wind,
                seat=(seat - logged.dealer) % 4,
                dora=dora,
                closed_quads=tuple(self._closed_quads),
                open_simples=logged.open_simples,
                has_reds=logged.has_reds,
            ),
            rivers=tuple(map(tuple, self._rivers)),
            melds=melds,
            riichi=tuple(self._riichi),
        )


def _may_follow(last: Action, action: Action) -> bool:
    if last.what == log.DISCARD:
        if action.what == log.CALL:
            return action.seat in _SEATS and action.seat != last.seat and action.tile == last.tile
        return action.what == log.DRAW and action.seat == (last.seat + 1) % 4
    made_quad = last.what == log.ADDED_QUAD or len(last.using) > 2
    allowed = [log.DISCARD]
    if last.what == log.DRAW:
        allowed += log.RIICHI, log.CLOSED_QUAD, log.ADDED_QUAD
    return action.seat == last.seat and action.what in ([log.DRAW] if made_quad else allowed)


def _swaps(claimed: str, own: Iterable[str]) -> set[str]:
    """What may not be discarded just after a call: any tile that would have made the same meld."""
    one, two = sorted(FOUR_PLAYER.kind(tile) for tile in own)
    ends = [kind for kind in (one - 1, two + 1) if two == one + 1 and kind // 9 == one // 9]
    return {without_red(claimed), *(FOUR_PLAYER.labels[kind] for kind in ends)}
