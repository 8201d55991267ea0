import contextlib
import random

import pytest

from tazlab.evaluators.mahjong.theory import score_on_graph
from tazlab.evaluators.mahjong.theory.formulas import formula_values
from tazlab.framework import TazlabError


@pytest.mark.parametrize(
    ("text", "function"),
    [
        ("8 − 2c − P − t", lambda c, p, t, f: 8 - 2 * c - p - t),
        ("８－２（ｃ＋ｆ）", lambda c, p, t, f: 8 - 2 * (c + f)),
        ("[p = 0][t ≥ 2] + 2 min(c, 1)", lambda c, p, t, f: (p == 0) * (t >= 2) + 2 * min(c, 1)),
        ("1 if 0 < p <= 2 or not f else -t", lambda c, p, t, f: 1 if 0 < p <= 2 or not f else -t),
        ("ceil(f / 3) + floor(0.1 * 30t)", lambda c, p, t, f: -(-f // 3) + 3 * t),
        ("runk", lambda c, p, t, f: 8 - 3 * c - p - t),
    ],
)
def test_a_formula_reads_as_people_write_it(text, function):
    assert all(value == function(*node) for node, value in formula_values(text).items())


def test_a_formula_can_come_from_a_file(tmp_path):
    (tmp_path / "mine.py").write_text("def rule(c, p, t, f):\n    return 8.0 - 3 * c - p - t\n")
    assert formula_values(f"{tmp_path / 'mine.py'}:rule") == formula_values("runk")


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("", "cannot read the formula"),
        ("8 - (c", "cannot read the formula"),
        ("2² - c", "cannot read the formula"),
        ("8 - x", "'x' has no meaning"),
        ("9 ** 9 ** 9", "has no meaning"),
        ("open('a')", "has no meaning"),
        ("comon", "not one of common, runk, capped"),
        ("8 / c", "fails at 0-0-0-13: it divides by zero"),
        ("f / 2", "at 0-0-0-13 must be a whole number, not '13/2'"),
        ("c+" * 300, "at most 400 characters"),
        ("absent.py:rule", "cannot read absent.py"),
        (lambda c, p, t: 0, "fails at 0-0-0-13: TypeError"),
        (lambda c, p, t, f: None, "must be a whole number"),
        (8, "text or a function"),
    ],
)
def test_a_bad_formula_names_its_fault(formula, message):
    with pytest.raises(TazlabError, match=message):
        formula_values(formula)


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
def test_any_text_is_a_formula_or_a_plain_error():
    pieces = [
        *"cptf0129+-*/%()[],.<=: ²\0",
        "**",
        "min(",
        "floor(",
        " if ",
        " else ",
        "not ",
        "1e999",
    ]
    pieces += ["9" * 150, "1j", "c", "p", "-", "lambda", ".py"]
    dice, read = random.Random(1), 0
    for _ in range(1500):
        with contextlib.suppress(TazlabError):
            read += score_on_graph("".join(dice.choices(pieces, k=dice.randint(1, 6)))).nodes == 147
    assert read > 20
