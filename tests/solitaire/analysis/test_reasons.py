import re
from itertools import combinations, permutations

import pytest
from hypothesis import given, settings

from tazlab import solitaire
from tazlab.solitaire import Deal, Layout, analysis
from tazlab.solitaire.analysis.reasons import lock_sentence
from tests.solitaire.rules import free_rule, row, small_deals, try_every_move

NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight"]


def piles(*stacks):
    """Stacks that stand apart, each from the bottom up."""
    places = [(4 * x, 0, z) for x, stack in enumerate(stacks) for z in range(len(stack))]
    return Deal(Layout(places), [face for stack in stacks for face in stack])


@pytest.mark.parametrize(
    ("deal", "sentence"),
    [
        (piles("AA"), "the two A lie in one stack, so no two are free together"),
        (piles("ABAAA", "B"), "all four A lie in one stack, so no two are free together"),
        (
            piles(["flower1", "flower2", "flower3"], ["flower4"]),
            "three flowers lie in one stack, so each needs a partner from elsewhere, "
            "and there is only one other",
        ),
        (
            Deal(Layout([(0, 0, 0), (2, 0, 0), (0, 2, 0), (1, 1, 1)]), [7] * 4),
            "one '7' buries the other three, so it never has a free partner",
        ),
        (
            row("CABABC"),
            "one row holds A B A B in that order, which cannot be paired off from its ends",
        ),
        (
            piles("AB", "BA"),
            "A and B block each other, however they are paired: "
            "one A is buried under one B, and one B is buried under one A",
        ),
        (row("ABBA"), ""),
    ],
)
def test_common_shapes_have_words_of_their_own(deal, sentence):
    assert analysis.why_unwinnable(deal) == sentence


def test_a_long_lock_is_counted():
    deal = piles(*zip(range(9), [*range(1, 9), 0], strict=True))
    assert analysis.why_unwinnable(deal) == (
        "9 faces block each other: no order of moves clears all 18 of their tiles"
    )


def assert_true_of(deal, lock, sentence):
    """Read a sentence back, and check each of its claims by the plain rules."""
    is_free, places = free_rule(deal.layout), deal.layout.positions.tolist()
    tiles_of = {str(face): tiles for face, tiles in lock.items()}
    text = re.sub(r"(flower|season)s", r"\1", sentence.replace("'", ""))

    def stuck(holders):
        present = set(range(len(places)))
        while leaving := {t for t in present - set(holders) if is_free(present, t)}:
            present -= leaving
        return present - set(holders)

    def is_stack(tiles):
        return all(
            abs(places[a][0] - places[b][0]) < 2
            and abs(places[a][1] - places[b][1]) < 2
            and (a in stuck([b]) or b in stuck([a]))
            for a, b in combinations(tiles, 2)
        )

    if found := re.match(r"(?:the |all )?(\w+) (\w+) lie in one stack", text):
        count, tiles = NUMBERS.index(found[1]), tiles_of[found[2]]
        assert 2 * count > len(tiles) and any(map(is_stack, combinations(tiles, count)))
        rest = len(tiles) - count
        assert (f"only {NUMBERS[rest]} other" if rest else "no two") in text
    elif found := re.match(r"one (\w+) buries", text):
        tiles = set(tiles_of[found[1]])
        assert any(tiles - {top} <= stuck([top]) for top in tiles)
    elif found := re.match(r"one row holds (.*) in that order", text):
        along = sorted((places[t], face) for face, tiles in tiles_of.items() for t in tiles)
        assert len({tuple(place[1:]) for place, _ in along}) == 1
        assert [face for _, face in along] == found[1].split()
        assert not try_every_move(row(found[1].split()))
    elif "however they are paired" in text:
        for clause in text.partition(": ")[2].split(", "):
            count, face, how, by = re.fullmatch(
                r"(?:and )?(\w+) (\w+) (?:is|are) (buried under|shut in by) (.*)", clause
            ).groups()
            holders = [t for part in by.split(" and ") for t in tiles_of[part.split()[1]]]
            held = {t for t in tiles_of[face] if t in stuck(set(holders) - {t})}
            if how == "buried under":
                pairs = permutations({*holders, *held}, 2)
                held &= {t for t, top in pairs if top in holders and places[top][2] > places[t][2]}
            assert len(held) >= NUMBERS.index(count)
    else:
        assert text.endswith(f"clears all {sum(map(len, lock.values()))} of their tiles")


@settings(max_examples=150)
@given(small_deals(copies=(2, 2, 4, 4, 6)))
def test_the_sentence_is_true_of_any_small_deal(deal):
    if lock := analysis.locking_faces(deal):
        assert_true_of(deal, lock, lock_sentence(deal, lock))


@pytest.mark.parametrize("index", [5, 270, 339, 432, 689, 1184, 1278])
def test_the_sentence_is_true_of_lost_turtles(index):
    deal = solitaire.random_deal(solitaire.load_layout("turtle"), 1, index)
    assert_true_of(deal, analysis.locking_faces(deal), analysis.why_unwinnable(deal))
