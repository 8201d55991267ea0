"""A seed repeats, or the run is refused."""

import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from tazlab.framework import TazlabError
from tazlab.framework.experiments import read_result, run
from tazlab.framework.experiments.store.result_file import result_text
from tazlab.solitaire import random_deal, rank_layouts, win_rate
from tazlab.solitaire.players import compare, names, play
from tests.framework.experiments.toys import Toy


def shuffling_dealer(layout, faces, luck):
    np.random.shuffle(faces)
    return faces


def shuffling_player(view):
    order = np.arange(len(view.moves))
    np.random.shuffle(order)
    return order[0]


@pytest.mark.parametrize(
    "call",
    [
        lambda: win_rate("pebble", 3, dealer=shuffling_dealer, seed=1),
        lambda: random_deal("pebble", 1, dealer=shuffling_dealer),
        lambda: win_rate("turtle", 3, player=shuffling_player, seed=1),
        lambda: play(random_deal("turtle", 1), shuffling_player, 1),
    ],
)
def test_a_dealer_or_player_that_gives_two_answers_is_refused(call):
    with pytest.raises(TazlabError, match="shuffling_.* cannot be repeated from a seed"):
        call()


def test_a_subclass_that_gives_two_answers_is_refused_and_leaves_no_file(tmp_path):
    class Unseeded(Toy):
        def outcomes(self, seed, trials, stop):
            return np.random.default_rng().random((len(trials), 2))

    with pytest.raises(TazlabError, match="toy cannot be repeated from its seed"):
        run(Unseeded(), 100, out=tmp_path / "r.json")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("generator", [random, np.random])
def test_code_that_seeds_a_global_generator_gets_one_thread(generator, monkeypatch):
    def draw(seed, trials):
        return [generator.seed(trial) or generator.random() for trial in trials]

    with ThreadPoolExecutor(2) as threads, pytest.raises(TazlabError, match="global generator"):
        run(draw, 50, executor=threads)
    asked = []
    monkeypatch.setattr(
        "tazlab.framework.experiments.workers.pools.worker_count", lambda n: asked.append(n) or n
    )
    assert run(draw, 50, workers=4)["draw"].value == pytest.approx(np.mean(draw(0, range(50))))
    assert asked == [1]


def test_a_file_that_the_code_reads_may_not_change_under_a_run(tmp_path):
    weight, out = tmp_path / "weight.txt", tmp_path / "r.json"

    def weighed(seed, trials):
        return [int(weight.read_text()) * trial for trial in trials]

    weight.write_text("1")
    run(weighed, 20, out=out)
    weight.write_text("2")
    with pytest.raises(TazlabError, match="first trials now come out otherwise"):
        run(weighed, 40, out=out)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("start", "keeps_first_trials"),
    [
        (lambda n, out: win_rate("pebble", 10 * n, player="tuned", seed=1, out=out), True),
        (lambda n, out: win_rate("pebble", 10 * n, player="tuned", seed=1, out=out), False),
        (lambda n, out: compare("pebble", ["safe", "tuned"], 10 * n, seed=1, out=out), True),
        (lambda n, out: compare("pebble", ["safe", "tuned"], n, seed=1, out=out), False),
        (lambda n, out: rank_layouts(["pebble"], n, player="tuned", seed=1, out=out), True),
    ],
)
def test_another_version_resumes_only_if_its_player_plays_alike(
    start, keeps_first_trials, tmp_path, monkeypatch
):
    out = tmp_path / "r.json"
    start(200, out)
    saved = read_result(out)
    for each in (saved, *saved.parts.values()):
        each.versions[0]["tazlab"] = "0.1.9"
        each.first_trials = each.first_trials if keeps_first_trials else []
    out.write_text(before := result_text(saved))
    describe = names.find_player("tuned").describe()
    with monkeypatch.context() as changed:
        changed.setattr(names, "TUNED_WEIGHTS", {k: -w for k, w in names.TUNED_WEIGHTS.items()})
        own = names.WeighingPlayer.describe
        changed.setattr(
            names.WeighingPlayer, "describe", lambda p: describe if p.name == "tuned" else own(p)
        )
        with pytest.raises(TazlabError, match="come out otherwise, so tazlab or a library"):
            start(300, out)
    assert out.read_text() == before
    assert start(300, out) == start(300, None)
