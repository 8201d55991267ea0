import json
import random

import pytest

from tazlab.evaluators.mahjong.practice import Game, read_games, write_games
from tazlab.evaluators.mahjong.practice.bots.simulation import ClosedGameExperiment
from tazlab.framework import TazlabError

from .referee import wall_for

WALL = wall_for(["123m456m789m45s11z", "19m19p19s234567z2p", "258m258p28s23456z"], "7p3s6s")
# Version 1, spelt out: every later release must read it.
VERSION_1 = [
    {
        "event": "game",
        "format": "tazlab-mahjong-game",
        "version": 1,
        "origin": {"seed": 1},
        "players": ["a", "b", "c", "d"],
        "wall": " ".join(WALL),
    },
    {"event": "deal", "seat": 0, "hand": "123456789m45s11z"},
    {"event": "deal", "seat": 1, "hand": "19m129p19s234567z"},
    {"event": "deal", "seat": 2, "hand": "258m258p28s23456z"},
    {"event": "deal", "seat": 3, "hand": "123456789m1234p"},
    {"event": "draw", "seat": 0, "tile": "7p"},
    {"event": "discard", "seat": 0, "tile": "7p", "riichi": True},
    {"event": "draw", "seat": 1, "tile": "3s"},
    {"event": "discard", "seat": 1, "tile": "3s", "riichi": False},
    {"event": "ron", "seat": 0, "from": 1, "tile": "3s", "hand": "123456789m345s11z"},
]


def read(tmp_path, events, encoding="utf-8", end="\n"):
    path = tmp_path / "log.jsonl"
    path.write_bytes("".join(json.dumps(event) + end for event in events).encode(encoding))
    return read_games(path)


def changed(line, **fields):
    return [event | fields if n == line else event for n, event in enumerate(VERSION_1, 1)]


def test_simulated_games_come_back_as_they_were_played(tmp_path):
    games = list(ClosedGameExperiment("acceptance", "best=0.3").games(1, range(100)))
    write_games(tmp_path / "log.jsonl", games)
    for game, again in zip(games, read_games(tmp_path / "log.jsonl"), strict=True):
        assert (again.events(), again.players, again.origin, again.result) == (
            game.events(),
            game.players,
            game.origin,
            game.result,
        )


def test_a_passed_ron_and_an_unfinished_game_come_back(tmp_path):
    game = Game(WALL)
    game.discard("7p")
    game.discard("3s")
    game.decline()
    write_games(tmp_path / "log.jsonl", [game])
    (again,) = read_games(tmp_path / "log.jsonl")
    assert again.result is None and again.furiten(0) and again.events() == game.events()


@pytest.mark.parametrize(("encoding", "end"), [("utf-8", "\n"), ("utf-16", " \r\n\r\n")])
def test_version_1_reads_however_it_was_saved(tmp_path, encoding, end):
    assert read(tmp_path, VERSION_1, encoding, end)[0].result[:3] == ("ron", 0, 1)


FURITEN_RON = [
    *VERSION_1[:-1],
    {"event": "draw", "seat": 2, "tile": "6s"},
    {"event": "discard", "seat": 2, "tile": "6s", "riichi": False},
    {"event": "ron", "seat": 0, "from": 2, "tile": "6s", "hand": "123456789m456s11z"},
]


@pytest.mark.parametrize(
    ("events", "reason"),
    [
        (changed(1, version=2), "line 1: the log has version 2"),
        (changed(1, wall="1m 2m"), "line 1: the wall has 1 of 1m"),
        (changed(1, players=3), "line 1: players must be a list"),
        (changed(1, origin={"seed": None}), "line 1: seed must be a whole number, not 'null'"),
        (changed(6, tile="8p"), 'line 6: the wall and the moves so far give .*"7p"'),
        (changed(7, tile="9s"), "line 7: 9s is not in your hand"),
        (changed(9, riichi=True), "line 9: riichi needs a ready hand"),
        (changed(10, seat=2), "line 10: this ron is not legal"),
        (FURITEN_RON, "line 12: this ron is not legal"),
        (VERSION_1[:-1], "line 9: the game breaks off"),
        (VERSION_1[1:], "line 1: a game must begin with a header"),
        ([*VERSION_1, {"event": "unfinished"}], "line 11: this follows the end"),
        ([[1, 2]], "line 1: a log has one JSON event on each line"),
        ([], "holds no games"),
    ],
)
def test_a_broken_log_is_refused_at_its_line(tmp_path, events, reason):
    with pytest.raises(TazlabError, match=reason):
        read(tmp_path, events)


def test_a_logs_tiles_may_be_in_any_spelling(tmp_path):
    events = changed(1, wall=" ".join(WALL).upper())
    events[1] = events[1] | {"hand": "m123456789 s45 EE"}
    events[5:7] = [event | {"tile": "7P"} for event in events[5:7]]
    assert read(tmp_path, events)[0].events() == VERSION_1[1:]


def test_any_damage_to_a_log_is_harmless_or_a_plain_error(tmp_path):
    values = [None, True, -1, 4, 2**70, 1.5, "", "7P", "1m2m", "ron", "game", "\0", [], [[]], {}]
    dice, refused = random.Random(1), 0
    for _ in range(400):
        events = [dict(event) for event in VERSION_1]
        damaged = dice.choice(events)
        damaged[dice.choice(list(damaged))] = dice.choice(values)
        if dice.random() < 0.3:
            events.insert(dice.randrange(10), events.pop(dice.randrange(10)))
        try:
            assert read(tmp_path, events)[0].result.winner == 0
        except TazlabError:
            refused += 1
    assert 300 < refused < 400
