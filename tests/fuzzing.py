"""Seeded damage to a reader's input, from which only a TazlabError may escape."""

import random
import warnings

from tazlab.framework import TazlabError

ROUNDS = 300
PIECES = [
    *(bytes([byte]) for byte in b"\0\xff\n\r\t ,;|\"'#?[]{}=.-019"),
    *(text.encode() for text in ("1e999", "9" * 5000, "nan", "[]", "²", "٣", "ß", "\ufeff")),
]


def damaged(sample, generator):
    data = bytearray(sample)
    for _ in range(generator.randint(1, 3)):
        start, other = (generator.randint(0, len(data)) for _ in range(2))
        piece = generator.choice([b"", generator.choice(PIECES), data[other : other + 8]])
        data[start : start + generator.choice([0, 1, len(piece), 12])] = piece
    return bytes(data)


def fuzz(read, path, sample):
    """Call `read(path)` on the sample, and then on many damaged copies of it."""
    sample = sample.encode() if isinstance(sample, str) else sample
    path.write_bytes(sample)
    read(path)
    generator, refused = random.Random(1), 0
    for _ in range(ROUNDS):
        path.write_bytes(damaged(sample, generator))
        try:
            with warnings.catch_warnings(action="ignore"):
                read(path)
        except TazlabError:
            refused += 1
    assert refused
