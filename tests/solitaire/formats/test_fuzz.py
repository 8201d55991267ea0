"""Whatever is done to a file, it is read or refused with a TazlabError."""

import random
import re

import pytest

from tazlab.framework import TazlabError
from tazlab.solitaire.formats.reader import read_file
from tests.solitaire.formats.samples import TINY, TINY_FILES, gnome_save, kmahjongg_save, saved

ROW = [(2 * place, 0, 0) for place in range(4)]
SAMPLES = {
    **{format: (name, text.encode()) for format, (name, text) in TINY_FILES.items()},
    "deal": (
        "deal.csv",
        b'# cover: any\nn,x,y,z,face\n1,0,0,0,A\n2,2,0,0,"B b"\n3,4,0,0,"B b"\n4,6,0,0,A',
    ),
    "gnome-save": (
        "gamesave",
        gnome_save(
            zip(TINY, [0, 1, 4, 5], [True, True, False, False], [0, 0, 1, 1], strict=True)
        ).encode(),
    ),
    "kmahjongg-save": (
        "a.kmgame",
        kmahjongg_save(dict(zip(ROW, [2, 9, 9, 2], strict=True)), ROW[::3], grid=(8, 16, 1)),
    ),
}
SCRAPS = [
    *(bytes([byte]) for byte in b"\0\1\x1a\xff\n\r\t\"'#,;|<>[]{}&.-014aZ"),
    *b"-1 0.5 1e99 1e999 nan null true [] {} &#0; \\ud800 \xff\xfe \xff\xff\xff\xff".split(),
    *(text.encode() for text in ("²", "٣", "\u2028", "\ufeff", "9" * 19, "9" * 5000, "[" * 2000)),
]


def damaged(data, chance):
    for _ in range(chance.randint(1, 3)):
        start = chance.randint(0, len(data))
        end, scrap = start + chance.choice([0, 1, 1, 4, 20, len(data)]), chance.choice(SCRAPS)
        words = [word.span() for word in re.finditer(rb"\w+", data[:400])]
        match chance.randrange(5):
            case 0 if words:
                start, end = chance.choice(words)
            case 1:
                scrap = b""
            case 2:
                scrap = data[start:end] * 2
            case 3:  # A binary file stays aligned.
                end = start + len(scrap)
        data = data[:start] + scrap + data[end:]
    return data


@pytest.mark.parametrize("format", SAMPLES)
def test_only_a_tazlab_error_escapes_from_a_damaged_file(format, tmp_path):
    (name, clean), chance, refused, tries = SAMPLES[format], random.Random(1), 0, 300
    assert len(read_file(saved(tmp_path, name, clean)).layout(0)) == 4
    for attempt in range(tries):
        path = saved(tmp_path, name, damaged(clean, chance))
        try:
            reading = read_file(path, format=format if attempt % 2 else None)
            reading.layouts()
            if reading.saved:
                reading.position()
        except TazlabError:
            refused += 1
    assert 0 < refused < tries
