"""One full riichi match on riichienv's engine, with walls from tazlab's own seeded streams."""

import json
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from ....framework.errors import TazlabError, quoted
from ....framework.io.files import PathLike, write_whole
from ....framework.rng.seeds import DEAL_STREAM, PLAYER_STREAM
from ....framework.rng.streams import luck, new_stream, shuffled_rows
from ....framework.tiles.tile_numbers import LABEL_OF_ID
from ..labels import in_order
from ..practice.closed_game.turns import SEATS
from ..scoring.scorer import engine
from .view import CALLS, Event, Move, View

LENGTHS = {"east": "4p-red-east", "south": "4p-red-half"}
MAX_MATCHES = 2**40
START_SCORE = 25_000
_HANDS_A_MATCH = 1024  # Wall h of match m is trial 1024 m + h of the stream of deals.
_DEAD_WALL = 14
_ACTIONS = {
    **{name.upper(): name for name in ("discard", "riichi", "tsumo", "ron", "pass", "chi", "pon")},
    "DAIMINKAN": "kan",
    "ANKAN": "closed kan",
    "KAKAN": "added kan",
    "KYUSHU_KYUHAI": "abort",
}


class Win(NamedTuple):
    yaku: list[str]
    han: int
    fu: int


class Ending(NamedTuple):
    """A finished hand, laid open."""

    events: list[Event]
    hands: list[list[str]]
    melds: tuple[tuple[Move, ...], ...]
    rivers: tuple[tuple[str, ...], ...]
    wins: dict[int, Win]


def checked_length(length: str) -> str:
    if not isinstance(length, str) or length not in LENGTHS:
        raise TazlabError(f"a match's length is east or south, not {quoted(length)}")
    return length


