from collections import Counter

import numpy as np
import pytest
from scipy import stats

from tazlab.evaluators.mahjong.evaluators import Efficiency
from tazlab.evaluators.mahjong.practice import Bot, Match, simulate, simulated_game
from tazlab.evaluators.mahjong.practice.bots.batches import play_walls
from tazlab.evaluators.mahjong.practice.bots.simulation import ClosedGameExperiment
from tazlab.framework import TazlabError, evaluator
from tazlab.framework.experiments.stats.grouped_rates import rate
from tazlab.framework.experiments.stats.tally import Tally
from tazlab.framework.jit.stop import new_stop_flag
from tazlab.framework.tiles.tile_set import FOUR_PLAYER

from ..closed_game.referee import LABELS, check_bots_game

GOLDEN_WALL = (
    "6s9s8p4p9m5p1m6p7p6p1s6p8p3z3z8m2p2p7s2z1p7z9s4s2z6s5m9p9p7s1p7m6z4s"
    "8p5p5s6m3p3m1s1m1z2z1p3s7m4m2s5p3z6s1z1m3s4p2s3p7p5m3s4z6z5m3z1m3m6p"
    "4p4s8p9s8s5z9s6m8s6z9m8m7s1s5s2s5p5z1p3m2m4m4m5s3s3p7p6m8s7p3p4z1s4z"
    "9m5z3m4m5z2m5m7m2s7z8s7z9p9m2p7z9p5s7s8m6z4p8m6s2m2z2m6m1z2p7m4z4s1z"
)


def test_the_first_wall_of_seed_1_never_changes():
    assert "".join(simulated_game(1, 0).wall) == "".join(Match(1).game.wall) == GOLDEN_WALL


def test_a_wall_is_the_documented_shuffle_of_numpys_philox():
    # NumPy steps its counter before each block, so it starts one before (block 0, trial 5).
    words = np.random.Philox(key=[9, 0], counter=(5 << 64) - 1).random_raw(135).tolist()
    wall = [tile for tile in LABELS for _ in range(4)]
    for last, word in zip(range(135, 0, -1), words, strict=True):
        other = word * (last + 1) >> 64
        wall[last], wall[other] = wall[other], wall[last]
    assert list(simulated_game(9, 5).wall) == wall


@pytest.mark.parametrize(("bot", "games"), [("acceptance", 2000), ("best=0.5,blunder=0.1", 1000)])
def test_thousands_of_games_keep_the_rules_and_add_up_to_the_result(bot, games):
    facts = sum(map(check_bots_game, ClosedGameExperiment(bot).games(1, range(games))), Counter())
    assert min(facts[fact] for fact in ("furiten", "ron", "tsumo", "exhaustive_draw")) > 10
    result = simulate(games, bot, seed=1, workers=1)
    assert result.wins == [facts[f"seat {seat}"] for seat in range(4)]
    assert result.exhaustive_draws == facts["exhaustive_draw"] == games - sum(result.wins)
    assert result.bot.deal_in.value == pytest.approx(facts["deal_ins"] / games / 4)
    assert result.bot.ready.value == pytest.approx(facts["ready"] / games / 4)
    assert result.bot.turns_to_win.value == pytest.approx(facts["turns"] / sum(result.wins))
    exact = stats.binomtest(sum(result.wins), games).proportion_ci()
    assert result.bot.win[1:] == pytest.approx((exact.low / 4, exact.high / 4))


@pytest.mark.parametrize("weaker", ["best=0.5", "blunder=0.1", "waits"])
def test_weaker_settings_win_measurably_less(weaker):
    result = simulate(2000, weaker, "acceptance", seed=1, workers=1, confidence=0.999)
    assert result.difference.win.high < 0


def test_the_result_does_not_depend_on_the_workers():
    one, three = (simulate(200, "best=0.8", "blunder=0.1", seed=3, workers=n) for n in (1, 3))
    assert one == three


def test_each_bot_holds_each_hand_of_a_wall_twice():
    games = [simulated_game(1, number, "acceptance", "best=0") for number in range(4, 8)]
    assert {game.wall for game in games} == {simulated_game(1, 1).wall}
    for seat in range(4):
        assert [game.players[seat] for game in games].count("acceptance") == 2


def test_a_wall_with_its_rotations_is_one_trial():
    result = simulate(398, "acceptance", "best=0.5", seed=2, workers=1)
    assert (result.games, result.walls) == (400, 100)
    gaps = np.zeros(100)
    for number, game in enumerate(
        ClosedGameExperiment("acceptance", "best=0.5").games(2, range(400))
    ):
        if game.result.winner is not None:
            gaps[number // 4] += 1 if game.players[game.result.winner] == "acceptance" else -1
    interval = stats.ttest_1samp(gaps / 8, 0).confidence_interval()
    assert result.difference.win == pytest.approx((gaps.mean() / 8, *interval))


def test_the_gap_in_turns_has_the_spread_that_a_jackknife_finds():
    rows = ClosedGameExperiment("acceptance", "best=0.5").outcomes(2, range(500), new_stop_flag())
    rest = rows.sum(axis=0) - rows
    error = np.std(rest[:, 3] / rest[:, 0] - rest[:, 7] / rest[:, 4]) * np.sqrt(499)
    gap = simulate(2000, "acceptance", "best=0.5", seed=2, workers=1).difference.turns_to_win
    assert gap.high - gap.value == pytest.approx(1.97 * error, rel=0.02)


def test_equal_bots_do_not_differ_but_the_interval_keeps_a_width():
    gap = simulate(200, "best=0.5", "best=0.5", seed=1, workers=1).difference.win
    assert gap.low < gap.value == 0 < gap.high


def test_a_bot_that_never_wins_has_an_upper_bound_and_no_turns():
    rates = simulate(40, "blunder=1", "acceptance", seed=1, workers=1).bot
    assert rates.win.value == 0 < rates.win.high and np.isnan(rates.turns_to_win.value)


@pytest.mark.parametrize("truth", [0.002, 0.3])
def test_a_rates_interval_covers_the_truth_when_a_walls_hands_go_together(truth):
    generator, covered = np.random.default_rng(1), 0
    for _ in range(400):
        tally = Tally(["wins"])
        tally.add(2 * generator.binomial(4, truth, (200, 1)))
        _, low, high = rate(tally, "wins", 8, 0.95)
        covered += low <= truth <= high
    assert covered >= 0.93 * 400


@pytest.mark.parametrize("settings", [{}, {"alone": True}, {"best": 0.6, "blunder": 0.1}])
def test_skipping_hopeless_discards_changes_no_game(settings):
    class ValuesEveryDiscard(Efficiency):
        pass

    quick, full = (
        play_walls([Bot(kind(FOUR_PLAYER), **settings)], 1, range(300), new_stop_flag())
        for kind in (Efficiency, ValuesEveryDiscard)
    )
    assert quick.tobytes() == full.tobytes()


def test_a_bot_whose_evaluator_gives_two_answers_is_refused():
    @evaluator
    def unseeded(counts):
        return np.random.default_rng().random()

    with pytest.raises(TazlabError, match="cannot be repeated from its seed"):
        simulate(40, Bot(unseeded), "acceptance", seed=1)
