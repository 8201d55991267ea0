import gzip
import json
import re
import urllib.parse

import pytest

from tazlab.evaluators.mahjong import review_log
from tazlab.evaluators.mahjong.full_game.review import decisions
from tazlab.evaluators.mahjong.full_game.review.decisions import positions_in
from tazlab.evaluators.mahjong.full_game.simulation import FullGameExperiment
from tazlab.framework import TazlabError
from tazlab.framework.jit.stop import new_stop_flag
from tests.evaluators.mahjong.full_game.review.test_decisions import mjai, one_hand
from tests.evaluators.mahjong.full_game.test_simulation import at_random
from tests.fuzzing import fuzz
from tests.support import data_path, invoke, invoke_json

pytest.importorskip("riichienv")
as_mjai, as_xml, as_json = (
    pytest.importorskip(f"jansou.io.{name}") for name in ("mjai", "mjlog", "tenhou_json")
)


@pytest.fixture(autouse=True)
def little_effort(monkeypatch, tmp_path):
    monkeypatch.setattr(decisions, "EFFORT", 0)
    monkeypatch.chdir(tmp_path)


def followed(content, seat=0):
    with open("log", "wb") as file:
        file.write(content.encode() if isinstance(content, str) else content)
    return positions_in("log", seat)


def fault(name):
    return data_path(f"faults/second/{name}")


def converted(game):
    return [
        as_mjai.dump_mjai(game),
        as_xml.dump_mjlog(game),
        json.dumps(as_json.dump_tenhou_json(game)),
    ]


def in_each_format():
    return [mjai(one_hand()), *converted(as_mjai.parse_mjai(mjai(one_hand()).encode()))[1:]]


def test_real_logs_show_each_seat_the_same_in_all_three_formats():
    parsers = {".json": as_json.parse_tenhou_json, ".mjlog": as_xml.parse_mjlog}
    compared = 0
    for file in sorted(data_path("riichi/logs").iterdir()):
        if file.name in (
            "confusing_nakis_2.json",
            "cut-short.mjlog",
        ):  # jansou cannot convert them.
            continue
        game = parsers.get(file.suffix, as_mjai.parse_mjai)(file)
        own = [positions_in(file, seat) for seat in range(4)]
        events = [event for hand in game.rounds for event in hand.events]
        discards = sum(type(event).__name__ == "Discard" for event in events)
        assert sum(len(positions) for positions, _ in own) == discards, file
        for text in converted(game):
            assert [followed(text, seat) for seat in range(4)] == own, file
        compared += discards
    assert compared > 1000


def test_a_match_with_every_kind_of_quad_is_the_same_in_all_three_formats():
    events = FullGameExperiment(at_random, None, "south").match(1, 2, new_stop_flag()).log()
    assert {"ankan", "kakan", "daiminkan"} <= {event["type"] for event in events}
    for text in converted(as_mjai.parse_mjai(mjai(events).encode()))[1:]:
        assert followed(text) == followed(mjai(events))


def test_real_logs_that_the_library_cannot_read_whole_are_followed():
    positions, notes = positions_in(data_path("riichi/logs/confusing_nakis_2.json"), 1)
    assert [each.discard for _, each in positions] == ["6z", "6z", "5z", "5z", "3z", "9p"]
    assert not notes
    assert "cut short" in positions_in(data_path("riichi/logs/cut-short.mjlog"), 0)[1][0]


def test_the_three_formats_read_alike_gzipped_or_saved_by_an_editor():
    expected = followed(in_each_format()[0])
    for text in in_each_format():
        for data in (gzip.compress(text.encode()), text.replace("\n", "\r\n").encode("utf-16")):
            assert followed(data) == expected


def test_a_quads_indicator_is_seen_in_every_format():
    found, control = (review_log(fault(n)) for n in ("kan-dora.json", "kan-dora-control.jsonl"))
    assert found.decisions[0].acceptance == 7
    assert found.decisions[0].choices == control.decisions[0].choices


@pytest.mark.parametrize(
    ("name", "discards"),
    [
        *((name, 3) for name in ("links.txt", "no-scores.mjson", "batches.log")),
        ("hora-no-actor.jsonl", 3),
        *((name, 2) for name in ("comment.xml", "draw-no-scores.xml", "short-result.json")),
    ],
)
def test_a_field_that_a_review_does_not_need_costs_nothing(name, discards):
    positions, notes = positions_in(fault(name), 0)
    assert (len(positions), notes) == (discards, [])


def test_links_are_read_with_a_suffix_escaped_or_as_the_argument():
    links, expected = (
        fault("links.txt").read_text("utf-8").split(),
        positions_in(fault("links.txt"), 0),
    )
    assert followed("".join(f"{link}&ts=0\n" for link in links)) == expected
    assert followed("\n".join(urllib.parse.quote(link, safe=":/#=") for link in links)) == expected
    found = invoke_json("mahjong", "review", links[0] + "&ts=0")["decisions"]
    assert [each["file"] for each in found] == ["the link"] * 2
    assert "seat 0: 1 discard" in invoke("mahjong", "review", links[1])


def test_three_players_are_refused_in_every_format():
    xml, start = in_each_format()[1], one_hand()[1]
    for content in (
        fault("three-player.json").read_bytes(),
        '<mjloggm><GO type="25"/>' + xml[xml.index("<INIT") :],
        mjai([start | {"tehais": start["tehais"][:3]}, *one_hand()[2:]]),
    ):
        with pytest.raises(TazlabError, match="three players"):
            followed(content)


