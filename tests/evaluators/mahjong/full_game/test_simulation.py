import json
import random
from collections import Counter

import pytest

from tazlab.evaluators.mahjong import full_game
from tazlab.evaluators.mahjong.full_game.simulation import FullGameExperiment
from tazlab.framework import TazlabError
from tazlab.framework.jit.stop import new_stop_flag

pytest.importorskip("riichienv")
parse_mjai = pytest.importorskip("jansou.io.mjai").parse_mjai
replay_paifu = pytest.importorskip("jansou.io.replay").replay_paifu


def match(game=0, bot=None, against=None, length="east"):
    return FullGameExperiment(bot, against, length).match(1, game, new_stop_flag())


def at_random(view):
    """Wins when it can, and makes every kind of call."""
    bold = [n for n, move in enumerate(view.moves) if move.action not in ("discard", "pass")]
    return bold[-1] if bold else view.luck % len(view.moves)


@pytest.mark.parametrize("game", range(4))
def test_a_log_replays_in_jansou_to_the_same_scores(game, tmp_path):
    table = match(game, at_random, "acceptance", "south")
    table.write_log(tmp_path / "log.jsonl")
    paifu = parse_mjai(tmp_path / "log.jsonl")
    discards = sum(event["type"] == "dahai" for event in table.log())
    assert len(list(replay_paifu(paifu))) >= discards > 200
    assert list(paifu.final_scores) == table.scores and sum(table.scores) == 100_000


def test_rotations_share_their_walls_and_a_seed_keeps_them():
    starts = [match(game, None, "no-calls").finished_hands[0][0] for game in (0, 3, 4)]
    assert starts[0] == starts[1] != starts[2]
    assert "".join(starts[0]["tehais"][0]) == "2p2p4p5pr8p8p2s4s6s7s9sSF"


def test_a_view_shows_no_hidden_tile_and_counts_each_open_one_once():
    actions = Counter()

    def watching(view):
        start = view.events[0]
        assert all(set(start["tehais"][seat]) == {"?"} for seat in range(4) if seat != view.seat)
        draws = [event for event in view.events if event["type"] == "tsumo"]
        assert all(event["pai"] == "?" for event in draws if event["actor"] != view.seat)
        assert view.tiles_left == 70 - len(draws)
        shown = len(view.dora_indicators)
        for event in view.events:
            own = {"dahai": 1, "kakan": 1}.get(event["type"], len(event.get("consumed", ())))
            shown += own
        robbing = view.events[-1]["type"] in ("kakan", "ankan") and view.drawn is None
        assert robbing or len(view.seen) == shown
        actions.update(meld.action for melds in view.melds for meld in melds)
        return at_random(view)

    for game in range(3):
        match(game, watching, length="south")
    assert set(actions) == {"chi", "pon", "kan", "closed kan", "added kan"}


def test_the_counts_are_those_of_the_logs_on_any_workers():
    result = full_game.simulate(8, None, "no-calls", length="east", seed=1, workers=1)
    assert result == full_game.simulate(8, None, "no-calls", length="east", seed=1, workers=2)
    tables = [match(game, None, "no-calls") for game in range(8)]
    events = Counter(event["type"] for table in tables for event in table.log())
    assert (result.hands, sum(result.wins)) == (events["start_kyoku"], events["hora"])
    assert result.calls == events["chi"] + events["pon"] > 0 == result.against.call.value
    own = [
        s for t in tables for name, s in zip(t.names, t.scores, strict=True) if "no-" not in name
    ]
    assert result.bot.points.value == sum(own) / 16 - 25_000


@pytest.mark.parametrize(
    ("bot", "message"),
    [(lambda view: 99, "it returned '99'"), (lambda view: 1 // 0, r"ZeroDivisionError.*line \d+")],
)
def test_a_fault_in_an_own_bot_is_named(bot, message):
    with pytest.raises(TazlabError, match=message):
        full_game.simulate(1, bot, seed=1)


def test_a_result_file_knows_the_switches(tmp_path):
    options = {"length": "east", "seed": 1, "out": tmp_path / "r.json"}
    full_game.simulate(1, "no-folds", **options)
    assert json.loads(options["out"].read_text())["trials"] == 1
    with pytest.raises(TazlabError, match="holds another run"):
        full_game.simulate(2, **options)


def test_an_own_bot_that_gives_two_answers_under_one_seed_is_refused():
    def unseeded(view):
        return random.randrange(len(view.moves))

    with pytest.raises(TazlabError, match="cannot be repeated from its seed"):
        full_game.simulate(4, unseeded, "acceptance", length="east", seed=1)
