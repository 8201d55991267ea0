"""Logs of closed mahjong games, as JSON lines. Reading replays each, and refuses a broken rule."""

import contextlib
import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from .....framework.errors import TazlabError, quoted
from .....framework.io.files import MEGABYTE, PathLike, read_text, write_whole
from .....framework.tiles.taz import Taz
from .....framework.tiles.tile_set import FOUR_PLAYER
from .game import Event, Game

FORMAT, VERSION = "tazlab-mahjong-game", 1
MAX_GAMES = 10_000
_MAX_BYTES = 96 * MEGABYTE  # The longest games take under 9 kB each.
_MOST_LINES, _LONGEST_LINE = 200, 100_000
_ENDINGS = ("tsumo", "ron", "exhaustive_draw", "unfinished")

_Line = tuple[int, Event]


def write_games(path: PathLike, games: Game | Iterable[Game]) -> None:
    """Write games as JSON lines: for each, a header and then its events."""
    lines = []
    for number, game in enumerate([games] if isinstance(games, Game) else games):
        if number == MAX_GAMES:
            raise TazlabError(f"a log holds at most {MAX_GAMES:,} games")
        header = {"event": "game", "format": FORMAT, "version": VERSION, "origin": game.origin}
        header |= {"players": game.players, "wall": " ".join(game.wall)}
        lines += [json.dumps(event) + "\n" for event in (header, *game.events())]
    write_whole(path, "".join(lines))


def read_games(path: PathLike) -> list[Game]:
    """Every game of a log, checked move by move."""
    try:
        games = [_replayed(lines) for lines in _lines_by_game(read_text(path, _MAX_BYTES))]
    except _LineError as error:
        raise TazlabError(f"{path}, line {error.args[0]}: {error.args[1]}") from None
    if not games:
        raise TazlabError(f"{path} holds no games")
    return games


def _lines_by_game(content: str) -> Iterator[list[_Line]]:
    """One game at a time, so that a wrong log is refused at its first fault."""
    lines, games, number, place = list[_Line](), 0, 1, 0
    # Logs may be joined end to end, each with its byte order mark.
    for found in re.finditer(r"[^\s\ufeff\x1a].*", content):
        number, place = number + content.count("\n", place, found.start()), found.end()
        event = _parsed(number, found[0].strip().strip("\ufeff\x1a"))
        games += event["event"] == "game"
        if games > MAX_GAMES:
            raise _LineError(number, f"a log holds at most {MAX_GAMES:,} games")
        if lines and (event["event"] == "game" or len(lines) > _MOST_LINES):
            yield lines
            lines = []
        lines.append((number, event))
    if lines:
        yield lines


class _LineError(Exception):
    """A line's number, and what is wrong there."""


def _parsed(number: int, text: str) -> Event:
    try:
        event = json.loads(text[:_LONGEST_LINE])
    except (ValueError, RecursionError):
        event = None
    if not isinstance(event, dict) or "event" not in event:
        raise _LineError(number, f"a log has one JSON event on each line, not {quoted(text)}")
    return event


def _replayed(lines: list[_Line]) -> Game:
    (number, header), *logged = lines
    try:
        game = _started(header)
        for number, event in logged:  # noqa: B007 (the error needs it)
            _apply(game, event)
        if lines[-1][1]["event"] not in _ENDINGS:
            raise TazlabError("the game breaks off here, without an ending")
    except TazlabError as error:
        raise _LineError(number, error) from None
    events = game.events()
    for (number, event), expected in zip(logged, events, strict=False):
        if not all(_agrees(key, event.get(key), value) for key, value in expected.items()):
            raise _LineError(number, f"the wall and the moves so far give {json.dumps(expected)}")
    if len(logged) > len(events):
        raise _LineError(logged[len(events)][0], "this follows the end of its game")
    return game


def _agrees(key: str, logged: object, expected: Any) -> bool:
    if logged != expected and key in ("tile", "hand") and isinstance(logged, str):
        with contextlib.suppress(TazlabError):
            return Taz(FOUR_PLAYER, logged) == Taz(FOUR_PLAYER, expected)
    return logged == expected


def _started(header: Event) -> Game:
    if header["event"] != "game" or header.get("format") != FORMAT:
        raise TazlabError(f"a game must begin with a header of format {FORMAT}")
    if (version := _field(header, "version", int)) != VERSION:
        raise TazlabError(f"the log has version {version}; this tazlab reads version {VERSION}")
    players = [str(player) for player in _field(header, "players", list)]
    given = _field(header, "origin", dict) if "origin" in header else {}
    origin = {key: _field(given, key, int) for key in ("seed", "game", "wall") if key in given}
    return Game(_field(header, "wall", str), players, origin)


def _apply(game: Game, event: Event) -> None:
    kind = event["event"]
    if kind in ("draw", "exhaustive_draw", "ron"):
        # Whoever could have called ron and did not, passed.
        while game.offered and not (kind == "ron" and game.seat == event.get("seat")):
            game.decline()
    if kind == "ron" and not game.offered:
        raise TazlabError("this ron is not legal: the tile does not win, or the seat is furiten")
    if kind == "discard":
        game.discard(_field(event, "tile", str), _field(event, "riichi", bool))
    elif kind == "tsumo":
        game.tsumo()
    elif kind == "ron":
        game.ron()


def _field(event: Event, key: str, kind: type) -> Any:
    if not isinstance(event.get(key), kind):
        names = {str: "text", int: "a whole number", bool: "true or false", list: "a list"}
        found = quoted(json.dumps(event.get(key)))
        raise TazlabError(f"{key} must be {names.get(kind, 'an object')}, not {found}")
    return event[key]
