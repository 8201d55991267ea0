import math
import struct

import numpy as np
import pytest

from tazlab.evaluators import leaves
from tazlab.framework import LeaveMap, TazlabError, evaluator, keep
from tests.support import data_path, data_rows

EXAMPLE = {"?": 25, "A": 1, "AB": -0.5, "B": -2}
NODES = [0x00400002, 0x02C00000, 0x00800000, 0x01800001, 0x02C00000]


def klv(nodes, values):
    return struct.pack(f"<I{len(nodes)}II{len(values)}f", len(nodes), *nodes, len(values), *values)


def read(tmp_path, name, content, **options):
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return dict(leaves.read_table(tmp_path / name, **options).items())


@pytest.mark.filterwarnings("ignore:.*bag")
def test_real_files_hold_their_published_values():
    rows = data_rows("leaves/expected.tsv")
    for total in data_rows("leaves/totals.tsv"):
        own = [row for row in rows if row["file"] == total["file"]]
        alphabet = data_path("leaves/alphabets") / own[0]["alphabet"]
        table = leaves.read_table(data_path("leaves") / total["file"], alphabet)
        assert [table[row["leave"]] for row in own] == [float(row["value"]) for row in own]
        assert len(table) == int(total["leaves"])
        assert math.fsum(table.to_arrays()[1].tolist()) == pytest.approx(float(total["sum"]), 1e-12)


def test_a_real_table_in_the_leave_map(tmp_path):
    table = leaves.read_table(data_path("leaves/CSW24.klv2"))
    cache = LeaveMap(table, table.parse("?AEEQRS"))
    steps = [(cache.index, cache.value)]
    for tile in "QEA?E":
        cache.take(tile)
        steps.append((cache.index, round(cache.value, 3)))
    assert steps == [
        (127, 0),
        (111, 39.983),
        (103, 42.268),
        (101, 41.095),
        (100, 17.933),
        (96, 10.439),
    ]
    best = [keep(table, rack)[0] for rack in ("BCDFGHM", "AAAEEIO")]
    assert [(str(k.kept), round(k.value, 3)) for k in best] == [("CH", 3.929), ("E", 0.854)]
    assert round(keep(table, "QUUVVWW", 1)[0].value, 3) == -34.477
    assert [round(table.synergy(s), 3) for s in ("QU", "ING", "??")] == [14.951, 11.435, -14.768]
    with pytest.warns(UserWarning, match="bag holds 1"):
        cache.reset("PIZZAQQ")
    assert np.count_nonzero(cache.values[cache.indices()]) == 31
    leaves.write_table(table, tmp_path / "again.klv2")
    assert leaves.read_table(tmp_path / "again.klv2").describe() == table.describe()


def test_a_complete_file_shows_its_alphabet():
    assert leaves.read_table(data_path("leaves/DISC2.klv2")).tile_set.name == "catalan"
    with pytest.raises(TazlabError, match="wrong alphabet.*catalan"):
        leaves.read_table(data_path("leaves/DISC2.klv2"), "english")


def test_built_in_alphabets_match_the_engines_files():
    for file in data_path("leaves/alphabets").iterdir():
        theirs, ours = map(leaves.load_alphabet, (file, file.stem.split("_")[1]))
        assert theirs == ours
        assert (theirs.scores == ours.scores).all() and (theirs.vowels == ours.vowels).all()


@pytest.mark.parametrize(("line", "cause"), [("Total,11,1,1", "summary"), ("B b,2,3,0", "space")])
def test_a_stray_line_is_no_letter(tmp_path, line, cause):
    (tmp_path / "bag.csv").write_text(f"?,2,0,0\nA,9,1,1\n{line}")
    with pytest.raises(TazlabError, match=cause):
        leaves.load_alphabet(tmp_path / "bag.csv")


def test_tiles_of_several_letters():
    catalan, spanish = map(leaves.load_alphabet, ("catalan", "spanish"))
    assert catalan.write_kinds(catalan.read_kinds("ll·lQUUc\u0327")) == "L[L·L][QU]UÇ"
    assert [len(spanish.read_kinds(text)) for text in ("CH", "[ch]")] == [2, 1]


