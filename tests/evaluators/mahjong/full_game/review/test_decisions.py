import dataclasses
import json
from functools import cache

import pytest

from tazlab.cli.mahjong.screens.review_screen import ReviewScreen
from tazlab.evaluators.mahjong import review_log
from tazlab.evaluators.mahjong.full_game.review import decisions as reviewing
from tazlab.evaluators.mahjong.full_game.simulation import FullGameExperiment
from tazlab.evaluators.mahjong.labels import counts_of
from tazlab.framework import TazlabError
from tazlab.framework.jit.stop import new_stop_flag
from tests.cli.mahjong.test_screens import drive
from tests.evaluators.mahjong.full_game.test_simulation import at_random
from tests.support import invoke, invoke_json

pytest.importorskip("riichienv")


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
    positions = [position for _, position in reviewing.positions_in("log.jsonl", 0)[0]]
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


def test_a_cost_is_a_mistake_only_past_its_error(tmp_path):
    decisions, _ = reviewed(tmp_path / "log", mjai(one_hand()))
    costly = [each for each in decisions if each.cost > 1e-6]
    assert {each.mistake for each in costly} == {True, False}
    assert all(each.mistake == (each.cost > each.cost_error) for each in costly)


@pytest.mark.parametrize("by", ["win", "points"])
def test_odds_repeats_a_row_of_one_round(tmp_path, by):
    (tmp_path / "log").write_text(mjai(one_hand()))
    name = review_log("log").decisions[0].round
    rows = invoke_json("mahjong", "review", "log", "--by", by, "--round", name)["decisions"]
    row = next(row for row in rows if row["riichi"] and row[by] and not row["forced"])
    words = ["--seen", row["seen"]]
    if by == "points":
        words = ["--seen", row["seen_besides_dora"], "--score", "--riichi", "--dora", row["dora"]]
        words += ["--round", row["round_wind"], "--seat", row["seat_wind"]]
    found = invoke_json(
        "mahjong", "odds", row["hand"], "--draws", row["draws"], "--effort", 0, *words
    )
    again = {each["discard"]: each for each in found["discards"]}
    assert again[row["best"]]["win" if by == "win" else "score"] == pytest.approx(row[f"best_{by}"])
    with pytest.raises(TazlabError, match=f"in North 4, only in {name}"):
        review_log("log", round="n4")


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
