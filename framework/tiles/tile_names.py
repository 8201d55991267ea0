"""The 34 kinds of mahjong tile, and the names and symbols of each."""

HONOURS = tuple(f"{rank}z" for rank in range(1, 8))
LABELS = (*(f"{rank}{suit}" for suit in "mps" for rank in range(1, 10)), *HONOURS)
RED_FIVES = {"0m": "5m", "0p": "5p", "0s": "5s"}

_SYMBOL_ORDER = (*HONOURS[:4], "7z", "6z", "5z", *LABELS[:9], *LABELS[18:27], *LABELS[9:18])
SYMBOLS = {label: chr(0x1F000 + place) for place, label in enumerate(_SYMBOL_ORDER)}
B3_SUITS = {"b": "s", "c": "m", "d": "p"}
_B3_HONOURS = dict(zip(("wE", "wS", "wW", "wN", "δW", "δG", "δR"), HONOURS, strict=True))
_B3 = {f"{b3}{n}": f"{n}{suit}" for b3, suit in B3_SUITS.items() for n in range(1, 10)}
B3_NAMES = {label: name for name, label in (_B3 | _B3_HONOURS).items()}

NAMED = {
    **{symbol: label for label, symbol in SYMBOLS.items()},
    **_B3_HONOURS,
    **dict(zip("ESWNPFC東南西北白發中", HONOURS * 2, strict=True)),
    **dict(zip("①②③④⑤⑥⑦⑧⑨", LABELS[9:18], strict=True)),
    "东": "1z",
    "发": "6z",
    "発": "6z",
}
ALIASES = {name[::-1]: label for name, label in _B3.items()} | _B3_HONOURS | RED_FIVES
"""The spellings that may be in any case, or have their number first or last."""