def test_the_klv_layout_byte_for_byte(tmp_path):
    for table, nodes in ((EXAMPLE, NODES), ({}, [0x400000])):
        leaves.write_table(leaves.LeaveTable.from_dict(table), tmp_path / "t.klv2")
        assert (tmp_path / "t.klv2").read_bytes() == klv(nodes, list(table.values()))
        assert dict(leaves.read_table(tmp_path / "t.klv2").items()) == table


def test_a_node_that_does_not_accept_is_no_leave(tmp_path):
    content = klv([*NODES[:3], 0x01000001, NODES[4]], [25, -0.5, -2])
    assert read(tmp_path, "t.klv2", content) == {"?": 25, "AB": -0.5, "B": -2}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (klv(NODES, [1] * 4)[:-1], "cut short"),
        (klv(NODES, [1] * 4)[:10], "cut short"),
        (klv([0x400001, 0x01C00001], [1]), "cyclic"),
        (klv([0x400009], []), "past the end"),
        (klv(NODES, [1] * 5), "holds 4 leaves"),
        (klv([0x400001, 0x30C00000], [1]), "wrong alphabet"),
        (klv([0x400001, 0x01C00000], [math.nan]), "finite"),
    ],
)
def test_a_damaged_klv_names_its_fault(tmp_path, content, cause):
    with pytest.raises(TazlabError, match=cause):
        read(tmp_path, "t.klv2", content)


@pytest.mark.parametrize("suffix", [".klv2", ".klv", ".klv16", ".csv"])
def test_an_evaluator_round_trips_through_each_format(tmp_path, suffix):
    catalan = leaves.load_alphabet("catalan")
    judge = evaluator(catalan, batch=True)(lambda counts: counts @ (np.arange(27) - 9) / 8)
    leaves.write_table(leaves.tabulate(judge, 3), tmp_path / f"t{suffix}")
    table = leaves.read_table(tmp_path / f"t{suffix}", "catalan")
    counts, values = table.to_arrays()
    assert len(values) == sum(catalan.count_by_size(3)[1:]) and (judge(counts) == values).all()
    assert leaves.LeaveTable.from_arrays(counts, values, catalan).describe() == table.describe()


def test_writing_adds_prefixes_and_refuses_overflow(tmp_path):
    file = tmp_path / "t.klv"
    with pytest.warns(UserWarning, match="prefix"):
        leaves.write_table(leaves.LeaveTable.from_dict({"UQ": 1}), file)
    with pytest.raises(TazlabError, match="does not fit"):
        leaves.write_table(leaves.LeaveTable.from_dict({"A": 128}), file)
    assert dict(leaves.read_table(file).items()) == {"Q": 0, "QU": 1}


def test_a_missing_leave_is_an_error_by_name_and_0_in_a_map():
    table = leaves.LeaveTable.from_dict({**EXAMPLE, "AAAAEEEEIIII": 7})
    assert [LeaveMap(table, rack).value for rack in ("Z", "AAAAEEEEIIII")] == [0, 7]
    with pytest.raises(TazlabError, match="not in"):
        table["Z"]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffMy leaves\r\n\r\nLeave;Value\r\n?;25\r\na;1,0\r\nba;-0,5\r\nb;−2\r\n;\r\n",
        'sep=,\nExported,2024\nvalue,leave\n25,?\n1,A\n"-0,5",AB\n-2,B',
        "?\t25\tnote\nA\t1\nAB\t-.5\nB\t-2e0\n",
    ],
)
def test_a_spreadsheets_csv_reads_like_a_clean_one(tmp_path, text):
    assert read(tmp_path, "t.csv", text) == EXAMPLE


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("AB,1\nBA,2", "line 2: AB is given twice"),
        ("A,1\nA$,2", r"line 2: '\$' is not a tile"),
        ("A,oops\nB,2", "line 1"),
        ("A,1,5\nB,2,5", "one number or two"),
        ("A;1,5\nB;1.234", "ambiguous"),
        ("leave,mean,std\nA,1,2", "which column"),
        ("A,1\nB,2\nTotal,3", "summary"),
        ('A,1\n"AB\nnote",2', "stand together"),
    ],
)
def test_a_doubtful_csv_names_its_fault(tmp_path, text, cause):
    with pytest.raises(TazlabError, match=cause):
        read(tmp_path, "t.csv", text)
