"""Replaying a logged riichi hand from one seat, to find what it could see at each discard."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from .....framework.errors import TazlabError
from .....framework.tiles.tile_set import FOUR_PLAYER
from ...hand import Hand, parse
from ...labels import WINDS, without_red
from ...scoring.scorer import Situation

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


def label_of(tile: Any) -> str:
    from jansou.io.tiles import tile_to_136

    label = FOUR_PLAYER.labels[tile_to_136(tile) // 4]
    return f"0{label[1]}" if tile.red else label


class SeatReplay:
    """Follows one hand of a log, as jansou records it, from one seat."""

    def __init__(self, record: Any, seat: int) -> None:
        self._record, self._seat = record, seat
        self._hand = [label_of(tile) for tile in record.hands[seat]]
        self._dora = [label_of(record.initial_dora)]
        self._dora_shown, self._dora_due = 1, 1
        self._seen = Counter[str]()
        """The rivers and the other seats' melds."""
        self._rivers: list[list[str]] = [[] for _ in _SEATS]
        self._melds: list[list[list[str]]] = [[] for _ in _SEATS]
        self._closed_quads: list[str] = []
        self._riichi = [False for _ in _SEATS]
        self._left, self._drawn, self._banned = _LIVE_WALL, None, set[str]()

    def positions(self) -> Iterator[Position]:
        from jansou.io.paifu import Call, Discard, DoraReveal, Draw

        for event in self._record.events:
            if isinstance(event, Draw):
                self._left -= 1
                if event.seat == self._seat:
                    self._drawn = label_of(event.tile)
                    self._hand.append(self._drawn)
            elif isinstance(event, Discard):
                tile = label_of(event.tile)
                if event.seat == self._seat:
                    yield self._position(tile)
                    self._take([tile])
                    self._drawn, self._banned = None, set()
                self._rivers[event.seat].append(tile)
                self._seen[without_red(tile)] += 1
                self._riichi[event.seat] |= event.riichi
                self._dora_shown = self._dora_due
            elif isinstance(event, Call):
                self._call(event.seat, event.meld)
            elif isinstance(event, DoraReveal):
                self._dora.append(label_of(event.indicator))

    def _call(self, seat: int, meld: Any) -> None:
        tiles, melds = [label_of(tile) for tile in meld.tiles], self._melds[seat]
        own = list(tiles)
        if meld.added is not None:
            own = [label_of(meld.added)]
            melds[:] = [
                each for each in melds if {*map(without_red, each)} != {without_red(own[0])}
            ]
        elif meld.called is not None:
            own.remove(claimed := label_of(meld.called))
            if seat == self._seat:
                self._seen[without_red(claimed)] -= 1
                self._banned = _swaps(claimed, own)
        elif seat == self._seat:
            self._closed_quads.append(without_red(own[0]))
        melds.append(tiles)
        if len(tiles) == 4:  # Logs give an open quad's dora early: it is turned after the discard.
            self._dora_due += 1
            self._dora_shown = self._dora_due - (meld.called is not None)
        if seat == self._seat:
            self._take(own)
        else:
            self._seen.update(map(without_red, own))

    def _take(self, tiles: list[str]) -> None:
        for tile in tiles:
            if tile not in self._hand:
                raise TazlabError(f"seat {self._seat} gives up a {tile} that the log does not show")
            self._hand.remove(tile)

    def _position(self, discard: str) -> Position:
        record, seat = self._record, self._seat
        hand = Hand(FOUR_PLAYER, " ".join(self._hand), [parse(m) for m in self._melds[seat]])
        if len(hand) + 3 * len(hand.melds) != 14 or without_red(discard) not in set(hand):
            raise TazlabError(f"seat {seat} cannot discard {discard} from {hand}")
        allowed = set() if self._riichi[seat] else set(hand) - self._banned
        wind = WINDS.index(record.round_wind.name.title())
        situation = Situation(
            round=wind,
            seat=(seat - record.dealer) % 4,
            dora=tuple(map(without_red, self._dora[: self._dora_shown])),
            closed_quads=tuple(self._closed_quads),
        )
        return Position(
            round=f"{WINDS[wind]} {record.dealer + 1}" + f"-{record.honba}" * bool(record.honba),
            hand=hand,
            drawn=self._drawn,
            discard=discard,
            allowed=allowed | {without_red(discard)},
            seen=parse(" ".join([*self._seen.elements(), *situation.dora])),
            draws=max(self._left, 0) // 4,
            situation=situation,
            rivers=tuple(map(tuple, self._rivers)),
            melds=tuple(tuple(str(parse(meld)) for meld in melds) for melds in self._melds),
            riichi=tuple(self._riichi),
        )


def _swaps(claimed: str, own: list[str]) -> set[str]:
    """What may not be discarded just after a call: any tile that would have made the same meld."""
    one, two = sorted(FOUR_PLAYER.kind(tile) for tile in own[:2])
    ends = [kind for kind in (one - 1, two + 1) if two == one + 1 and kind // 9 == one // 9]
    return {without_red(claimed), *(FOUR_PLAYER.labels[kind] for kind in ends)}
