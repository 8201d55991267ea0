from collections import Counter

import numpy as np
import pytest
from scipy.stats import chisquare

from tazlab.framework.rng import streams
from tazlab.solitaire import load_layout, random_deal, random_deals


def philox_words(seed, stream, trial):
    """NumPy's own Philox4x64-10, which steps its counter before each block."""
    counter = ((trial << 64) - 1) % 2**256
    generator = np.random.Philox(key=seed | stream << 64, counter=counter)
    while True:
        yield int(generator.random_raw())


def plain_below(words, bound):
    return next(w * bound >> 64 for w in words if w * bound % 2**64 >= 2**64 % bound)


@pytest.mark.parametrize("key", [(0, 0, 0), (1, 0, 7), (2**63 - 1, 3, 2**62)])
def test_words_are_those_of_numpys_philox(key):
    stream, expected = streams.new_stream(*key), philox_words(*key)
    assert all(streams.next_word(stream) == next(expected) for _ in range(50))


def test_a_huge_bound_rejects_the_words_that_would_bias_it():
    stream, words, bound = streams.new_stream(5, 1), philox_words(5, 1, 0), 3 * 2**61
    assert all(streams.below(stream, bound) == plain_below(words, bound) for _ in range(200))


def test_every_order_of_a_shuffle_is_as_likely():
    stream, orders = streams.new_stream(1, 0), Counter()
    for trial in range(12_000):
        items = np.arange(4)
        streams.start_trial(stream, trial)
        streams.shuffle(stream, items)
        orders[items.tobytes()] += 1
    assert len(orders) == 24
    assert chisquare(list(orders.values())).pvalue > 0.001


def plain_shuffle(words, items):
    items = list(items)
    for last in range(len(items) - 1, 0, -1):
        other = plain_below(words, last + 1)
        items[last], items[other] = items[other], items[last]
    return items


def test_shuffled_rows_are_trials_of_their_own_or_one_run_of_the_stream():
    items, words = np.arange(9, dtype=np.int16), philox_words(5, 1, 0)
    apart = streams.shuffled_rows(streams.new_stream(5, 1), items, 3, first_trial=7)
    assert apart.tolist() == [plain_shuffle(philox_words(5, 1, t), items) for t in (7, 8, 9)]
    running_on = streams.shuffled_rows(streams.new_stream(5, 1), items, 3)
    assert running_on.tolist() == [plain_shuffle(words, items) for _ in range(3)]


@pytest.mark.parametrize(("seed", "index"), [(1, 0), (1, 19_999), (2**40, 10**12)])
def test_a_deal_is_the_documented_shuffle(seed, index):
    names = [f"{n}{suit}" for suit in "mpsz" for n in range(1, 10)][:34] + ["flower", "season"]
    faces = plain_shuffle(philox_words(seed, 0, index), np.repeat(names, 4))
    assert list(random_deal(load_layout("turtle"), seed, index).faces) == faces
    assert [names[face] for face in random_deals("turtle", 1, seed, first=index)[0]] == faces


def test_the_golden_deal_never_changes():
    faces = random_deal(load_layout("turtle"), 1, 0).faces
    assert " ".join(faces[:12]) == "9s 1m 3m 3s 7z season 5s 8p 7p 4p 2z flower"
