import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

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
    "odds": lambda text: mahjong.odds(text, 1),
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
        ("12③", "'12' has no suit"),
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
        ("16,16", "id 16 appears twice"),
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


@settings(max_examples=300)
@given(st.text("0123459mpszhrbSPE[], ①東🀄²٣", max_size=12))
def test_any_text_is_a_hand_or_a_plain_error(text):
    hand = None
    with contextlib.suppress(TazlabError):
        hand = parse(text)
    assert hand is None or parse(str(hand)) == hand
