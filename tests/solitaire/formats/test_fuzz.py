"""Whatever is done to a file, it is read or refused with a TazlabError."""

from itertools import cycle

import pytest

from tazlab.solitaire.formats.reader import read_file
from tests.fuzzing import ROUNDS, fuzz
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


@pytest.mark.parametrize("format", SAMPLES)
def test_only_a_tazlab_error_escapes_from_a_damaged_file(format, tmp_path):
    (name, clean), named = SAMPLES[format], cycle([None, format])
    assert len(read_file(saved(tmp_path, name, clean)).layout(0)) == 4

    def read(path):
        reading = read_file(path, format=next(named))
        reading.layouts()
        if reading.saved:
            reading.position()

    assert fuzz(read, tmp_path / name, clean) < ROUNDS
