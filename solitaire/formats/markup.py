"""XML as GNOME Mahjongg reads it: several roots, and names in any case."""

import re
from typing import NamedTuple
from xml.parsers import expat

from .draft import FormatError

MAX_ELEMENTS = 60_000


class Element(NamedTuple):
    name: str
    attributes: dict[str, str]
    line: int
    depth: int
    """0 for a root."""


def root_name(text: str) -> str:
    """The name of the first element, found without parsing."""
    for found in re.finditer(r"<!--.*?(?:-->|\Z)|<([A-Za-z][\w.:-]*)", text, re.DOTALL):
        if found[1]:
            return found[1].lower()
    return ""


def elements(text: str) -> list[Element]:
    """Every element, in the order of the file."""
    if declared := re.search(r"<!ENTITY", text, re.IGNORECASE):
        line = text.count("\n", 0, declared.start()) + 1
        raise FormatError(f"line {line}: the file declares an XML entity; expansion is refused")
    # Our own root goes round the file's, and no prolog may stand inside a root. That also makes
    # any other document type definition a syntax error, so nothing can be expanded or fetched.
    prolog = r"<\?xml\s[^<>]*>|<!DOCTYPE[^<>\[]*>"
    body = re.sub(prolog, lambda found: "\n" * found[0].count("\n"), text, flags=re.IGNORECASE)
    parser, found, depth = expat.ParserCreate(), [], -1

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        if len(found) > MAX_ELEMENTS:
            raise FormatError(f"more XML elements than the limit of {MAX_ELEMENTS:,}")
        lowered = {key.lower(): value for key, value in attributes.items()}
        found.append(Element(name.lower(), lowered, parser.CurrentLineNumber, depth))
        depth += 1

    def end(_: str) -> None:
        nonlocal depth
        depth -= 1

    parser.StartElementHandler, parser.EndElementHandler = start, end
    try:
        parser.Parse(f"<tazlab-file>{body}", False)
    except expat.ExpatError as error:
        raise FormatError(
            f"line {error.lineno}: bad XML: {expat.ErrorString(error.code)}"
        ) from None
    try:
        parser.Parse("</tazlab-file>", True)
    except expat.ExpatError as error:
        raise FormatError(
            f"line {error.lineno}: the file is cut short: its XML ends early"
        ) from None
    return found[1:]
