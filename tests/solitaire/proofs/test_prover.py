import random
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tazlab.framework import TazlabError
from tazlab.framework.jit.stop import new_stop_flag
from tazlab.solitaire import Deal, Layout, load_layout, proofs, random_deal, read_deal
from tazlab.solitaire.proofs.loss_checker import ALL_HOLD, check_steps
from tazlab.solitaire.proofs.win_checker import holding_of, winning_rows
from tazlab.solitaire.solver import LOST, Judge
from tests.solitaire.rules import row, small_deals, try_every_move
from tests.support import data_path, data_rows


@settings(max_examples=300)
@given(small_deals(copies=(2, 4, 4, 6, 8)))
def test_every_small_deal_gets_a_true_proof(deal):
    assert proofs.check(proofs.prove(deal)) == (True, try_every_move(deal), None)


@cache
def lost_deals(copies, count):
    """The losses that take most learning, on a block whose depth grows with the copies."""
    layout = Layout([(2 * x, 2 * y, z) for x in range(6) for y in range(2) for z in range(copies)])
    faces = np.array([random_deal(layout, 2, i, copies=copies).face_numbers for i in range(300)])
    verdicts, dead_ends, _ = Judge(layout).findings(faces, 150, new_stop_flag())
    hardest = np.argsort(-dead_ends * (verdicts == LOST), kind="stable")[:count]
    return [Deal(layout, faces[index]) for index in hardest]


@pytest.mark.parametrize("copies", [4, 6, 8])
def test_a_short_proof_needs_every_one_of_its_steps(copies):
    found = [proofs.prove(deal) for deal in lost_deals(copies, 6)]
    assert max(len(proof["steps"]) for proof in found) > 5
    for proof in found:
        assert proofs.check(proof).valid
        steps = proof["steps"]
        for number in range(len(steps))[:10] if len(steps) <= 200 else ():
            assert not proofs.check(proof | {"steps": steps[:number] + steps[number + 1 :]}).valid


def twin_accepts(deal, steps):
    pairs = np.array([(n, *pair) for n, step in enumerate(steps) for pair in step], np.int64)
    arguments = deal.face_numbers, pairs.reshape(-1, 3), len(steps), new_stop_flag()
    failing, needed = check_steps(holding_of(deal.layout), *arguments)
    return failing == ALL_HOLD, needed


@pytest.mark.parametrize("copies", [4, 6, 8])
def test_the_compiled_twin_agrees_on_damaged_proofs(copies):
    chance, answers = random.Random(copies), set()
    for deal in lost_deals(copies, 6):
        proof = proofs.prove(deal)
        risk = 1 / sum(map(len, proof["steps"]))
        for _ in range(8):
            steps = [[pair for pair in step if chance.random() > risk] for step in proof["steps"]]
            accepted, needed = twin_accepts(deal, steps)
            if accepted:  # It passes over the steps that nothing rests on.
                steps = [*(step for step, keep in zip(steps, needed, strict=True) if keep), []]
            assert proofs.check(proof | {"steps": steps}).valid == accepted
            answers.add(accepted)
    assert answers == {True, False}


@settings(max_examples=200)
@given(small_deals(10), st.randoms(use_true_random=True))
def test_the_compiled_twin_accepts_just_the_pairings_that_win(deal, chance):
    order = sorted(range(len(deal.faces)), key=lambda tile: (deal.faces[tile], chance.random()))
    partners, pair_of = np.empty((2, len(order)), np.int16)
    partners[order] = np.reshape(order, (-1, 2))[:, ::-1].ravel()
    pair_of[order] = np.arange(len(order)) // 2
    holding, rows = holding_of(deal.layout), partners[None]
    wins = winning_rows(holding, deal.face_numbers[None], rows)[0]
    assert wins == try_every_move(Deal(deal.layout, pair_of))
    assert not winning_rows(holding, np.arange(len(order), dtype=np.int16)[None], rows)[0]


@pytest.mark.parametrize("name", ["turtle", "dragon", "fortress", "pawn", "pyramid", "checkers"])
def test_known_losses_have_true_proofs(name):
    layout = load_layout(data_path(f"deals/verdicts/{name}.xyz"))
    lost = [known for known in data_rows(f"deals/verdicts/{name}.tsv") if known["winnable"] == "no"]
    for known in lost[:8]:
        assert proofs.check(proofs.prove(Deal(layout, known["faces"]))) == (True, False, None)


def test_the_published_deals_have_true_proofs():
    for known in data_rows("deals/published/expected.tsv"):
        proof = proofs.prove(read_deal(data_path("deals/published") / known["file"]))
        assert proofs.check(proof) == (True, known["winnable"] == "yes", None)


@pytest.mark.parametrize("faces", [["flower1", "a", "a", "flower2"], [1, "1", "1", 1]])
def test_faces_in_a_proof_are_equal_just_where_tiles_match(faces):
    first, second, third, fourth = (tile[3] for tile in proofs.prove(row(faces))["tiles"])
    assert first == fourth != second == third


def test_an_undecided_deal_has_no_proof():
    hardest = max(lost_deals(4, 6), key=lambda deal: len(proofs.prove(deal)["steps"]))
    with pytest.raises(TazlabError, match="undecided"):
        proofs.prove(hardest, effort=0)
