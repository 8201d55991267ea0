"""Every row of the shared data on notation, shanten and acceptance."""

import pytest

from tazlab.evaluators import mahjong
from tazlab.framework import Taz, TazlabError
from tests.support import data_rows


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", ["mahjong/notation.tsv", "faults/hands.tsv"])
def test_notation(name):
    for row in data_rows(name):
        if row["canonical"] == "error":
            with pytest.raises(TazlabError):
                (mahjong.shanten if "for shanten" in row["note"] else mahjong.parse)(row["typed"])
        else:
            assert str(mahjong.parse(row["typed"])) == row["canonical"], row


def test_labelled_hands_in_each_form():
    rows = data_rows("mahjong/labelled.tsv")
    hands = Taz.to_batch(mahjong.parse(row["hand"]) for row in rows)
    forms = ("standard", "seven_pairs", "thirteen_orphans")
    for form in forms:
        assert mahjong.shanten(hands, forms=form).tolist() == [int(row[form]) for row in rows]
    best = [min(int(row[form]) for form in forms) for row in rows]
    assert mahjong.shanten(hands).tolist() == best
    # A row of seen tiles for each hand sends the batch through the dynamic program.
    assert mahjong.shanten(hands, seen=0 * hands).tolist() == best


@pytest.mark.parametrize("as_batch", [False, True])
def test_corner_cases(as_batch):
    for row in data_rows("mahjong/corner-cases.tsv"):
        tile_set, meld_rule = row["rules"].split(",")
        hand = row["hand"] + (f"[{row['melds']}]" if row["melds"] else "")
        hand = [hand] if as_batch else hand
        if row["shanten"] == "error":
            with pytest.raises(TazlabError):
                mahjong.shanten(hand, tile_set=tile_set, meld_rule=meld_rule)
        else:
            value = mahjong.shanten(hand, tile_set=tile_set, meld_rule=meld_rule)
            assert value == int(row["shanten"]), row


def test_acceptance():
    expected = {}
    for row in data_rows("mahjong/acceptance.tsv"):
        entry = int(row["shanten"]), row["accepted"], int(row["count"])
        expected.setdefault(row["hand"], {})[row["discard"]] = entry
    for hand, entries in expected.items():
        found = {d.discard: (d.shanten, str(d.accepted), d.count) for d in mahjong.discards(hand)}
        assert found == entries, hand


def test_availability():
    rows = data_rows("mahjong/availability.tsv")
    expected = [None if row["shanten"] == "impossible" else int(row["shanten"]) for row in rows]
    assert [mahjong.shanten(row["hand"], seen=row["seen"]) for row in rows] == expected
    hands = [row["hand"] for row in rows]
    batch = mahjong.shanten(hands, seen=[row["seen"] for row in rows]).tolist()
    assert batch == [mahjong.IMPOSSIBLE if value is None else value for value in expected]
    assert mahjong.shanten(hands).tolist() == [int(row["plain_shanten"]) for row in rows]
