import random

import pytest

from tazlab.evaluators.mahjong import parse
from tazlab.evaluators.mahjong.hand_list import parse_all
from tazlab.framework import TazlabError, load_tile_set

PIECES = [*"1159mmpsz80 \n,é", "123m", "77z", "9s", "456p", "[111z]", "1" * 256]


@pytest.mark.parametrize("name", ["four-player", "three-player", "one-suit"])
@pytest.mark.filterwarnings("ignore")
def test_many_texts_are_read_and_written_as_each_is_alone(name, monkeypatch):
    monkeypatch.setattr("tazlab.evaluators.mahjong.hand_list._ROWS_AT_ONCE", 7)
    tiles, dice, right = load_tile_set(name), random.Random(1), {}
    for _ in range(1500):
        text = "".join(dice.choices(PIECES, k=dice.randint(0, 4)))
        try:
            right[text] = parse(text, tiles)
        except TazlabError as error:
            with pytest.raises(TazlabError) as raised:
                parse_all(["1m", text, "1x"], tiles)
            assert str(raised.value) == f"row 1: {error}"
    hands = parse_all(list(right), tiles)
    assert len(hands) > 30 and list(hands) == list(right.values())
    assert list(hands.part(5, 20)) == list(right.values())[5:25]
    for style in ("mpsz", "b3"):
        assert hands.written(style) == [hand.write(style) for hand in right.values()]
