import pytest

from tazlab.framework import TazlabError
from tazlab.solitaire import load_layout, random_deal, win_rate
from tazlab.solitaire.players import compare, play

TURTLE = load_layout("turtle")


def test_a_comparison_counts_the_games_that_play_gives():
    from scipy.stats import binomtest

    names, deals = ["safe", "tuned", "greedy"], 150
    result = compare(TURTLE, names, deals, all_pairs=True, seed=2, workers=2)
    won = {
        name: {i for i in range(deals) if len(play(random_deal(TURTLE, 2, i), name, 2, i)) == 72}
        for name in names
    }
    assert {name: rate.successes for name, rate in result.rates.items()} == {
        name: len(games) for name, games in won.items()
    }
    assert [(pair.player, pair.against) for pair in result.differences] == [
        ("tuned", "safe"),
        ("greedy", "safe"),
        ("greedy", "tuned"),
    ]
    for pair in result.differences:
        gained, lost = won[pair.player] - won[pair.against], won[pair.against] - won[pair.player]
        assert (pair.gained, pair.lost) == (len(gained), len(lost))
        assert pair.low < pair.difference == (len(gained) - len(lost)) / deals < pair.high
        assert pair.p_value == pytest.approx(binomtest(len(gained), len(gained | lost)).pvalue)
    least = min(result.differences, key=lambda pair: pair.p_value)
    assert least.holm_p_value == pytest.approx(3 * least.p_value)


def test_rates_and_ceiling_are_those_of_win_rate():
    result = compare(TURTLE, {"a": "random", "b": "tuned", "c": "safe"}, 500, sees="free", seed=3)
    assert result.rates["b"] == win_rate(TURTLE, 500, player="tuned", sees="free", seed=3)
    assert result.ceiling == win_rate(TURTLE, 500, seed=3)
    assert [(pair.player, pair.against) for pair in result.differences] == [("b", "a"), ("c", "a")]


def test_a_player_does_not_differ_from_itself():
    (pair,) = compare(TURTLE, {"a": "safe", "b": "safe"}, 300, seed=1).differences
    assert (pair.gained, pair.lost, pair.holm_p_value) == (0, 0, 1)
    assert pair.low < 0 < pair.high


@pytest.mark.parametrize(
    ("players", "options", "message"),
    [
        (["safe"], {}, "from 2 to 64 players, not 1"),
        ("safe", {}, "a list of players"),
        (["safe", "safe"], {}, "'safe' is taken"),
        ({"perfect play": "safe", "b": "tuned"}, {}, "is taken"),
        (["safe", "tuned"], {"sees": "some"}, "free, showing or all"),
    ],
)
def test_a_bad_comparison_is_refused(players, options, message):
    with pytest.raises(TazlabError, match=message):
        compare(TURTLE, players, 10, **options)
