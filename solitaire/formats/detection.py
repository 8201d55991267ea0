"""Which format a layout or deal file is in. Extensions mislead, so its content decides."""

import re
from pathlib import Path

from ...framework.errors import quoted
from . import markup, pysolfc, xyz
from .draft import FormatError, comment_fields
from .saved import kmahjongg as kmahjongg_save

LAYOUT_FORMATS = ("xyz", "kmahjongg", "gnome", "kyodai", "xmahjongg", "mah", "pysolfc")
READ_ONLY_FORMATS = ("json", "deal", "gnome-save", "kmahjongg-save")


class AmbiguousError(FormatError):
    """Positions whose axes could be in either order."""


def checked_format(format: str, known: tuple[str, ...] = LAYOUT_FORMATS + READ_ONLY_FORMATS) -> str:
    if str(format).lower() not in known:
        raise FormatError(f"the format must be one of {', '.join(known)}, not {quoted(format)}")
    return format.lower()


def recognise(data: bytes, text: str, path: Path) -> str:
    if len(data) >= 4 and kmahjongg_save.MAGIC.startswith(data[: len(kmahjongg_save.MAGIC)]):
        return "kmahjongg-save"
    first = text.lstrip().partition("\n")[0].strip()
    # Before the rest, since a layout's name may start with anything, "Kyodai" included.
    if pysolfc.LINE.fullmatch(first):
        return "pysolfc"
    if re.match(r"k?mahjongg-layout-v", first):
        return "kmahjongg"
    if first.startswith("Kyodai"):
        return "kyodai"
    if first.startswith("<"):
        return "gnome-save" if markup.root_name(text) == "game" else "gnome"
    if first.startswith(("{", "[")):
        return "mah" if re.search(r'"(?:mah|boards|map)"\s*:', text) else "json"
    if "\0" in text:
        raise FormatError("this is no layout or deal, but binary data of some other kind")
    return _recognise_table(text, path)


def _recognise_table(text: str, path: Path) -> str:
    first = re.search(r"(?m)^[ \t]*+[^#\s].*", text)
    if not first:
        raise FormatError("the file holds only comments, and no tiles")
    if pysolfc.LINE.fullmatch(first[0].strip()):
        return "pysolfc"
    fields, named = xyz.columns(text)
    if fields == 4:
        return "deal"
    declared = comment_fields(text).get("format", ("", 0))[0].lower()
    if declared in ("xyz", "xmahjongg"):
        return declared
    if named or path.suffix.lower() == ".xyz":
        return "xyz"
    if not fields:
        line = text.count("\n", 0, first.start()) + 1
        raise FormatError(
            f"this is no layout or deal in any known format; line {line} is {quoted(first[0])}"
        )
    if not path.suffix:
        return "xmahjongg"
    raise AmbiguousError(
        "three numbers a line are ambiguous: give --format xyz for 'x y z', "
        "or --format xmahjongg for 'y x z'"
    )
