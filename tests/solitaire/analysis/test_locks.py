import pytest
from hypothesis import given, settings

from tazlab import solitaire
from tazlab.framework import TazlabError
from tazlab.solitaire import analysis
from tazlab.solitaire.analysis import locks
from tests.solitaire.analysis.twins import groups, locked
from tests.solitaire.rules import row, small_deals, try_every_move
from tests.support import data_path


def assert_minimal_lock(deal, lock):
    assert locked(deal, set(lock))
    assert not any(locked(deal, set(lock) - {face}) for face in lock)
    assert all(list(tiles) == groups(deal)[face] for face, tiles in lock.items())


def test_abab_is_the_reason_in_a_longer_row():
    assert analysis.locking_faces(row("CDABABDC")) == {"A": (2, 4), "B": (3, 5)}


def test_a_face_that_locks_itself_is_found_without_the_general_solver(monkeypatch):
    monkeypatch.delattr(locks.Judge, "general_verdicts")
    deal = solitaire.random_deal("turtle", 1, 5)
    (face,) = analysis.locking_faces(deal)
    assert locked(deal, {face})


def test_flowers_lock_as_one_face():
    assert list(analysis.locking_faces(row(["flower1", "B", "flower2", "B"]))) == ["flower", "B"]


@settings(max_examples=150)
@given(small_deals(copies=(2, 2, 4, 4, 6)))
def test_a_lock_holds_and_needs_each_of_its_faces(deal):
    lock = analysis.locking_faces(deal)
    assert (not lock) == try_every_move(deal)
    if lock:
        assert_minimal_lock(deal, lock)


def test_the_published_unwinnable_deal_has_a_minimal_lock():
    deal = solitaire.read_deal(data_path("deals/published/turtle-unwinnable.txt"))
    assert_minimal_lock(deal, analysis.locking_faces(deal))


@pytest.mark.parametrize("effort", [None, 100_000])
def test_a_quick_lock_keeps_to_its_budget(monkeypatch, effort):
    deal = solitaire.random_deal(solitaire.load_layout("terraces"), 1, 6)
    judge = locks.Judge(deal.layout)
    monkeypatch.setattr(locks, "Judge", lambda layout: judge)
    monkeypatch.setattr(locks, "QUICK_BUDGET", 4000)
    lock = locks.quick_lock(deal, effort)
    # A search that gives up has met one dead end more than its share.
    assert 2000 < judge.general_dead_ends <= 4000 + 5 * 36
    assert lock.short and not lock.minimal


def test_an_undecided_deal_has_no_reason():
    with pytest.raises(TazlabError, match="undecided"):
        analysis.locking_faces(
            solitaire.random_deal(solitaire.load_layout("turtle"), 1, 1), effort=0
        )
