import pytest
from hypothesis import given, settings

from tazlab.framework import TazlabError
from tazlab.solitaire import load_layout, win_rate
from tazlab.solitaire.players import compare, play
from tests.solitaire.rules import replay, small_deals, try_every_move


@settings(max_examples=60)
@given(small_deals(most_tiles=16))
def test_seeing_all_it_wins_every_small_deal_that_can_be_won(deal):
    assert (not replay(deal, play(deal, "strong=16", 1, sees="all"))) == try_every_move(deal)


def test_even_with_few_samples_it_beats_greedy_play():
    result = compare(load_layout("turtle"), ["greedy", "strong=32"], 50, seed=1, workers=1)
    assert result.differences[0].low > 0


def test_it_plays_on_after_a_reshuffle():
    options = {"player": "strong=8", "seed": 1, "sees": "free", "workers": 1}
    pebble = load_layout("pebble")
    without, using = (win_rate(pebble, 100, reshuffles=n, **options).successes for n in (0, 3))
    assert without < using


def test_it_takes_no_other_term():
    with pytest.raises(TazlabError, match="strong takes no other term"):
        win_rate(load_layout("pebble"), 1, player="strong,upper")
