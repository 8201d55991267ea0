import pickle

import numpy as np
import pytest

from tazlab.evaluators import find_evaluator, find_game
from tazlab.framework import TazlabError, compare, sample_tazs
from tazlab.framework.play import learn, play, solve
from tazlab.framework.play.learning.learned import LearnedEvaluator
from tazlab.framework.play.learning.network import Network, chance_from, view_families, views_of
from tazlab.framework.play.learning.training import (
    DIFFERENCE_WEIGHT,
    Examples,
    gradients,
    new_network,
)
from tazlab.framework.symmetry.families import rearranged
from tests.framework.play.twin import GAMES
from tests.fuzzing import fuzz
from tests.support import data_rows


@pytest.mark.parametrize("name", ["three suits", "gin"])
def test_the_gradients_are_those_of_the_compiled_network(name):
    game, random = GAMES[name], np.random.default_rng(1)
    families = view_families(game)
    views, _, inputs = views_of(game.tile_set, families, game.size)
    network = new_network(inputs, 32, game.draws, random)
    network.answers[-1] = 0
    hands = sample_tazs(game.tile_set, game.size, 60, seed=1)
    chances = random.random((20, 3, game.draws), np.float32)

    def loss(weights):
        log_odds = LearnedEvaluator("", game, families, weights, {}).log_odds(
            hands, range(1, game.draws + 1)
        )
        errors = np.sqrt(chance_from(log_odds.astype(float))).reshape(chances.shape) - np.sqrt(
            chances
        )
        apart = errors - errors.mean(axis=1, keepdims=True)
        return (errors**2 + (DIFFERENCE_WEIGHT - 1) * apart**2).sum() / 2 / len(hands)

    slopes = gradients(network, views, Examples(hands.reshape(20, 3, -1), chances))
    for field, matrix, slope in zip(Network._fields, network, slopes, strict=True):
        step = 0.005 * slope / np.linalg.norm(slope)
        up, down = (loss(network._replace(**{field: matrix + way * step})) for way in (1, -1))
        assert up - down == pytest.approx(2 * (step * slope).sum(), rel=0.05)


def test_self_play_comes_near_the_best(tmp_path):
    game = find_game("mahjong", size=4, draws=4, tile_set="one-suit")
    solve(game, tmp_path / "a.table")
    learned = learn(game, tmp_path / "a.npz", decisions=8000, seed=1)
    stored, table = find_evaluator(tmp_path / "a.npz"), find_evaluator(tmp_path / "a.table")
    assert stored.describe() == learned.describe()
    regrets = [
        compare(each, table, 4, seed=1).regret
        for each in (stored, find_evaluator("shanten", "one-suit"))
    ]
    assert regrets[0].high < 0.01 < regrets[1].low


def test_a_seed_gives_the_same_file_on_any_workers(tmp_path):
    for workers in (1, 2):
        learn(GAMES["gin"], tmp_path / f"{workers}.npz", decisions=1, seed=1, workers=workers)
    assert (tmp_path / "1.npz").read_bytes() == (tmp_path / "2.npz").read_bytes()
    fuzz(find_evaluator, tmp_path / "damaged.npz", (tmp_path / "1.npz").read_bytes())
    np.savez(tmp_path / "other.npz", weights=np.zeros(3))
    with pytest.raises(TazlabError, match="not an evaluator that tazlab learned"):
        find_evaluator(tmp_path / "other.npz")
    for name, cause in ("1.npz", "holds another game"), ("other.npz", "not an evaluator"):
        with pytest.raises(TazlabError, match=cause):
            learn(GAMES["three suits"], tmp_path / name, decisions=1)
    learn(GAMES["gin"], tmp_path / "1.npz", decisions=1, seed=2)
    assert find_evaluator(tmp_path / "1.npz").training["seed"] == 2


def test_chance_is_symmetric_and_the_same_compiled_or_pickled():
    chance, rows = find_evaluator("chance:9"), sample_tazs("four-player", 13, 200, seed=1)
    values, compiled = chance(rows), pickle.loads(pickle.dumps(chance)).compiled()
    assert (chance(rearranged(chance.symmetry, rows, np.random.default_rng(1))) == values).all()
    assert [compiled(row, 4 - row, 13) for row in rows.astype(np.int64)] == pytest.approx(values)


def test_chance_is_near_the_solved_values():
    rows = data_rows("one-player/put-back.tsv")
    for draws in (6, 18):
        values = find_evaluator(f"chance:{draws}")([row["hand"] for row in rows])
        assert np.median(abs(values - [float(row[f"draws_{draws}"]) for row in rows])) < 0.003


@pytest.mark.parametrize("draws", [1, 6, 18])
def test_chance_knows_thirteen_orphans(draws):
    for hand, waits in (("19m19p19s1123456z", 4), ("19m19p19s1234567z", 39)):
        by_waiting = 1 - (1 - waits / 123) ** draws
        assert find_evaluator(f"chance:{draws}")(hand) == pytest.approx(by_waiting, abs=0.03)


def test_chance_wins_more_often_than_counting_acceptance():
    players = [find_evaluator("efficiency"), find_evaluator("chance")]
    played = play(find_game("mahjong", size=13, draws=18), players, 3000, put_back=True, seed=1)
    assert played.players[1].gain.low > 0
