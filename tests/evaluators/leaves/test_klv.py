import math
import struct

import pytest

from tazlab.evaluators import leaves
from tazlab.framework import TazlabError
from tests.fuzzing import fuzz

EXAMPLE = {"?": 25, "A": 1, "AB": -0.5, "B": -2}
NODES = [0x00400002, 0x02C00000, 0x00800000, 0x01800001, 0x02C00000]


def klv(nodes, values):
    return struct.pack(f"<I{len(nodes)}II{len(values)}f", len(nodes), *nodes, len(values), *values)


def read(tmp_path, name, content, **options):
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return dict(leaves.read_table(tmp_path / name, **options).items())


def test_the_klv_layout_byte_for_byte(tmp_path):
    for table, nodes in ((EXAMPLE, NODES), ({}, [0x400000])):
        leaves.write_table(leaves.LeaveTable.from_dict(table), tmp_path / "t.klv2")
        assert (tmp_path / "t.klv2").read_bytes() == klv(nodes, list(table.values()))
        assert dict(leaves.read_table(tmp_path / "t.klv2", "english").items()) == table


def test_a_node_that_does_not_accept_is_no_leave(tmp_path):
    content = klv([*NODES[:3], 0x01000001, NODES[4]], [25, -0.5, -2])
    assert read(tmp_path, "t.klv2", content, alphabet="english") == {"?": 25, "AB": -0.5, "B": -2}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (klv(NODES, [1] * 4)[:-1], "cut short"),
        (klv(NODES, [1] * 4)[:10], "cut short"),
        (klv([0x400001, 0x01C00001], [1]), "cyclic"),
        (klv([0x400009], []), "past the end"),
        (klv(NODES, [1] * 5), "holds 4 leaves"),
        (klv([0x400001, 0x30C00000], [1]), "no built-in alphabet"),
        (klv([0x400001, 0x01C00000], [math.nan]), "finite"),
    ],
)
def test_a_damaged_klv_names_its_fault(tmp_path, content, cause):
    with pytest.raises(TazlabError, match=cause):
        read(tmp_path, "t.klv2", content)


def test_writing_refuses_a_missing_prefix_and_an_overflow(tmp_path):
    file = tmp_path / "t.klv"
    with pytest.raises(TazlabError, match="has no value for Q "):
        leaves.write_table(leaves.LeaveTable.from_dict({"UQ": 1}), file)
    with pytest.raises(TazlabError, match="does not fit"):
        leaves.write_table(leaves.LeaveTable.from_dict({"A": 128}), file)
    assert not file.exists()


def test_fuzz(tmp_path):
    fuzz(
        lambda path: leaves.read_table(path, "english"),
        tmp_path / "t.klv2",
        klv(NODES, [25, 1, -0.5, -2]),
    )
