import os

import pytest

from tazlab.framework import TazlabError
from tazlab.framework.io.files import decode, read_text, write_whole


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_text_reads_the_same_however_it_was_saved(tmp_path, encoding, line_end):
    (tmp_path / "file").write_bytes(f"café{line_end}Ç{line_end}".encode(encoding))
    assert read_text(tmp_path / "file") == "café\nÇ\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("ÄÖ;1,5", "cp1252"),
        ("Œ’€,1\n", "cp1252"),
        ("🀇🀉", "utf-8"),
        ("# coding: cp1252\nÄ", "utf-8"),
    ],
)
def test_short_text_that_is_not_prose(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_a_file_past_the_limit_is_refused(tmp_path):
    (tmp_path / "file").write_text("x" * 11)
    with pytest.raises(TazlabError, match="larger than the limit"):
        read_text(tmp_path / "file", limit=10)


def test_a_failed_write_leaves_the_old_file_and_no_other(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    write_whole(tmp_path / "file", "old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(TazlabError, match="No space left"):
        write_whole(tmp_path / "file", "new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
