import contextlib
import random

import numpy as np
import pytest

from tazlab.evaluators import find_evaluator, mahjong
from tazlab.evaluators.mahjong import Hand, parse
from tazlab.evaluators.mahjong.practice import Game, Trainer, grade_discards
from tazlab.framework import Context, Taz, TazlabError, TileSet, keep
from tazlab.framework.tiles.tile_set import FOUR_PLAYER, SOLITAIRE
from tests.support import invoke_json

PLAIN = "345s11z"
SPELLINGS = [
    *("345sEE", "345S11H", "s345z11", "3b4b5b EE", "b3 b4 b5 wE wE", "B345 we E"),
    *("s345 11z", "S3 S4 S5 Z11", "345B,11Z", "340s東东", "3s 4s 5sr E E", "🀒🀓🀔🀀🀀"),
    *("３４５ｓ１１ｚ", "80,84,89,108,109", "tenhou.net/2/?q=345s11z"),
    *(
        "34r5s11z",
        "s34r z11",
        "345条东东",
        "三四五索東東",
        "345s1z+1z",
        "s345z11*",
        "80 84 89 108 109",
    ),
    *('["3s", "4s", "5sr", "E", "E"]', "20,21,22,27,27", "codes: 33 34 53 41 41"),
]


def command(*words):
    return lambda text: invoke_json(*(word.format(text) for word in words))


def plain(answer):
    """An answer without its echo of the question, or the redness of a five."""
    if isinstance(answer, list):
        return list(map(plain, answer))
    if isinstance(answer, dict):
        return [plain(value) for key, value in answer.items() if key not in ("hand", "seen")]
    return answer


DOORS = {
    "parse": lambda text: parse(text).kinds(),
    "Hand": lambda text: Hand(FOUR_PLAYER, text).kinds(),
    "Taz": lambda text: Taz("four-player", text),
    "Taz of a larger set": lambda text: Taz(SOLITAIRE, text),
    "plus": lambda text: parse("1m") + text,
    "minus": lambda text: Taz(FOUR_PLAYER, FOUR_PLAYER.copies) - text,
    "in": lambda text: (text in parse(PLAIN), text in parse("345s1z")),
    "shanten": lambda text: mahjong.explain(text).splits,
    "seen": lambda text: mahjong.acceptance("24s11z", seen=text),
    "odds": lambda text: repr(mahjong.odds(text, 1)).replace("'0s'", "'5s'"),
    "grades": lambda text: grade_discards(text, river=text),
    "trainer": lambda text: Trainer(1, text).choices(),
    "keep": lambda text: keep(find_evaluator("waits"), text, 1, seen=text),
    "unseen": lambda text: find_evaluator("efficiency")("24s11z", Context(text)),
    **{name: find_evaluator(name) for name in ("waits", "waits-literal", "efficiency")},
    "the shanten evaluator": find_evaluator("shanten"),
    "taz value": command("taz", "value", "{}"),
    "taz keep": command("taz", "keep", "{}", "--seen", "{}", "--give", "1"),
    "mahjong discards": command("mahjong", "discards", "{}", "--seen", "{}"),
}


@pytest.mark.parametrize("door", DOORS)
def test_every_door_reads_every_spelling(door):
    expected = plain(DOORS[door](PLAIN))
    assert {text: plain(DOORS[door](text)) for text in SPELLINGS} == dict.fromkeys(
        SPELLINGS, expected
    )


@pytest.mark.parametrize("tile", ["5s", "5S", "s5", "S5", "b5", "5b", "0s", "5sr", "🀔", "５ｓ"])
def test_every_door_reads_every_spelling_of_one_tile(tile):
    assert FOUR_PLAYER.kind(tile) == 22 and parse("55s").count(tile) == 2
    assert mahjong.improvements("2455s1z", discard=tile) == mahjong.improvements(
        "2455s1z", discard="5s"
    )
    wall = [label for label in FOUR_PLAYER.labels for _ in range(4)]
    wall = ["5s", *wall[:88], *wall[89:]]
    game = Game([tile if label == "5s" else label for label in wall])
    game.discard(tile)
    assert (list(game.wall), game.river(0)) == (wall, ["5s"])


def test_two_capitals_are_two_winds_and_a_sets_own_names_come_first():
    assert str(Taz(FOUR_PLAYER, "WW")) == "33z"
    assert str(Taz(SOLITAIRE, "WW Flower 3b")) == "3s33z flower"
    own = TileSet("mps", 9, ["1z", "E"])
    assert list(Taz(own, "E 東 🀇")) == ["1m", "1z", "E"] == list(parse("E 東 🀇", own))


