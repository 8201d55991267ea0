import pytest

from tazlab.evaluators.mahjong.full_game.strategy import Strategy
from tazlab.evaluators.mahjong.full_game.view import Move, View
from tazlab.evaluators.mahjong.practice.bots.bot import as_bot


def tiles(text):
    return tuple(f"{rank}{group[-1]}" for group in text.split() for rank in group[:-1])


def choice(bot, hand, offered=None, melds=(), riichi_river=""):
    """East's move. The next seat is in riichi if it has a river."""
    hand, river = tiles(hand), tiles(riichi_river)
    moves = (offered, Move("pass")) if offered else tuple(Move("discard", t) for t in set(hand))
    events = [{"type": "dahai", "actor": 1, "pai": tile} for tile in river]
    view = View(
        *(moves, 1, 0, 0, 0, hand, None, (melds, (), (), ()), ((), river, (), ())),
        *((False, bool(river), False, False), (25_000,) * 4, (), 50, tuple(events)),
    )
    return str(moves[Strategy(as_bot(bot))(view)])


DRAGON, GUEST_WIND = (Move("pon", tile, (tile, tile)) for tile in ("7z", "3z"))
CHI = Move("chi", "4m", ("2m", "3m"))


@pytest.mark.parametrize(
    ("bot", "hand", "offered", "takes"),
    [
        ("", "123m 45p 11789s 1z 77z", DRAGON, True),
        ("no-calls", "123m 45p 11789s 1z 77z", DRAGON, False),
        ("", "123m 45p 11789s 1z 33z", GUEST_WIND, False),
        ("", "23m 45p 22678s 888p 1z", CHI, True),
        ("", "23m 45p 22678s 999p 1z", CHI, False),
        ("", "23m 45p 22678s 777z 1z", CHI, True),
        ("", "234m 45p 22678s 888p", CHI, False),
    ],
)
def test_it_calls_only_to_come_nearer_with_a_way_to_score(bot, hand, offered, takes):
    assert choice(bot, hand, offered) == (str(offered) if takes else "pass")


def test_after_calling_for_all_simples_it_keeps_to_them():
    assert choice("", "4568p 22s 888s 99m", melds=(CHI,)) == "discard 9m"


def test_it_folds_with_a_safe_tile_unless_it_is_ready_or_told_not_to():
    far, ready = "123m 456p 2468s 9m 19p 5z", "123m 456p 234s 78s 99m 5z"
    assert choice("", far, riichi_river="5p") == "discard 5p"
    assert choice("no-folds", far, riichi_river="5p") != "discard 5p"
    assert choice("", ready, riichi_river="5p") == "discard 5z"
    assert choice("", "123m 45p 19789s 1z 77z", DRAGON, riichi_river="5p") == "pass"


def test_with_no_safe_tile_it_prefers_suji():
    assert choice("", "1245m 2468p 234568s", riichi_river="4m") == "discard 4m"
    assert choice("", "1255m 2468p 234568s", riichi_river="4m") == "discard 1m"


def test_it_keeps_the_red_five():
    assert choice("", "405m 123p 456p 789s 99p") == "discard 5m"


def test_the_chance_bot_discards_from_a_hand_with_a_meld():
    assert "1z" in choice("chance,alone", "123m 45p 11789s 1z", melds=(DRAGON,))
