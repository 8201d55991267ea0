"""Which built-in alphabet a leave file is in, since no format says."""

import contextlib
from collections.abc import Mapping

import numpy as np

from ...framework.errors import TazlabError
from . import spelling
from .alphabet import Alphabet, normalized
from .built_in import NAMES, load_alphabet
from .spelling import Spelled

FULL_LEAVE = 6


def alphabet_of_ids(spelled: Spelled, asked: Alphabet | None) -> Alphabet:
    """For a KLV file. It holds only tile ids, so a wrong alphabet would give wrong values."""
    built_in = list(map(load_alphabet, NAMES))
    if asked is None:
        if chosen := _choose(dict.fromkeys(built_in, spelled)):
            return chosen
        raise TazlabError(
            "no built-in alphabet has a bag that supplies its leaves; "
            "it needs --alphabet, with a name or an alphabet file"
        )
    if spelling.lengths(spelled).max(initial=0) == FULL_LEAVE:
        own = next((tiles for tiles in built_in if _is_complete(tiles, spelled)), asked)
        has_other_letters = asked in built_in and asked.labels != own.labels
        if own != asked and (has_other_letters or not _supplies(asked, spelled)):
            raise TazlabError(
                f"wrong alphabet: it holds the {len(spelled):,} {own.name} leaves, not {asked.name}"
            )
    if (ids := int(spelling.to_grid(spelled).max(initial=0))) > asked.kinds:
        raise TazlabError(
            f"wrong alphabet: it uses {ids} tile ids, and {asked.name} has {asked.kinds}"
        )
    alike = [tiles for tiles in built_in if tiles.labels == asked.labels]
    if alike and not any(_supplies(tiles, spelled) for tiles in (asked, *alike)):
        raise TazlabError(f"wrong alphabet: the {asked.name} bag cannot supply its leaves")
    return asked


def alphabet_of_texts(leaves: list[str]) -> Alphabet:
    """For a CSV file. Plain letters mean themselves, so English serves whatever its bag holds."""
    english = load_alphabet("english")
    characters = set(normalized("".join(leaves)).upper()) - set(" \xa0")
    used = characters - set("[]")
    if characters <= set(english.labels):
        return _complete_in_plain_letters(leaves) or english
    readings = {}
    for tiles in map(load_alphabet, NAMES):
        if used <= set("".join(tiles.labels)):  # An alias may be a slip, so it is no evidence.
            with contextlib.suppress(spelling.BadLeave):
                readings[tiles] = spelling.from_texts(leaves, tiles)
    return _choose(readings) or english  # English then names the line that it cannot read.


def _complete_in_plain_letters(leaves: list[str]) -> Alphabet | None:
    english = load_alphabet("english")
    longest = min(max(map(len, leaves), default=0), spelling.MAX_LEAVE)
    for tiles in map(load_alphabet, NAMES):
        if tiles.labels != english.labels or len(leaves) != _complete_size(tiles, longest):
            continue
        # English is the fallback anyway, so its million leaves need not be spelled twice.
        if tiles == english or _supplies(tiles, spelling.from_texts(leaves, tiles)):
            return tiles
    return None


def _choose(readings: Mapping[Alphabet, Spelled]) -> Alphabet | None:
    """One for which the file is complete, or else that supplies it, if no other reading does."""
    complete = [tiles for tiles, spelled in readings.items() if _is_complete(tiles, spelled)]
    fitting = complete or [tiles for tiles in readings if _supplies(tiles, readings[tiles])]
    if len({_letters_used(tiles, readings[tiles]) for tiles in fitting}) > 1:
        names = ", ".join(tiles.name for tiles in fitting)
        raise TazlabError(f"its leaves fit several alphabets; choose with --alphabet: {names}")
    return fitting[0] if fitting else None


def _letters_used(alphabet: Alphabet, spelled: Spelled) -> tuple[str, ...]:
    ids = np.flatnonzero(np.bincount(spelling.to_grid(spelled).ravel())[1:])
    return tuple(alphabet.labels[kind] for kind in ids)


def _complete_size(alphabet: Alphabet, longest: int) -> int:
    return sum(alphabet.count_by_size(longest)[1:])


def _is_complete(alphabet: Alphabet, spelled: Spelled) -> bool:
    """Whether these are all the leaves that the bag supplies, up to some length."""
    longest = int(spelling.lengths(spelled).max(initial=0))
    return len(spelled) == _complete_size(alphabet, longest) and _supplies(alphabet, spelled)


def _supplies(alphabet: Alphabet, spelled: Spelled) -> bool:
    fits = spelling.to_grid(spelled).max(initial=0) <= alphabet.kinds
    return bool(fits) and not spelling.beyond_the_bag(spelled, alphabet).any()