def test_a_taz_refuses_the_melds_that_a_hand_keeps():
    assert Hand(FOUR_PLAYER, "0m[111z]") == parse("0m[111z]")
    with pytest.raises(TazlabError, match="has melds"):
        Taz(FOUR_PLAYER, "0m[111z]")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("123m456", "'456' has no suit"),
        ("1m 12③", "'12' has no suit"),
        ("12+3m", "'12' has no suit"),
        ("12[111z]3m", "'12' has no suit"),
        ("m123p", "mixes suit first with suit last"),
        ("123 S 456p", "S after '123' is ambiguous"),
        ("55mr", "'55mr' is ambiguous"),
        ("5zr", "0z is no tile"),
        ("1m x", "unknown character 'x'"),
        ("1m\x1b[", "bracket"),
        ("123mm", "has no digits"),
        ("8z", "8z is no tile"),
        ("05555m", "5 of 5m"),
        ("11m[111m]", "5 of 1m"),
        ("1" * 300 + "m", "300 .* 1m"),
        ("🀢", "plum.* not in the set"),
        ("1,2,3", "Tenhou ids, or ranks"),
        ("12,136", "136 is no Tenhou id"),
        ("60,60", "id 60 appears twice"),
        ("1z[891m]", "'189m' is not a run"),
        ("1z[89m1p]", "'89m1p' is not a run"),
        ("1z[123z]", "'123z' is not a run"),
        ("1z[]", "'' is not a run"),
        ("1z[123m", "not closed"),
        ("1m" * 60_000, "longer than 100,000"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_errors_name_their_cause(text, message):
    with pytest.raises(TazlabError, match=message):
        parse(text)


PIECES = [
    *"0123459mpszhrbSPEW[](),+-=*: '\"①東三万🀄²٣\0",
    "ids:",
    "m1111",
    "41 ",
    "flower",
    "9" * 5000,
]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("tiles", [FOUR_PLAYER, SOLITAIRE, TileSet("rb", 13, ["joker"])], ids=str)
def test_any_text_is_a_hand_or_a_plain_error(tiles):
    dice, read = random.Random(1), 0
    for _ in range(1500):
        text = "".join(dice.choices([*PIECES, "3r", "12b", "1m", "s2"], k=dice.randint(1, 7)))
        with contextlib.suppress(TazlabError):
            tiles.kind(text)
        with contextlib.suppress(TazlabError):
            Taz(tiles, text)
        try:
            hand = parse(text, tiles)
        except TazlabError:
            continue
        assert parse(str(hand), tiles).kinds() == hand.kinds()
        assert hand.melds or Taz(tiles, text).kinds() == hand.kinds()
        read += 1
    assert read > 20


NAMES = ["1m", "4m", "7m", "1p", "4p", "5pr", "1s", "4s", "7s", "E", "S", "W", "N", "P"]
LIST_DOORS = {
    "parse": parse,
    "Hand": lambda tiles: Hand(FOUR_PLAYER, tiles),
    "Taz": lambda tiles: Taz(FOUR_PLAYER, tiles),
    "shanten": mahjong.shanten,
    "discards": mahjong.discards,
    "explain": mahjong.explain,
    "odds": lambda tiles: mahjong.odds(tiles, 1),
    "seen by a batch": lambda tiles: mahjong.acceptance(["23m11z", "1z"], tiles).count.tolist(),
    "grades": lambda tiles: grade_discards(tiles, river=tiles, seen=tiles),
    "trainer": lambda tiles: Trainer(1, tiles).kept,
    "evaluator": find_evaluator("shanten"),
    "unseen": lambda tiles: find_evaluator("efficiency")("23m11z", Context(tiles)),
}
IDS = [0, 12, 24, 36, 48, 52, 72, 84, 96, 108, 112, 116, 120, 124]


@pytest.mark.parametrize("door", LIST_DOORS)
def test_a_list_of_single_tiles_is_one_hand(door):
    expected = LIST_DOORS[door]("147m140p147s12345z")
    for tiles in (NAMES, tuple(NAMES), np.array(NAMES), IDS, np.array(IDS)):
        assert LIST_DOORS[door](tiles) == expected


def test_a_list_of_longer_texts_or_of_tazs_is_still_a_batch():
    assert parse("1m") + ["E", "2m"] == parse("12m1z")
    assert mahjong.shanten(["11m", "1z"]).tolist() == [-1, 0]
    assert mahjong.shanten([parse("1m"), parse("1z")]).tolist() == [0, 0]
    assert mahjong.acceptance(["23m11z", "23m11z"], seen=["1m", "9m"]).count.tolist() == [7, 8]
