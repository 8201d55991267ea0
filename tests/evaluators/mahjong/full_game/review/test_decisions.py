import dataclasses
import gzip
import json
from functools import cache

import pytest
from jansou.io.mjai import parse_mjai
from jansou.io.mjlog import dump_mjlog
from jansou.io.tenhou_json import dump_tenhou_json

from tazlab.cli.mahjong.screens.review_screen import ReviewScreen
from tazlab.evaluators.mahjong import review_log
from tazlab.evaluators.mahjong.full_game.review import decisions as reviewing
from tazlab.evaluators.mahjong.full_game.review.logs import read_log
from tazlab.evaluators.mahjong.full_game.review.positions import SeatReplay
from tazlab.evaluators.mahjong.full_game.simulation import FullGameExperiment
from tazlab.evaluators.mahjong.labels import counts_of
from tazlab.framework import TazlabError
from tazlab.framework.jit.stop import new_stop_flag
from tests.cli.mahjong.test_screens import drive
from tests.evaluators.mahjong.full_game.test_simulation import at_random
from tests.fuzzing import fuzz
from tests.support import data_path, invoke, invoke_json


@pytest.fixture(autouse=True)
def little_effort(monkeypatch, tmp_path):
    monkeypatch.setattr(reviewing, "EFFORT", 0)
    monkeypatch.chdir(tmp_path)


def mjai(events):
    return "".join(f"{json.dumps(event)}\n" for event in events)


@cache
def one_hand():
    """A hand in which another seat declares riichi."""
    table = FullGameExperiment("best=0.5", None, "south").match(1, 0, new_stop_flag())
    has_riichi = (h for h in table.finished_hands if any(e["type"] == "reach" for e in h))
    hand = next(h for h in has_riichi if all(e["type"] != "reach" or e["actor"] for e in h))
    return [table.log()[0], *hand]


def reviewed(path, content):
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    found = review_log(path)
    return [dataclasses.replace(each, file="") for each in found.decisions], found.notes


