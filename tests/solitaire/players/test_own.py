import pickle
import subprocess
import sys
from functools import partial

import numba
import pytest

from tazlab.framework import TazlabError
from tazlab.solitaire import load_layout, random_deal, win_rate
from tazlab.solitaire.dealing.rules import Rules
from tazlab.solitaire.experiments.sampling import PlayerWinRateExperiment
from tazlab.solitaire.players import GONE, play
from tazlab.solitaire.players.names import find_player

TURTLE = load_layout("turtle")
DEAL = random_deal(TURTLE, 1)


def by_luck(view):
    return view.luck % len(view.moves)


def nth(view, n):
    return n % len(view.moves)


def test_a_player_makes_the_same_moves_in_python_and_in_numba():
    assert play(DEAL, by_luck, 7) == play(DEAL, numba.njit(by_luck), 7) != play(DEAL, by_luck, 8)


def test_a_compiled_random_player_wins_at_the_known_rate():
    result = win_rate(TURTLE, 10_000, player=numba.njit(by_luck), seed=1, confidence=0.999)
    assert result.low < 11_244 / 200_000 < result.high


def test_a_class_gets_a_new_instance_for_each_game():
    turns = set()

    class First:
        def __init__(self):
            self.is_new = True

        def __call__(self, view):
            is_first_turn = (view.faces != GONE).all()
            turns.add((self.is_new, is_first_turn))
            self.is_new = False
            return 0

    win_rate(TURTLE, 5, player=First, seed=1, workers=1)
    assert turns == {(True, True), (False, False)}


def scribble(view):
    view.faces[0] = 1


@pytest.mark.parametrize(
    ("player", "message"),
    [
        (lambda view: -1, "returned -1, not the number of a row"),
        (lambda view: len(view.moves), "not the number of a row"),
        (lambda view: None, "returned 'None'"),
        (lambda view: view.moves[0], "not the number of a row"),
        (lambda view: 1 // 0, r"ZeroDivisionError.*test_own.py, line \d+"),
        (lambda: 0, "TypeError"),
        (scribble, "read-only"),
        (numba.njit(lambda view: 4000), "returned 4000"),
        (numba.njit(lambda view: 0.5), "must return the number of a row"),
        (numba.njit(lambda view: view.faces[144]), "IndexError"),
        (numba.njit(lambda view: view.deal), "numba cannot compile it: Unknown attribute 'deal'"),
    ],
)
def test_a_faulty_player_gets_one_line_that_names_the_fault(player, message):
    with pytest.raises(TazlabError, match=message) as caught:
        play(DEAL, player, 1)
    assert "\n" not in str(caught.value)


def test_a_player_in_a_file_reaches_a_process_that_lacks_the_file(tmp_path):
    file = tmp_path / "odd, name=1.py"
    file.write_text("def last(view):\n    return len(view.moves) - 1\n")
    experiment = PlayerWinRateExperiment(TURTLE, Rules(8), f"{file}:last")
    wins = win_rate(TURTLE, 20, player=f"{file}:last", copies=8, seed=1).successes
    file.unlink()
    worker = (
        "import pickle, sys, numpy; experiment = pickle.load(sys.stdin.buffer); "
        "print(experiment.outcomes(1, range(20), numpy.zeros(1, 'u1')).sum())"
    )
    done = subprocess.run(
        [sys.executable, "-c", worker], input=pickle.dumps(experiment), capture_output=True
    )
    assert int(done.stdout) == wins > 0


def test_editing_a_players_file_changes_the_question(tmp_path):
    def question(source):
        (tmp_path / "mine.py").write_text(source)
        return PlayerWinRateExperiment(TURTLE, Rules(), f"{tmp_path}/mine.py:f").question()

    assert question("f = lambda v: 0") == question("f = lambda v: 0") != question("f = len")


def test_the_settings_of_a_function_are_part_of_its_identity():
    def closure(n):
        return lambda view: nth(view, n)

    for make in (closure, lambda n: partial(nth, n=n)):
        one, same, other = (find_player(make(n)).describe() for n in (1, 1, 2))
        assert one == same != other


def test_an_installed_player_is_found_by_its_entry_point(tmp_path, monkeypatch):
    (tmp_path / "their_players.py").write_text("def first(view):\n    return 0\n")
    (info := tmp_path / "theirs-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: theirs\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[tazlab.players]\nfirst = their_players:first\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert play(DEAL, "first", 1) == play(DEAL, lambda view: 0, 1)
