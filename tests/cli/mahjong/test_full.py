import pytest

from tazlab.cli.mahjong.dialogue.full_seat import FullSeat
from tazlab.cli.mahjong.screens.play_screen import PlayScreen
from tazlab.evaluators.mahjong.full_game.view import written_melds
from tazlab.evaluators.mahjong.labels import without_red
from tests.cli.mahjong.test_screens import drive
from tests.support import invoke, invoke_json

pytest.importorskip("riichienv")
parse_mjai = pytest.importorskip("jansou.io.mjai").parse_mjai


def test_a_match_is_played_to_its_end_through_the_screen():
    seat, saves, made = FullSeat(25, None, "east"), [], set()
    screen = PlayScreen(seat, True, lambda: saves.append(1))

    async def script(pilot, shown):
        await pilot.press("n")
        assert "Refused: this hand is not over" in await shown()
        while not seat.is_over:
            if seat.outcome():
                assert seat.outcome()[0][:40] in await shown()
                await pilot.press("n")
                continue
            move, offers = seat.advice(), {m: key for key, m in screen.offers().items()}
            assert set(offers) == {m for m in seat.view.moves if m.action != "discard"}
            if move.action not in ("discard", "pass"):
                text = await shown()
                assert all(str(offer) in text for offer in offers)
                assert ("enter" in screen.active_bindings) == bool(seat.discards())
            await pilot.press(*offers.get(move, move.tile))
            made.add(move.action)
            if move.action == "pon":
                assert written_melds([move]) in await shown()
        assert "The match is over: 1. " in await shown()

    drive(screen, script)
    assert {"discard", "pass", "pon", "riichi"} <= made
    assert len(saves) == len(seat.match.finished_hands) >= 2


def test_a_match_line_by_line_is_logged(tmp_path):
    seat, typed = FullSeat(25, None, "east"), ["7z7z", "table", "hint"]
    while not seat.is_over:
        if seat.outcome():
            typed.append("")
            seat.next_hand()
            continue
        move, offers = seat.advice(), seat.offers()
        typed.append(str(offers.index(move) + 1) if move in offers else move.tile)
        if move.action == "discard":
            assert {choice.discard for choice in seat.choices()} == {
                *map(without_red, seat.discards())
            }
        seat.play(move)
    words = "mahjong", "play", "--full", "--seed", 25, "--length", "east"
    printed = invoke(*words, "--log", tmp_path / "m.jsonl", input="\n".join(typed) + "\n")
    assert printed.count("Refused") == 1 and printed.splitlines()[-1] == seat.standing()[0]
    assert list(parse_mjai(tmp_path / "m.jsonl").final_scores) == seat.match.scores


def test_simulate_reports_games_wins_and_calls_and_logs_one_match(tmp_path):
    words = [
        "mahjong",
        "simulate",
        "--full",
        "--games",
        "2",
        "--seed",
        "1",
        "--length",
        "east",
        "--log",
    ]
    result = invoke_json(*words, tmp_path / "m.jsonl")
    assert result["games"] == 2 and sum(result["wins"]) > 0 and result["calls"] > 0
    assert len(parse_mjai(tmp_path / "m.jsonl").rounds) >= 4


def test_a_result_names_a_length_that_is_not_the_default(tmp_path):
    words = "mahjong", "simulate", "--full", "--games", 1, "--length", "east"
    assert "rules: full game, east round only" in invoke(*words, "--out", tmp_path / "r.json")
    assert "acceptance (full game, east round only)" in invoke("report", tmp_path / "r.json")
