"""Tiles whose numbers have names, as cards do: `As Td`, `A23s`, `10♦`."""

import re
from collections.abc import Iterator, Sequence

from .notation import Notation, any_of, check_length, words_in

_SUIT_SIGNS = dict(zip("♣♧♦♢♥♡♠♤", "ccddhhss", strict=True))


class NamedNotation(Notation):
    """Several numbers may share one colour. A tenth number called T may be written 10."""

    def __init__(self, labels: Sequence[str], names: Sequence[str], colours: Sequence[str]) -> None:
        spelt = {name: name for name in names}
        if names[9:10] == ("T",) and not {"0", "1", "10"} & set(names):
            spelt["10"] = "T"
        aliases = {way + colour: spelt[way] + colour for way in spelt for colour in colours}
        aliases |= {colour + way: spelt[way] + colour for way in spelt for colour in colours}
        super().__init__(labels, aliases)
        signs = {sign: suit for sign, suit in _SUIT_SIGNS.items() if suit in colours}
        self._plainer = str.maketrans({**signs, "\ufe0e": "", "\ufe0f": ""})
        self._number = re.compile(any_of(set(spelt)), re.IGNORECASE)
        # With a number called 11, `11r` must not be read as two ones.
        repeat = "{1,64}+" if all(len(name) == 1 for name in names) else ""
        self._group = re.compile(
            f"((?:{self._number.pattern}){repeat})({any_of(set(colours))})", re.IGNORECASE
        )

    def find(self, label: str) -> int | None:
        kind = super().find(label)
        return super().find(label.translate(self._plainer)) if kind is None else kind

    def labels_in(self, text: str) -> Iterator[str]:
        check_length(text)
        for word in words_in(text):
            if self.find(word) is not None:
                yield word
                continue
            word, place = word.translate(self._plainer), 0
            while found := self._group.match(word, place):
                yield from (number + found[2] for number in self._number.findall(found[1]))
                place = found.end()
            yield from super().labels_in(word[place:])

    def write(self, kinds: Sequence[int]) -> str:
        return " ".join(self._labels[kind] for kind in kinds)
