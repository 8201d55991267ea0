"""Seeded damage to a reader's input, from which only a TazlabError may escape."""

import random
import re
import warnings

from tazlab.framework import TazlabError

ROUNDS = 300
PIECES = [
    *(bytes([byte]) for byte in b"\0\1\x1a\xff\n\r\t ,;|\"'#?<>[]{}&=.-0149aZ"),
    *b"-1 0.5 1e99 1e999 nan null true [] {} &#0; \\ud800 \xff\xfe \xff\xff\xff\xff".split(),
    *(text.encode() for text in ("²", "٣", "ß", "\u2028", "\ufeff")),
    *(b"9" * 19, b"9" * 5000, b"[" * 2000),
]


def damaged(data, generator):
    for _ in range(generator.randint(1, 3)):
        start, other = (generator.randint(0, len(data)) for _ in range(2))
        end, piece = start + generator.choice([0, 1, 1, 4, 20, len(data)]), generator.choice(PIECES)
        words = [word.span() for word in re.finditer(rb"\w+", data[:400])]
        match generator.randrange(6):
            case 0 if words:
                start, end = generator.choice(words)
            case 1:
                piece = b""
            case 2:
                piece = data[start:end] * 2
            case 3:
                piece = data[other : other + 8]
            case 4:  # A binary file stays aligned.
                end = start + len(piece)
        data = data[:start] + piece + data[end:]
    return data


def fuzz(read, path, sample):
    """Call `read(path)` on the sample, and on many damaged copies. Return how many it refuses."""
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
    return refused
