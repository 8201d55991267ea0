import pytest

from tazlab.framework import TazlabError
from tazlab.solitaire import win_rate
from tazlab.solitaire.players.names import find_player


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("saef", "'saef' is not one of random, safe"),
        ("", "is not one of"),
        ("safe,", "'' in player 'safe,'"),
        ("safe,uper=2", "'uper' in player"),
        ("upper,upper=2", "names upper twice"),
        ("safe=2", "safe takes no weight"),
        ("upper=", "weight of upper must be a number"),
        ("upper=nan", "weight of upper must be a number"),
        ("upper=1e300", "weight of upper must be a number"),
        ("lookahead=0", "at least 1"),
        ("playouts=1000000", "at most 20,000"),
        ("lookahead=2.5", "whole number"),
        ("mine.py", "name the object in the file"),
        ("absent.py:f", "cannot read absent.py"),
        (3, "a name or a function"),
    ],
)
def test_a_bad_name_is_refused_with_its_cause(name, message):
    with pytest.raises(TazlabError, match=message):
        find_player(name)


def test_a_players_identity_is_its_meaning_and_not_its_spelling():
    def identity(name):
        return find_player(name).describe()

    assert identity("safe,upper,freed=2") == identity(" freed = 2.0, upper=1,gap=0,safe")
    assert identity("lookahead") == identity("tuned,lookahead") != identity("lookahead,random")
    assert identity("safe") != identity("random")
    assert (
        identity("tuned,upper=2")["weights"]["upper"] == identity("tuned")["weights"]["upper"] + 2
    )


def test_casual_lies_between_random_and_tuned_by_its_skill():
    players = ["casual=0", "casual", "casual=0.9", "casual=1", "tuned"]
    none, some, much, full, tuned = (win_rate("turtle", 4000, player=p, seed=1) for p in players)
    assert none.low < 0.0576 < none.high  # The known rate of random play.
    assert none.high < some.low and some.high < much.low and full == tuned


@pytest.mark.parametrize("name", ["casual=2", "casual=nan", "casual=", "casual,upper", "best=1"])
def test_casual_and_best_refuse_bad_terms(name):
    with pytest.raises(TazlabError, match=r"skill|takes no"):
        find_player(name)
