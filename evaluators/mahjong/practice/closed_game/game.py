"""One hand of the closed mahjong game (four players, no calls), with every move checked."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from .....framework.errors import TazlabError
from .....framework.tiles.taz import Counts
from .....framework.tiles.tile_names import LABELS
from .....framework.tiles.tile_set import FOUR_PLAYER
from ...engine.lookup import acceptance_of
from ...labels import KIND_OF, mpsz, tile_to_discard
from . import turns
from .turns import DEALT, DISCARDING, EXHAUSTED, HAND, OFFERED, RON, SEATS, TSUMO

_ENDINGS = {TSUMO: "tsumo", RON: "ron", EXHAUSTED: "exhaustive_draw"}

Event = dict[str, Any]


class Result(NamedTuple):
    ending: str
    """`tsumo`, `ron` or `exhaustive_draw`."""
    winner: int | None
    dealt_in: int | None
    ready: tuple[int, ...]


class Game:
    """A game from a wall of 136 tiles. It waits for `seat` to move; a refused move changes nothing.

    It sees every hand, so it is a referee's view and not a player's.
    """

    def __init__(
        self,
        wall: str | Sequence[str],
        players: Sequence[str] = ("unnamed",) * SEATS,
        origin: dict[str, int] | None = None,
    ) -> None:
        if isinstance(wall, str):
            kinds = FOUR_PLAYER.read_kinds(wall)
        else:
            kinds = [FOUR_PLAYER.kind(tile) for tile in wall]
        for kind in range(turns.KINDS):
            if (count := kinds.count(kind)) != turns.COPIES:
                raise TazlabError(
                    f"the wall has {count} of {LABELS[kind]}; it needs {turns.COPIES}"
                )
        if len(players) != SEATS:
            raise TazlabError(f"a game has {SEATS} players, not {len(players)}")
        self.wall = tuple(LABELS[kind] for kind in kinds)
        self.players, self.origin = tuple(players), origin or {}
        self._records, self._tables = turns.new_records(), turns.shanten_tables()
        self._now = self._records[0]
        self._now["wall"] = kinds
        turns.deal(self._records)
        self._now["waits"] = [self._waits_of(hand) for hand in self._now["hands"]]
        turns.draw(self._records)

    @property
    def seat(self) -> int:
        """Who moves next, from 0 for East."""
        return int(self._now["seat"])

    @property
    def turn(self) -> int:
        """The number of discards so far."""
        return int(self._now["turn"])

    @property
    def drawn(self) -> str | None:
        """The tile that `seat` has just drawn."""
        return self.wall[DEALT + self.turn] if self._now["phase"] in (DISCARDING, TSUMO) else None

    @property
    def offered(self) -> str | None:
        """The discard on which `seat` must now call ron, or decline."""
        return self._discard_at(self.turn - 1) if self._now["phase"] == OFFERED else None

    @property
    def complete(self) -> bool:
        """Whether the drawn tile wins."""
        return self.drawn in self.waits(self.seat)

    @property
    def tiles_left(self) -> int:
        return turns.TURNS - self.turn - (self.drawn is not None)

    @property
    def result(self) -> Result | None:
        phase = int(self._now["phase"])
        if phase not in _ENDINGS:
            return None
        winner = None if phase == EXHAUSTED else self.seat
        dealt_in = (self.turn - 1) % SEATS if phase == RON else None
        ready = tuple(np.flatnonzero(self._now["waits"]).tolist())
        return Result(_ENDINGS[phase], winner, dealt_in, ready)

    def kept(self, seat: int) -> list[str]:
        """A seat's 13 tiles, without the one that it has just drawn."""
        tiles = self._held(seat)
        if seat == self.seat and self.drawn:
            tiles.remove(self.drawn)
        return tiles

    def river(self, seat: int) -> list[str]:
        return [self._discard_at(turn) for turn in range(seat, self.turn, SEATS)]

    def riichi_at(self, seat: int) -> int | None:
        """The place in its river of the tile with which a seat declared riichi."""
        turn = int(self._now["riichi_turn"][seat])
        return None if turn == turns.NEVER else turn // SEATS

    def waits(self, seat: int) -> list[str]:
        return _labels_of_bits(self._now["waits"][seat])

    def furiten(self, seat: int) -> str | None:
        """Why a seat may not call ron, if it is furiten."""
        if own := _labels_of_bits(self._now["waits"][seat] & self._now["discarded"][seat]):
            return f"{mpsz(own)} is in your own river"
        return "you let a winning tile go by" if self._now["passed"][seat] else None

    def riichi_discards(self) -> list[str]:
        """The discards with which `seat` can declare riichi. If there is none, this says why."""
        self._expect(DISCARDING)
        if self.riichi_at(self.seat) is not None:
            raise TazlabError("you are already in riichi")
        if self.turn > turns.LAST_RIICHI_TURN:
            raise TazlabError(f"riichi needs {SEATS} tiles left in the wall, not {self.tiles_left}")
        kinds = np.flatnonzero(self._now["hands"][self.seat]).tolist()
        ready = [kind for kind in kinds if self._waits_after(kind)]
        if not ready:
            raise TazlabError("riichi needs a ready hand, and no discard makes this one ready")
        return [LABELS[kind] for kind in ready]

    def discard(self, tile: str, riichi: bool = False) -> None:
        self._expect(DISCARDING)
        ready = self.riichi_discards() if riichi else []
        kind = KIND_OF.get(str(tile))  # A log's plain labels need no parsing.
        if kind is None or not self._now["hands"][self.seat, kind]:
            kind = KIND_OF[tile_to_discard(tile, self._held(self.seat))]
        if riichi and LABELS[kind] not in ready:
            raise TazlabError(f"discarding {LABELS[kind]} is not ready; riichi takes {mpsz(ready)}")
        if self.riichi_at(self.seat) is not None and LABELS[kind] != self.drawn:
            raise TazlabError(f"in riichi you must discard the tile that you drew, {self.drawn}")
        turns.discard(self._records, kind, bool(riichi), self._waits_after(kind))

    def tsumo(self) -> None:
        self._expect(DISCARDING)
        if not self.complete:
            raise TazlabError(self._why_no_win() or f"{self.drawn} does not complete your hand")
        self._now["phase"] = TSUMO

    def ron(self) -> None:
        if self._now["phase"] == DISCARDING:
            raise TazlabError(self._why_no_win() or "there is no discard for you to win on")
        self._expect(OFFERED)
        self._now["phase"] = RON

    def decline(self) -> None:
        """Let the offered discard go by."""
        self._expect(OFFERED)
        turns.offer_onward(self._records)

    def events(self) -> list[Event]:
        """Everything that has happened, as in a log. The last event says how the game stands."""
        events: list[Event] = [
            {"event": "deal", "seat": seat, "hand": mpsz(self.wall[HAND * seat :][:HAND])}
            for seat in range(SEATS)
        ]
        riichi_turns = self._now["riichi_turn"].tolist()
        for turn in range(self.turn + (self.drawn is not None)):
            seat = turn % SEATS
            events.append({"event": "draw", "seat": seat, "tile": self.wall[DEALT + turn]})
            if turn < self.turn:
                tile, riichi = self._discard_at(turn), turn in riichi_turns
                events.append({"event": "discard", "seat": seat, "tile": tile, "riichi": riichi})
        return [*events, self._ending()]

    def after(self, turns: int) -> "Game":
        """A new game that stands as this one did after some discards."""
        game = Game(self.wall, self.players, self.origin)
        for turn in range(min(turns, self.turn)):
            while game.offered:
                game.decline()
            game.discard(self._discard_at(turn), turn in self._now["riichi_turn"])
        return game

    def _ending(self) -> Event:
        result = self.result
        if result is None:
            return {"event": "unfinished"}
        if result.winner is None:
            return {"event": result.ending, "ready": list(result.ready)}
        tile = self.drawn or self._discard_at(self.turn - 1)
        source = {} if result.dealt_in is None else {"from": result.dealt_in}
        hand = mpsz([*self.kept(self.seat), tile])
        return {"event": result.ending, "seat": self.seat, **source, "tile": tile, "hand": hand}

    def _held(self, seat: int) -> list[str]:
        counts = self._now["hands"][seat].tolist()
        return [LABELS[kind] for kind, count in enumerate(counts) for _ in range(count)]

    def _waits_of(self, hand: Counts) -> int:
        shanten, accepted = acceptance_of(self._tables, hand)
        return accepted if shanten == 0 else 0

    def _waits_after(self, kind: int) -> int:
        hand = self._now["hands"][self.seat].copy()
        hand[kind] -= 1
        return self._waits_of(hand)

    def _discard_at(self, turn: int) -> str:
        return LABELS[self._now["discards"][turn]]

    def _why_no_win(self) -> str | None:
        if not self.waits(self.seat):
            return "a win needs a ready hand, and yours was not ready before this draw"
        furiten = self.furiten(self.seat)
        return furiten and f"you are furiten, since {furiten}, and can win only by your own draw"

    def _expect(self, phase: int) -> None:
        if self.result:
            raise TazlabError("the hand is over")
        if self._now["phase"] != phase:
            raise TazlabError(
                f"first call ron on {self.offered}, or pass"
                if self.offered
                else "there is nothing to pass; it is your turn to discard"
            )


def _labels_of_bits(bits: int) -> list[str]:
    bits = int(bits)
    return [label for kind, label in enumerate(LABELS) if bits >> kind & 1]


def finished_game(
    records: turns.GameRecords, players: Sequence[str], origin: dict[str, int]
) -> Game:
    """The game that a kernel has played on the first of `records`."""
    game = Game([LABELS[kind] for kind in records[0]["wall"]], players, origin)
    game._records[0] = records[0]
    return game