def test_a_game_without_red_fives_has_none():
    text = fault("no-reds.xml").read_text()
    assert str(followed(text)[0][0][1].hand) == "123m5569p227899s1z"
    assert not followed(text)[0][0][1].situation.has_reds
    assert str(followed(text.replace('type="3"', 'type="1"'))[0][0][1].hand) == "123m0569p227899s1z"


def test_without_open_all_simples_such_a_hand_has_little_chance():
    def tiles(text):
        return [rank + word[-1] for word in text.split() for rank in word[:-1]]

    dealt = [
        tiles("123456789m 1234z"),
        tiles("2234m 456p 67888s 7z"),
        *[tiles("123456789p 1234z")] * 2,
    ]
    start = one_hand()[1] | {"tehais": dealt, "oya": 0, "dora_marker": "9s"}
    moves = [
        {"type": "tsumo", "actor": 0, "pai": "2m"},
        {"type": "dahai", "actor": 0, "pai": "2m", "tsumogiri": True},
        {"type": "pon", "actor": 1, "target": 0, "pai": "2m", "consumed": ["2m", "2m"]},
        {"type": "dahai", "actor": 1, "pai": "7z", "tsumogiri": False},
        {"type": "ryukyoku", "deltas": [0] * 4},
        {"type": "end_kyoku"},
    ]
    text = mjai([one_hand()[0], start, *moves])
    for rank, name in zip("1234567", "ESWNPFC", strict=True):
        text = text.replace(f"{rank}z", name)
    _, xml, game = converted(as_mjai.parse_mjai(text.encode()))
    hand, rule = xml[xml.index("<INIT") :], '"aka": 1'
    for allowed, forbidden in (
        [f'<mjloggm><GO type="{bits}"/>{hand}' for bits in (1, 5)],
        [game.replace(rule, f'"disp": "{name}"') for name in ("般南喰赤", "般南赤")],
    ):
        assert not followed(allowed, 1)[1] and review_log("log", 1).decisions[0].win > 0.5
        assert "all simples" in followed(forbidden, 1)[1][0]
        assert review_log("log", 1).decisions[0].win < 0.1  # It may yet find another yaku.


def test_every_hand_is_read_once_however_the_log_is_packed():
    start, *hand = one_hand()
    events, (positions, _) = [start, *hand * 3], followed(mjai(one_hand()))
    game = in_each_format()[2]
    for content in (
        gzip.compress(mjai(events[:30]).encode()) + gzip.compress(mjai(events[30:]).encode()),
        json.dumps(events),
        re.sub(r'("actor": \d)', r"\1.0", mjai(events)),
        json.dumps(events, indent=2),
        mjai(event for event in events if event["type"] != "end_kyoku"),
        mjai([*events, {"type": "error"}]),
        "\n".join([game] * 3),
        f"[{','.join([game] * 3)}]",
        in_each_format()[1] * 3,
    ):
        assert followed(content) == (positions * 3, [])


@pytest.mark.parametrize(
    ("place", "line", "note"),
    [
        (5, '{"type": "dah', r"hand 3 is skipped: line \d+ is no event"),
        (2, '{"type": "Dahai", "actor": 0, "pai": "1m"}', "hand 3 is skipped: line"),
        (2, '{"type": "dahai", "actor": 0, "pai": "8z"}', "hand 3 is skipped: '8z' is missing or"),
        (3, "", "hand 3 is skipped: seat . moves out of turn"),
        (0, "", "hand 3 is skipped: its start is missing"),
    ],
)
def test_a_bad_line_costs_only_its_hand_which_is_named(place, line, note):
    start, *hand = mjai(one_hand()).splitlines()
    damaged = [*hand[:place], line, *hand[place + 1 :]]
    positions, notes = followed("\n".join([start, *hand, *hand, *damaged, *hand]))
    assert positions == followed(mjai(one_hand()))[0] * 3
    assert len(notes) == 1 and re.match(note, notes[0])


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_log_that_is_cut_short_is_reviewed_as_far_as_it_goes(pack):
    whole, _ = followed(in_each_format()[0])
    for text in in_each_format()[:2]:
        data = pack(text.encode())
        part, notes = followed(data[: len(data) * 3 // 4])
        assert 0 < len(part) < len(whole) and part == whole[: len(part)]
        assert "hand 1 is cut short" in notes[0]
    content = json.loads(in_each_format()[2])
    part, notes = followed(json.dumps({"log": content["log"] * 2})[:-30])
    assert part == whole and "hand 2 is skipped" in notes[0]


@pytest.mark.parametrize("format", range(3))
def test_only_tazlab_errors_escape_from_damaged_logs(tmp_path, format):
    fuzz(lambda path: positions_in(path, 0), tmp_path / "log", in_each_format()[format])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (gzip.compress(bytes(5 << 20)), "unpacks to more"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><mjloggm>&b;', "no discard of seat 0"),
        ("<mjloggm>" + "<INIT/>" * 1000, "limit of 200 hands"),
        ('{"type": "start_game"}' + "\nx" * 1000, "more than 100 lines"),
        ("<mjloggm><INIT/>" + "<T1/>" * 1001, "limit of 1,000 moves"),
    ],
    ids=["gzip", "entity", "hands", "lines", "moves"],
)
def test_what_is_past_a_limit_is_refused(content, message):
    with pytest.raises(TazlabError, match=message):
        followed(content)
