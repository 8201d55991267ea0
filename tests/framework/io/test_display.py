import dataclasses
import importlib
import inspect
import sys
import typing

import numpy as np
import pytest

from tazlab import solitaire
from tazlab.evaluators import mahjong
from tazlab.evaluators.mahjong import practice
from tazlab.framework import TazlabError
from tazlab.framework.experiments import Estimate, run
from tazlab.framework.io.display import Results, to_csv
from tests.test_public_names import PUBLIC

HAND = "123m456p789s1122z"
# These are played or dealt, and are no answer to a question.
NO_RESULTS = {"Deal", "Game"}


def is_record(kind):
    return inspect.isclass(kind) and (dataclasses.is_dataclass(kind) or hasattr(kind, "_fields"))


def returned(hint):
    """The records that a function returns, or the list that holds them."""
    kind, inner = typing.get_origin(hint) or hint, typing.get_args(hint)
    if is_record(kind):
        return [kind]
    found = [record for part in inner for record in returned(part)]
    return [kind] if kind in (list, Results) and found else found


def test_whatever_a_public_function_answers_has_a_table():
    kinds = set()
    for package, names in PUBLIC.items():
        for name in names.split():
            function = getattr(importlib.import_module(package), name)
            for form in typing.get_overloads(function) if inspect.isfunction(function) else ():
                kinds.update(returned(form.__annotations__.get("return")))
            if inspect.isfunction(function):
                hint = function.__annotations__.get("return")
                kinds.update(set(returned(hint)) - ({list} if name.startswith("read_") else set()))
    results = [kind for kind in kinds if kind.__name__ not in NO_RESULTS]
    assert {"WinRate", "Odds", "Agreement", "Results"} < {kind.__name__ for kind in results}
    lacking = [k for k in results if not (hasattr(k, "to_frame") and hasattr(k, "_repr_html_"))]
    assert lacking == []


def pebble():
    return solitaire.load_layout("pebble")


@pytest.mark.parametrize(
    ("make", "column", "values"),
    [
        (lambda: solitaire.win_rate(pebble(), 7), "trials", [7]),
        (lambda: solitaire.rank_layouts([pebble()], 7), "tiles", [24]),
        (lambda: solitaire.solve(solitaire.random_deal(pebble(), 1)), "move", [*range(1, 13)]),
        (
            lambda: solitaire.players.compare(pebble(), ["safe", "random"], 7),
            "player",
            ["safe", "random", "perfect play"],
        ),
        (lambda: run(lambda seed, trials: {"x": np.array(trials)}, 5), "value", [2]),
        (lambda: mahjong.acceptance(HAND), "accepted", ["12z"]),
        (lambda: mahjong.acceptance(np.array([mahjong.parse(HAND).counts] * 2)), "count", [4, 4]),
        (lambda: mahjong.discards("1112z5m"), "discard", ["5m", "2z", "1z"]),
        (lambda: mahjong.census(2), "shanten", [-1, 0]),
        (lambda: practice.simulate(games=4, seed=1), "of", ["bot"]),
    ],
)
def test_results_make_frames_and_tables(make, column, values):
    result = make()
    assert result.to_frame()[column].tolist() == values
    assert isinstance(result, solitaire.Solution) or f"<th>{column}</th>" in result._repr_html_()


def test_users_text_stays_text():
    table = Results([{"<i>": "=1+1", "rate": Estimate(0.5, -1, 1)}, {"<i>": "<b>\x1b"}])
    assert "<i>" not in table._repr_html_() and r"&lt;b&gt;\x1b" in table._repr_html_()
    assert to_csv(table).splitlines()[:2] == ["<i>,rate,rate_low,rate_high", "'=1+1,0.5,-1,1"]


def test_a_long_table_is_cut_in_a_notebook_but_not_in_a_frame():
    table = Results({"n": n} for n in range(1000))
    assert (table._repr_html_().count("<td>"), len(table.to_frame())) == (300, 1000)


def test_only_a_frame_needs_pandas(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    assert "<td>0.5</td>" in Estimate(0.5, 0, 1)._repr_html_()
    with pytest.raises(TazlabError, match=r"pip install '.\[frames\]'"):
        Estimate(0.5, 0, 1).to_frame()
