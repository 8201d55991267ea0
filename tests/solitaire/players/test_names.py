import pytest

from tazlab.framework import TazlabError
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
