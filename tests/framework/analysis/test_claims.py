from tazlab.evaluators import find_evaluator
from tazlab.framework import (
    TileSet,
    check,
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
