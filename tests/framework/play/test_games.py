import numpy as np
import pytest

from tazlab.evaluators import find_evaluator, find_game, melds
from tazlab.framework import Taz, TazlabError, TileSet, all_tazs, compare, evaluator, taz_batches
from tazlab.framework.play import play, solve
from tests.framework.play.twin import GAMES, Twin, without

SURE = {"seed": 1, "confidence": 0.999}


@evaluator(batch=True)
def pairs(counts):
    return (counts // 2).sum(axis=1)


def by_pairs(kept):
    return max(reversed(kept), key=lambda hand: sum(hand.count(kind) // 2 for kind in set(hand)))


def dealt_mean(game, chance):
    tazs, weights = zip(*all_tazs(game.tile_set, game.size), strict=True)
    return np.average([chance(tuple(taz.kinds())) for taz in tazs], weights=weights)


@pytest.mark.parametrize("name", ["three suits", "gin"])
def test_the_rate_and_the_regret_are_those_of_a_plain_recursion(name, tmp_path):
    game, twin = GAMES[name], Twin(GAMES[name])
    best = solve(game, tmp_path / "a.table").mean[-1]
    table, own = find_evaluator(tmp_path / "a.table"), pairs.for_tile_set(game.tile_set)
    exact = dealt_mean(game, lambda hand: twin.chance(hand, game.draws, by_pairs))
    first, second = play(game, [own, table], 20_000, put_back=True, **SURE).players
    assert first.rate.low < exact < first.rate.high and second.rate.low < best < second.rate.high
    assert 0 < second.gain.low < best - exact < second.gain.high
    regret = compare(own, table, game.size, games=20_000, **SURE).regret
    assert regret.low < best - exact < regret.high
    hand, left, discard, chance, better, best_chance = regret.mistakes[0]
    for tile, value in ((discard, chance), (better, best_chance)):
        assert twin.chance(tuple((hand - tile).kinds()), left) == pytest.approx(value, rel=3e-4)
    assert compare(table, table, game.size, games=500, **SURE).regret.value == 0
    short = compare(own, table.with_draws(2), game.size, games=100, **SURE).regret
    assert short.game == str(game.with_draws(2)) != regret.game
    # A game of one draw has no discard, so that table is the one to be judged.
    assert compare(table, table.with_draws(1), game.size, games=100).regret.evaluator == "a.table:1"


def test_a_real_wall_never_gives_a_discard_back():
    game, twin = GAMES["one tile"], Twin(GAMES["one tile"])

    @evaluator(game.tile_set)
    def live(counts, unseen):
        return unseen @ counts

    def chance(held, wall, draws):
        total = 0
        for tile in wall if draws else ():
            rest = without(wall, [tile])
            kept = max(sorted((held, tile)), key=rest.count)
            total += twin.is_complete((held, tile)) or chance(kept, rest, draws - 1)
        return total / len(wall)

    whole = tuple(Taz(game.tile_set, game.tile_set.copies).kinds())
    exact = dealt_mean(game, lambda hand: chance(hand[0], without(whole, hand), game.draws))
    played = play(game, live, 20_000, **SURE)
    assert played.low < exact < played.high


def test_compiled_and_plain_evaluators_play_the_same_games_on_any_workers(tmp_path):
    game, distance = find_game("gin", size=7, draws=12), find_evaluator("gin:distance")
    plain = type(distance)(melds.load_melding("gin"), None)
    plain.compiled = lambda: None
    play(game, [distance, plain], 20, seed=1, workers=1, out=tmp_path / "a.json")
    resumed = play(game, [distance, plain], 40, seed=1, workers=2, out=tmp_path / "a.json")
    assert (
        resumed.players[0].wins
        == resumed.players[1].wins
        == play(game, distance, 40, seed=1).players[0].wins
        > 0
    )


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: find_game("mahjong", size=14, draws=1), r"3n\+1 tiles"),
        (lambda: find_game("gin", size=1, draws=1), "never complete"),
        (lambda: play("mahjong", pairs), "is no game"),
        (lambda: play(GAMES["gin"], find_evaluator("gin")), "values cards tiles"),
        (
            lambda: play(find_game("mahjong", size=1, draws=4, tile_set=TileSet("a", 1)), pairs),
            "only 3 tiles",
        ),
        (lambda: play(GAMES["gin"], evaluator(lambda counts: np.nan)), "NaN for every discard"),
    ],
)
def test_a_game_that_cannot_be_played_says_why(attempt, cause):
    with pytest.raises(TazlabError, match=cause):
        attempt()


@pytest.mark.parametrize(
    "rules",
    [{"wrap": True}, {"wilds": ["1a"]}, {"runs": 4, "sets": 2}, {"sets_of": "equal", "pairs": 1}],
)
def test_the_quick_test_passes_every_complete_hand(rules):
    melding = melds.Melding(TileSet("abc", 5, ["x"], 2), **rules)
    (rows, _), *_ = taz_batches(melding.tile_set, 4 + (rules != {"runs": 4, "sets": 2}))
    game = find_game(melding, size=int(rows[0].sum()) - 1, draws=1)
    assert (complete := game.is_complete(rows)).any()
    assert (complete == (melds.distance(rows, melding) == 0)).all()
