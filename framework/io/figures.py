"""Figures that touch no global state, keep users' text as text, and are saved whole."""

import io
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..errors import TazlabError, import_extra, printable
from .files import PathLike, check_writable, write_whole

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# No date is stored, so the same figure gives the same file.
_METADATA: dict[str, Any] = {".png": {}, ".svg": {"Date": None}, ".pdf": {"CreationDate": None}}
_SETTINGS: Any = {
    "text.parse_math": False,
    "text.usetex": False,
    "svg.hashsalt": "tazlab",
    "pdf.fonttype": 42,  # TrueType: journals refuse the default, Type 3.
    "pdf.use14corefonts": False,
}


def check_plot_path(path: PathLike) -> None:
    """Refuse before the work a wrong extension, an unwritable path or a missing matplotlib."""
    if Path(path).suffix.lower() not in _METADATA:
        raise TazlabError(f"cannot plot to {path}: the name must end in .png, .svg or .pdf")
    check_writable(path)
    import_extra("matplotlib", "plot")


def new_figure(width: float = 7.0, height: float = 4.2) -> "Figure":
    """An empty figure, sized in inches, that pyplot knows nothing of."""
    return import_extra("matplotlib.figure", "plot").Figure((width, height), layout="constrained")


def label(text: object, limit: int = 60) -> str:
    """A user's text, fit for a title, tick or legend: printable and short."""
    whole = printable(text)
    short = whole if len(whole) <= limit else f"{whole[: limit - 1]}…"
    return f" {short}" if short.startswith("_") else short  # A legend hides a leading underscore.


def save_figure(figure: "Figure", path: PathLike, dpi: int = 120) -> None:
    """Write PNG, SVG or PDF by the extension. No text in the figure is read as mathematics."""
    check_plot_path(path)
    picture, complaints = rendered(figure, Path(path).suffix.lower(), dpi)
    write_whole(path, picture)
    if complaints:  # A missing glyph is reported once for each letter and pass.
        warnings.warn(f"in {path}: {complaints[0]}", stacklevel=2)


def rendered(figure: "Figure", suffix: str, dpi: int) -> tuple[bytes, list[str]]:
    """The content of a figure's file, and matplotlib's warnings about it."""
    from matplotlib import rc_context

    picture = io.BytesIO()
    with rc_context(_SETTINGS), warnings.catch_warnings(record=True) as complaints:
        warnings.simplefilter("always", UserWarning)
        _make_text_plain(figure)
        figure.savefig(picture, format=suffix[1:], dpi=dpi, metadata=_METADATA[suffix])
    return picture.getvalue(), [str(complaint.message) for complaint in complaints]


def _log_tick(value: float, _: object) -> str:
    if 0.001 <= value < 1e7:
        return f"{value:,.0f}" if value >= 1 else f"{value:g}"
    digits, power = f"{value:.0e}".split("e")
    raised = str(int(power)).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return f"10{raised}" if digits == "1" else f"{digits}×10{raised}"


def _make_text_plain(figure: "Figure") -> None:
    from matplotlib import ticker
    from matplotlib.text import Text

    for axes in figure.axes:
        for axis in (axes.xaxis, axes.yaxis):
            # The usual labels of a logarithmic axis are written as mathematics.
            if isinstance(axis.get_major_formatter(), ticker.LogFormatterMathtext):
                axis.set_major_formatter(_log_tick)
            if isinstance(axis.get_minor_formatter(), ticker.LogFormatterMathtext):
                axis.set_minor_formatter(ticker.LogFormatter())
    for text in figure.findobj(Text):
        text.set(parse_math=False, usetex=False)
