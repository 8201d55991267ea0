import pytest

from tazlab.evaluators import melds
from tazlab.framework import sample_tazs
from tests.evaluators.melds import twin


@pytest.mark.parametrize("game", [*twin.GAMES, melds.load_melding("rummikub")], ids=str)
def test_the_best_split_is_legal_and_leaves_its_deadwood(game):
    tiles = game.tile_set
    for row in sample_tazs(tiles, 11, 20, seed=2):
        split = melds.best(row, game)
        assert split.left + [tile for meld in split.melds for tile in meld.tiles] == split.hand
        assert split.left.counts @ tiles.points == split.deadwood == melds.deadwood(row, game)
        assert sum(meld.type == "pair" for meld in split.melds) <= game.pairs
        for meld in split.melds:
            kinds = tuple(sorted(map(tiles.kind, meld.stands_for)))
            assert kinds == kinds[:1] * 2 if meld.type == "pair" else kinds in twin.all_melds(game)
            assert all(a == b or a in game.wilds for a, b in zip(*meld[1:], strict=True))


def test_a_run_that_wraps_is_written_in_its_order():
    split = melds.best("As 2s Ks Qs", melds.Melding("cards", wrap=True))
    assert [str(meld) for meld in split.melds] == ["Qs Ks As 2s"]