def test_each_position_is_what_the_engine_showed_that_seat(tmp_path):
    views = []

    def watching(view):
        move = at_random(view)
        if view.seat == 0 and view.moves[move].action == "discard":
            views.append(view)
        return move

    FullGameExperiment(watching, None, "south").match(1, 0, new_stop_flag()).write_log("log.jsonl")
    positions = [
        m for record in read_log("log.jsonl").hands for m in SeatReplay(record, 0).positions()
    ]
    assert len(positions) == len(views) > 100 and any(m.hand.melds for m in positions)
    for position, view in zip(positions, views, strict=True):
        assert (position.hand.counts == counts_of(view.hand)).all()
        assert (position.seen.counts + position.hand.melded() == counts_of(view.seen)).all()
        legal = counts_of(move.tile for move in view.moves if move.action == "discard") > 0
        in_riichi = position.riichi[0] or view.events[-1]["type"] == "reach"
        assert in_riichi or ((counts_of(position.allowed) > 0) == legal).all()
        assert (position.draws, position.situation.seat) == (view.tiles_left // 4, view.seat_wind)


def test_other_seats_hidden_tiles_change_no_grade(tmp_path):
    def hidden_as(tile, event):
        if event["type"] == "start_kyoku":
            return event | {"tehais": [event["tehais"][0], *[[tile] * 13] * 3]}
        return event | {"pai": tile} if event["type"] == "tsumo" and event["actor"] else event

    decisions, _ = reviewed(tmp_path / "log", mjai(one_hand()))
    for tile in ("?", "5s"):
        changed = mjai(hidden_as(tile, event) for event in one_hand())
        assert reviewed(tmp_path / "log", changed) == (decisions, [])
    costs = [each.cost for each in decisions]
    assert costs == sorted(costs, reverse=True) and costs[0] > 0 == costs[-1]
    assert {each.against_riichi for each in decisions} == {True, False}


def in_each_format():
    paifu = parse_mjai(mjai(one_hand()).encode())
    return [mjai(one_hand()), dump_mjlog(paifu), json.dumps(dump_tenhou_json(paifu))]


def followed(path, data):
    path.write_bytes(data)
    log = read_log(path)
    return [
        position for record in log.hands for position in SeatReplay(record, 0).positions()
    ], log.notes


def test_the_three_formats_read_alike_gzipped_or_saved_by_an_editor(tmp_path):
    expected = followed(tmp_path / "log", in_each_format()[0].encode())
    for text in in_each_format():
        for data in (gzip.compress(text.encode()), text.replace("\n", "\r\n").encode("utf-16")):
            assert followed(tmp_path / "log", data) == expected


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_log_that_is_cut_short_is_reviewed_as_far_as_it_goes(tmp_path, pack):
    whole, _ = followed(tmp_path / "log", in_each_format()[0].encode())
    for text in in_each_format()[:2]:
        data = pack(text.encode())
        part, notes = followed(tmp_path / "log", data[: len(data) * 3 // 4])
        assert 0 < len(part) < len(whole) and all(each in whole for each in part)
        assert "cut short" in notes[0]
    content = json.loads(in_each_format()[2])
    twice = json.dumps({"name": content["name"], "log": content["log"] * 2})
    assert followed(tmp_path / "log", twice[:-30].encode())[0] == whole


@pytest.mark.parametrize("format", range(3))
def test_only_tazlab_errors_escape_from_damaged_logs(tmp_path, format):
    def follow(path):
        return [list(SeatReplay(record, 0).positions()) for record in read_log(path).hands]

    fuzz(follow, tmp_path / "log", in_each_format()[format])


def test_an_event_of_an_unknown_type_is_not_passed_over(tmp_path):
    with pytest.raises(TazlabError, match="line 4 has no type of event"):
        followed(tmp_path / "log", mjai(one_hand()).replace("dahai", "Dahai", 1).encode())


def test_a_bomb_is_refused(tmp_path):
    for data in (gzip.compress(bytes(5 << 20)), b'<!DOCTYPE a [<!ENTITY b "c">]><mjloggm>'):
        with pytest.raises(TazlabError, match="unpacks to more|a declaration"):
            reviewed(tmp_path / "log", data)


def test_every_real_log_is_followed_from_every_seat_or_refused_by_name():
    for file in sorted(data_path("riichi/logs").iterdir()):
        if file.name == "confusing_nakis_2.json":
            with pytest.raises(TazlabError, match=file.name):
                read_log(file)
            continue
        log = read_log(file)
        assert bool(log.notes) == (file.name == "cut-short.mjlog")
        for record in log.hands:
            discards = sum(type(event).__name__ == "Discard" for event in record.events)
            assert (
                sum(len(list(SeatReplay(record, seat).positions())) for seat in range(4))
                == discards
            )


def test_a_folder_goes_on_past_a_bad_file_and_replay_points_to_review(tmp_path):
    (tmp_path / "=a.jsonl").write_text(mjai(one_hand()))
    (tmp_path / "bad.json").write_text('{"log": [1]}')
    for _ in range(2):  # The second time, the folder holds the rows too.
        found = invoke_json("mahjong", "review", ".", "--csv", "rows.csv")
    rows = (tmp_path / "rows.csv").read_text().splitlines()
    assert len(rows) == len(found["decisions"]) + 1 > 5 and rows[1].startswith("'=a.jsonl,")
    assert "bad.json" in found["refused"][0]
    assert found["decisions"][0]["hand"] in invoke("mahjong", "review", "=a.jsonl")
    with pytest.raises(TazlabError, match="see it with: tazlab mahjong review"):
        invoke("mahjong", "replay", "=a.jsonl")


def test_the_screen_opens_at_the_costliest_and_steps_both_ways(tmp_path):
    (tmp_path / "log").write_text(mjai(one_hand()))
    review = review_log("log")
    screen, worst = ReviewScreen(review), review.decisions[0]

    async def script(pilot, shown):
        assert f"Discarded {worst.discard}" in (text := await shown()) and "Best was" in text
        await pilot.press("right")
        assert screen.decision.number == worst.number + 1
        await pilot.press("left", "down")
        assert "cost 2 of" in await shown()
        await pilot.press("o")
        assert "you" in await shown()

    drive(screen, script)
