"""One hand of a riichi log, in any format: only what a review needs, with tiles as labels."""

import json
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, TypeVar

from .....framework.errors import TazlabError

MAX_HANDS = 200
MOST_ENTRIES = 1000  # In one hand, which has at most about 200.
LONGEST_VALUE = 20_000  # Characters of JSON, for an event or a hand.
HIDDEN = "?"
DRAW, DISCARD, RIICHI, CALL, CLOSED_QUAD, ADDED_QUAD = range(6)
"""What a seat does. `RIICHI` comes just before the discard that declares it."""
START, MOVE, END, OTHER = range(4)
"""The roles of a log's entries. An `OTHER` belongs to the hand under way, if there is one."""

_DECODER = json.JSONDecoder()

Entry = TypeVar("Entry")


class Action(NamedTuple):
    what: int
    seat: int
    tile: str = HIDDEN
    """The tile that is drawn, discarded, claimed or added."""
    using: tuple[str, ...] = ()
    """The tiles from the seat's hand that join a claimed one, or make a closed quad."""


class LoggedHand(NamedTuple):
    round_wind: int
    dealer: int
    repeats: int
    dealt: list[list[str]]
    indicators: list[str]
    """Of dora, in order. Formats differ on when they list those of quads."""
    actions: list[Action]
    open_simples: bool = True
    has_reds: bool = True
    is_cut_short: bool = False


class Unreadable(NamedTuple):
    """What stands for a hand that cannot be read, or for damage between hands."""

    cause: str
    is_hand: bool = True


class NotFourPlayers(Exception):
    pass


def by_hand(
    entries: Iterable[tuple[int, Entry] | Unreadable], read: Callable[[list[Entry]], LoggedHand]
) -> Iterator[LoggedHand | Unreadable]:
    """Cut a log's entries, each with its role, into hands. Damage costs only the hand it is in."""
    hand: list[Entry] = []
    fault = None
    for entry in entries:
        if isinstance(entry, Unreadable):
            if hand:
                fault = fault or entry
            else:
                yield entry._replace(is_hand=False)
            continue
        role, content = entry
        if hand and role in (START, END):
            yield fault or attempt(read, hand, is_cut_short=role == START)
            hand, fault = [], None
        if role == MOVE and not hand:
            fault = Unreadable("its start is missing")
        if role in (START, MOVE) or (role == OTHER and hand):
            hand.append(content)
        if len(hand) > MOST_ENTRIES:
            raise TazlabError(f"a hand has more than the limit of {MOST_ENTRIES:,} moves")
    if hand:
        yield fault or attempt(read, hand, is_cut_short=True)


def json_at(text: str, start: int) -> tuple[Any, int]:
    """The JSON value that starts at a place, and where it ends. One too long is a ValueError."""
    value, length = _DECODER.raw_decode(text[start : start + LONGEST_VALUE])
    return value, start + length


def attempt(
    read: Callable[[Entry], LoggedHand], content: Entry, is_cut_short: bool = False
) -> LoggedHand | Unreadable:
    try:
        return read(content)._replace(is_cut_short=is_cut_short)
    except NotFourPlayers:
        raise
    except KeyError as error:
        return Unreadable(f"{error} is missing or unknown")
    except Exception as error:  # jansou trusts its input, so any error can mean a bad hand.
        return Unreadable(str(error) or type(error).__name__)
