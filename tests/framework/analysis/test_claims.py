import pytest

from tazlab.evaluators import find_evaluator
from tazlab.framework import (
    TazlabError,
    TileSet,
    check,
    evaluator,
    terminal_is_worst,
    wait_count,
)

TILES = TileSet("ab", 5, ["J"], 2)
waits = find_evaluator("waits", TILES)


def test_the_theorem_holds_only_as_proved():
    assert terminal_is_worst(find_evaluator("waits")).checked == 6 * 21
    assert terminal_is_worst(find_evaluator("waits", "three-player"))
    upset = terminal_is_worst(find_evaluator("waits-literal")).counterexample
    assert (upset.terminal_value, upset.simple_value) == (34, 22)
    assert not terminal_is_worst(find_evaluator("waits", TileSet("a", 3)))


def test_check_finds_the_first_counterexample():
    assert check(lambda taz: wait_count(taz) >= 0, TILES, 2).checked == 66
    assert str(check(lambda taz: not taz.is_suzi, TILES, 2).counterexample) == "14a"
    assert str(check(lambda rows: rows[:, 10] < 2, TILES, 2, batch=True).counterexample) == "J J"


def test_more_counterexamples_come_in_order():
    verdict = check(lambda taz: not taz.is_suzi, TILES, 2, counterexamples=9)
    assert list(map(str, verdict.counterexamples)) == ["14a", "25a", "14b", "25b"]
    assert verdict.checked == 66
    upsets = terminal_is_worst(find_evaluator("waits-literal"), counterexamples=3).counterexamples
    assert [str(upset.simple) for upset in upsets] == ["2m", "3m", "4m"]


def test_a_symmetric_claim_is_tried_once_a_class_and_counts_every_taz():
    verdict = check(lambda taz: not taz.is_suzi, TILES, 2, symmetric=True, counterexamples=9)
    assert (verdict.checked, [taz.is_suzi for taz in verdict.counterexamples]) == (66, [True])
    with pytest.raises(TazlabError, match="not symmetric"):
        check(lambda taz: "1a" not in taz, TILES, 2, symmetric=True)


def test_the_theorem_checks_as_many_cases_by_symmetry(monkeypatch):
    @evaluator(TILES, batch=True, symmetric=True)
    def simples(counts):
        return counts @ TILES.simples

    plain = terminal_is_worst(simples, 3)
    monkeypatch.setattr("tazlab.framework.analysis.claims.MAX_EXHAUSTIVE", 0)
    assert plain.holds and terminal_is_worst(simples, 3) == plain