class FullMatch:
    """Plays Tenhou's rules. `views` has the seats that must choose, and is empty at the end."""

    def __init__(self, seed: int, number: int, length: str, names: Sequence[str]) -> None:
        self._seed, self._number, self.names = seed, number, list(names)
        self._engine = engine().RiichiEnv(LENGTHS[checked_length(length)], seed=0)
        self._streams = [new_stream(seed, PLAYER_STREAM, SEATS * number + s) for s in range(SEATS)]
        self.finished_hands: list[list[Event]] = []
        self.views: dict[int, View] = {}
        self._actions: dict[int, list[Any]] = {}
        self._deal(oya=0, round_wind=0, scores=[START_SCORE] * SEATS, honba=0, kyotaku=0)

    @property
    def scores(self) -> list[int]:
        return self._engine.scores()

    @property
    def places(self) -> list[int]:
        """From 1. Of equal scores, the earlier seat comes first."""
        return list(self._engine.ranks())

    def play(self, choices: dict[int, int]) -> bool:
        """Make the move with each waiting seat's number. True if that ends a hand."""
        actions = {seat: self._actions[seat][choices[seat]] for seat in self.views}
        self._steps.append(actions)
        observations = self._engine.step(actions)
        news = {seat: seen.new_events() for seat, seen in observations.items()}
        if news and not any('"end_kyoku"' in line for lines in news.values() for line in lines):
            self._observe(observations, news)
            return False
        self._end_hand()
        return True

    def log(self) -> list[Event]:
        """The finished hands in mjai."""
        events = [event for hand in self.finished_hands for event in hand]
        end = [] if self.views else [{"type": "end_game", "scores": self.scores}]
        return [{"type": "start_game", "names": self.names}, *events, *end]

    def write_log(self, path: PathLike) -> None:
        write_whole(path, "".join(f"{json.dumps(event)}\n" for event in self.log()))

    def last_ending(self) -> Ending:
        """The engine clears its table for the next hand, so the last is played again by itself."""
        setup, steps = self._last_hand
        again = engine().RiichiEnv("4p-red-single", seed=0)
        again.reset(**setup)
        for actions in steps:
            again.step(actions)
        wins = {
            seat: Win([yaku.name_en for yaku in win.yaku_list()], win.han, win.fu)
            for seat, win in again.win_results.items()
        }
        hands = [in_order(_labels(hand)) for hand in again.hands]
        rivers = tuple(map(_labels, again.discards))
        return Ending(self.finished_hands[-1], hands, _melds(again.melds), rivers, wins)

    def _deal(self, **standing: Any) -> None:
        trial = _HANDS_A_MATCH * self._number + len(self.finished_hands)
        ids = np.arange(len(LABEL_OF_ID), dtype=np.uint8)
        wall = shuffled_rows(new_stream(self._seed, DEAL_STREAM), ids, 1, trial)[0]
        self._setup, self._steps = {**standing, "wall": wall.tolist()}, []
        self._events: list[list[Event]] = [[] for _ in range(SEATS)]
        observations = self._engine.reset(**self._setup)
        self._observe(observations, {s: seen.new_events() for s, seen in observations.items()})

    def _end_hand(self) -> None:
        log, self._last_hand = self._engine.mjai_log, (self._setup, self._steps)
        kinds = [event["type"] for event in log]
        end = kinds.index("end_kyoku") + 1
        self.finished_hands.append(log[kinds.index("start_kyoku") : end])
        if self._engine.done():
            self.views = {}
            return
        # The engine has worked out the next hand's standing, but dealt it from its own generator.
        start = log[kinds.index("start_kyoku", end)]
        kept = {key: start[key] for key in ("oya", "scores", "honba", "kyotaku")}
        self._deal(round_wind="ESWN".index(start["bakaze"]), **kept)

    def _observe(self, observations: dict[int, Any], news: dict[int, list[str]]) -> None:
        self.views, tiles_left = {}, len(self._engine.wall) - _DEAD_WALL
        for seat, seen in observations.items():
            self._events[seat] += [json.loads(line) for line in news[seat] if "_game" not in line]
            offered = {_move(action): action for action in seen.legal_actions()}
            drawn = None if seen.drawn_tile is None else LABEL_OF_ID[seen.drawn_tile]
            self._actions[seat] = list(offered.values())
            self.views[seat] = View(
                moves=tuple(offered),
                luck=int(luck(self._streams[seat])),
                seat=seat,
                dealer=seen.oya,
                round_wind=seen.round_wind,
                hand=_labels(seen.hand),
                drawn=drawn if len(seen.hand) % 3 == 2 else None,
                melds=_melds(seen.melds),
                rivers=tuple(map(_labels, seen.discards)),
                riichi=tuple(seen.riichi_declared),
                scores=tuple(seen.scores),
                dora_indicators=_labels(seen.dora_indicators),
                tiles_left=tiles_left,
                events=tuple(self._events[seat]),
            )


def _labels(tiles: Sequence[int]) -> tuple[str, ...]:
    return tuple([LABEL_OF_ID[tile] for tile in tiles])


@cache
def _action_name(kind: str) -> str:
    return _ACTIONS[kind.rpartition(".")[2].upper()]


def _move(action: Any) -> Move:
    name = _action_name(str(action.action_type))
    tile = None if name in ("closed kan", "riichi", "pass", "abort") else LABEL_OF_ID[action.tile]
    return Move(name, tile, _labels(sorted(action.consume_tiles)))


def _melds(by_seat: Sequence[Sequence[Any]]) -> tuple[tuple[Move, ...], ...]:
    return tuple(tuple(map(_meld, melds)) for melds in by_seat)


def _meld(meld: Any) -> Move:
    """The tile that was claimed stands apart, since it is also in a river."""
    name, own = _action_name(str(meld.meld_type)), list(meld.tiles)
    if name not in (*CALLS, "added kan"):
        return Move(name, None, _labels(own))
    own.remove(meld.called_tile)
    return Move(name, LABEL_OF_ID[meld.called_tile], _labels(own))
