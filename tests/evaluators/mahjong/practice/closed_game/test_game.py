import pytest

from tazlab.evaluators.mahjong.practice import Game
from tazlab.framework import TazlabError

from .referee import wall_for

ON_3S_6S = "123m456m789m45s11z"
JUNK = ("19m19p19s234567z2p", "258m258p28s23456z", "369m369p79s23457z")


def east_ready(draws):
    return Game(wall_for([ON_3S_6S, *JUNK], draws))


def let_go(game, turns):
    for _ in range(turns):
        game.discard(game.drawn)


def refused(game, move, reason):
    before = game.events()
    with pytest.raises(TazlabError, match=reason):
        move()
    assert game.events() == before


def test_illegal_moves_are_refused_with_their_reason_and_change_nothing():
    game = east_ready("7p")
    refused(game, lambda: game.discard("9s"), "9s is not in your hand")
    refused(game, lambda: game.discard("12m"), "name one tile")
    refused(game, lambda: game.discard("1m", riichi=True), "1m is not ready; riichi takes 7p")
    refused(game, game.tsumo, "7p does not complete")
    refused(game, game.ron, "no discard")
    refused(game, game.decline, "nothing to pass")
    game.discard("E")
    let_go(game, 1)
    refused(game, game.tsumo, "needs a ready hand")
    refused(game, lambda: game.discard("2m", riichi=True), "no discard makes this one ready")


def test_ron_names_the_winner_and_who_dealt_in():
    game = east_ready("7p7p3s")
    let_go(game, 3)
    assert (game.seat, game.offered) == (0, "3s")
    refused(game, lambda: game.discard("1m"), "first call ron on 3s, or pass")
    game.ron()
    assert game.result == ("ron", 0, 2, (0,))
    refused(game, game.tsumo, "over")


def test_a_wait_in_ones_own_river_bars_ron_on_the_other_wait_but_not_tsumo():
    game = east_ready("3s6s7p7p6s")
    let_go(game, 4)
    refused(game, game.ron, "furiten, since 3s is in your own river")
    game.tsumo()
    assert game.result.ending == "tsumo"


@pytest.mark.parametrize("riichi", [False, True])
def test_passing_bars_ron_until_the_next_draw_or_in_riichi_for_good(riichi):
    game = east_ready("7p3s6s7p8p6s")
    game.discard("7p", riichi)
    let_go(game, 1)
    game.decline()
    let_go(game, 1)
    assert game.offered is None and "go by" in game.furiten(0)
    let_go(game, 3)
    assert game.offered == (None if riichi else "6s")


def test_riichi_locks_the_hand():
    game = east_ready("7p7p7p8p1m")
    game.discard("7p", riichi=True)
    let_go(game, 3)
    refused(game, lambda: game.discard("2m"), "must discard the tile that you drew, 1m")
    refused(game, lambda: game.discard("1m", riichi=True), "already in riichi")


def test_riichi_needs_another_draw_and_the_seventieth_discard_ends_the_game():
    game = east_ready("")
    for turn in range(70):
        if turn == 64:
            assert game.drawn in game.riichi_discards()
        if turn == 68:
            refused(game, game.riichi_discards, "4 tiles left in the wall, not 1")
        let_go(game, 1)
        while game.offered:
            game.decline()
    assert game.result == ("exhaustive_draw", None, None, (0,)) and game.tiles_left == 0


def test_of_two_who_can_ron_the_nearer_is_asked_first():
    game = Game(wall_for([ON_3S_6S, JUNK[0], "123p456p789p45s55z", JUNK[1]], "7z3s"))
    let_go(game, 2)
    assert game.seat == 2
    game.decline()
    assert (game.seat, game.offered) == (0, "3s")


def test_a_wall_needs_four_of_each_kind():
    with pytest.raises(TazlabError, match="has 5 of 1m"):
        Game([*wall_for([])[:-1], "1m"])
