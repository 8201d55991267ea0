"""Reading riichi logs in mjai: JSON events, one a line or gathered in arrays."""

import re
from collections.abc import Iterator
from typing import Any

from .....framework.errors import TazlabError, quoted
from .....framework.tiles.tile_names import HONOURS, RED_FIVES
from ...labels import KIND_OF
from . import logged_hand as log
from .logged_hand import HIDDEN, Action, LoggedHand, NotFourPlayers, Unreadable

Event = dict[str, Any]

_MOST_BAD_LINES = 100
_LABELS = {label: label for label in KIND_OF} | dict(zip("ESWNPFC", HONOURS, strict=True))
_LABELS |= {f"{five}r": red for red, five in RED_FIVES.items()}
_ACTIONS = {
    "tsumo": log.DRAW,
    "dahai": log.DISCARD,
    "reach": log.RIICHI,
    **dict.fromkeys(("chi", "pon", "daiminkan"), log.CALL),
    "ankan": log.CLOSED_QUAD,
    "kakan": log.ADDED_QUAD,
}
_ROLES = {
    "start_kyoku": log.START,
    **dict.fromkeys(_ACTIONS, log.MOVE),
    "dora": log.OTHER,
    **dict.fromkeys(("hora", "ryukyoku", "end_kyoku", "end_game"), log.END),
}
_WITH_TILES = {"pai", "consumed", "tehais", "dora_marker"}
_NEXT_EVENT = re.compile(r"[^\s,\[\]\ufeff\x1a]")


def read_mjai(text: str) -> Iterator[LoggedHand | Unreadable]:
    return log.by_hand(_entries(text), _hand)


def _entries(text: str) -> Iterator[tuple[int, Event] | Unreadable]:
    place = bad_lines = 0
    while found := _NEXT_EVENT.search(text, place):
        try:
            event, place = log.json_at(text, found.start())
            kind = event["type"]
            role = _ROLES.get(kind)
        except (ValueError, RecursionError, LookupError, TypeError):
            if (place := text.find("\n", found.start())) < 0 and not text.endswith(("}", "]")):
                return  # The log is cut short within its last event.
            place = place if place >= 0 else text.find("}", found.start()) + 1 or len(text)
        else:
            if kind in ("kita", "nukidora"):
                raise NotFourPlayers
            if role is not None:
                yield role, event
            if role is not None or _WITH_TILES.isdisjoint(event):
                continue
        line = text.count("\n", 0, found.start()) + 1
        if (bad_lines := bad_lines + 1) > _MOST_BAD_LINES:
            raise TazlabError(f"by line {line}, more than {_MOST_BAD_LINES} lines are no event")
        yield Unreadable(f"line {line} is no event that mjai knows")


def _hand(events: list[Event]) -> LoggedHand:
    start, *later = events
    dealt = [[_LABELS.get(tile, HIDDEN) for tile in tiles] for tiles in start["tehais"]]
    # Some programs fill a fourth seat with hidden tiles.
    if len(dealt) == 3 or dealt[3:] == [[]] or start.get("scores") == [35_000, 35_000, 35_000, 0]:
        raise NotFourPlayers
    return LoggedHand(
        round_wind={"E": 0, "S": 1, "W": 2, "N": 3}[start["bakaze"]],
        dealer=_seat(start["oya"] if "oya" in start else start["kyoku"] - 1),
        repeats=int(start.get("honba") or 0),
        dealt=dealt,
        indicators=[_LABELS[e["dora_marker"]] for e in events if e is start or e["type"] == "dora"],
        actions=[_action(event) for event in later if event["type"] in _ACTIONS],
    )


def _action(event: Event) -> Action:
    what, seat = _ACTIONS[event["type"]], _seat(event["actor"])
    if what == log.DRAW:
        return Action(what, seat, _LABELS.get(event.get("pai", HIDDEN), HIDDEN))
    tile = HIDDEN if what in (log.RIICHI, log.CLOSED_QUAD) else _LABELS[event["pai"]]
    using = event["consumed"] if what in (log.CALL, log.CLOSED_QUAD) else ()
    return Action(what, seat, tile, tuple(_LABELS[each] for each in using))


def _seat(seat: Any) -> int:
    if str(seat).removesuffix(".0") not in ("0", "1", "2", "3"):  # pandas writes 1 as 1.0.
        raise ValueError(f"{quoted(seat)} is no seat at the table")
    return int(float(seat))
