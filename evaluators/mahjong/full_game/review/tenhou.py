"""Reading riichi logs in Tenhou's XML and in tenhou.net/6's JSON, through the library jansou.

jansou gets one hand at a time, with blank scores and no result, so that a field which a review
does not need cannot fail, and a damaged hand costs no other.
"""

import json
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from .....framework.errors import import_extra
from .....framework.tiles.tile_names import LABELS
from . import logged_hand as log
from .logged_hand import HIDDEN, Action, LoggedHand, NotFourPlayers, Unreadable

HANDS_OF_A_GAME = re.compile(r'"log"\s*:\s*\[')
_END_OF_HANDS = re.compile(r"[\s,]*+\]")
_RULES = re.compile(r'"disp"\s*:\s*("[^"\n]*")')
_REDS = re.compile(r'"aka(?:51)?"\s*:\s*(\d)')
_WITHOUT_OPEN_SIMPLES = re.compile("四?[般上特鳳][東南][赤速]*")  # It lacks 喰.
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_TAG = re.compile(r"<(\w++)([^<>]*+)>")
_MOVE_TAG = re.compile(r"[TUVWDEFG]\d+|N|REACH")
_NO_REDS, _NO_OPEN_SIMPLES, _THREE_PLAYERS = 2, 4, 16  # The bits of a game's type.
_ROLES = {"INIT": log.START, "DORA": log.OTHER, "AGARI": log.END, "RYUUKYOKU": log.END}

Tag = tuple[str, str, int]
"""Its name, its attributes, and the type of its game."""


def read_xml(text: str) -> Iterator[LoggedHand | Unreadable]:
    import_extra("jansou", "riichi")
    return log.by_hand(_tags(text), _xml_hand)


def _tags(text: str) -> Iterator[tuple[int, Tag]]:
    game_type = 0
    for tag in _TAG.finditer(_COMMENT.sub("", text)):
        name, attributes = tag[1], tag[2].rstrip("/ ")
        if name == "GO" and (named := re.search(r"""type\s*=\s*["'](\d{1,9})""", attributes)):
            game_type = int(named[1])
        if (role := log.MOVE if _MOVE_TAG.fullmatch(name) else _ROLES.get(name)) is not None:
            yield role, (name, attributes, game_type)


def _xml_hand(tags: list[Tag]) -> LoggedHand:
    from jansou.io.mjlog import parse_mjlog

    (_, start, game_type), *later = tags
    if game_type & _THREE_PLAYERS:
        raise NotFourPlayers
    start = re.sub(r"""\bten\s*=\s*["'][^"']*["']""", "", start)
    moves = "".join(f"<{name}{attributes}/>" for name, attributes, _ in later)
    hand = f'<INIT ten="0,0,0,0"{start}/>{moves}<RYUUKYOKU sc="0,0,0,0,0,0,0,0"/>'
    (record,) = parse_mjlog(f"<mjloggm><GO/>{hand}</mjloggm>".encode()).rounds
    return _converted(record, not game_type & _NO_REDS, not game_type & _NO_OPEN_SIMPLES)


def read_json(text: str) -> Iterator[LoggedHand | Unreadable]:
    """Every game in the text, whatever stands between them."""
    import_extra("jansou", "riichi")
    games, rules = list(HANDS_OF_A_GAME.finditer(text)), _RULES.findall(text)
    if len(rules) != len(games):
        rules = ['""'] * len(games)
    reds = _REDS.findall(text)
    if len(reds) != len(games):
        reds = ["1"] * len(games)
    if text.count("#json=") > len(games):
        yield Unreadable("a link holds no hands", is_hand=False)
    for game, rule, red in zip(games, rules, reds, strict=True):
        place = game.end()
        while not _END_OF_HANDS.match(text, place):
            try:
                entry, place = log.json_at(text, text.index("[", place))
            except (ValueError, RecursionError):
                yield Unreadable("it is cut short or damaged, so the rest of its game is lost too")
                break
            yield log.attempt(partial(_json_hand, rule, red != "0"), entry)


def _json_hand(rule: str, has_reds: bool, entry: Any) -> LoggedHand:
    from jansou.io.tenhou_json import parse_tenhou_json

    if entry[4] and (len(entry) == 14 or entry[13:16] == [[], [], []]):
        raise NotFourPlayers
    blank = [entry[0], [0] * 4, entry[2], [], *entry[4:16], ["流局"]]
    (record,) = parse_tenhou_json({"name": [""] * 4, "log": [blank]}).rounds
    hand = _converted(record, True, not _WITHOUT_OPEN_SIMPLES.fullmatch(json.loads(rule)))
    # jansou stops without a word at the first seat that has run out of draws.
    listed = sum(discard != 0 for discards in entry[6:16:3] for discard in discards)
    made = (log.DISCARD, log.CLOSED_QUAD, log.ADDED_QUAD)
    if sum(action.what in made for action in hand.actions) != listed:
        raise ValueError("its draws and discards do not fit together")
    return hand._replace(has_reds=has_reds)


def _converted(record: Any, has_reds: bool, open_simples: bool) -> LoggedHand:
    from jansou.io.paifu import Call, Discard, DoraReveal, Draw

    def label(tile: Any) -> str:
        return f"0{LABELS[tile.kind][1]}" if tile.red and has_reds else LABELS[tile.kind]

    indicators, actions = [label(record.initial_dora)], []
    for event in record.events:
        if isinstance(event, DoraReveal):
            indicators.append(label(event.indicator))
        elif isinstance(event, Draw):
            actions.append(Action(log.DRAW, event.seat, label(event.tile)))
        elif isinstance(event, Discard):
            actions += [Action(log.RIICHI, event.seat)] if event.riichi else []
            actions.append(Action(log.DISCARD, event.seat, label(event.tile)))
        elif not isinstance(event, Call):
            raise NotFourPlayers  # A north set aside.
        elif event.meld.added is not None:
            actions.append(Action(log.ADDED_QUAD, event.seat, label(event.meld.added)))
        elif event.meld.called is None:
            tiles = tuple(map(label, event.meld.tiles))
            actions.append(Action(log.CLOSED_QUAD, event.seat, HIDDEN, tiles))
        else:
            using = list(map(label, event.meld.tiles))
            using.remove(claimed := label(event.meld.called))
            actions.append(Action(log.CALL, event.seat, claimed, tuple(using)))
    dealt = [list(map(label, tiles)) for tiles in record.hands]
    return LoggedHand(
        int(record.round_wind),
        record.dealer,
        record.honba,
        dealt,
        indicators,
        actions,
        open_simples,
        has_reds,
    )
