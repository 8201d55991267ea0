"""A scene as PNG or PDF, painted by matplotlib. Import it only once matplotlib is known."""

import re
import warnings
from functools import cache, lru_cache
from typing import Any

from matplotlib import rc_context
from matplotlib.artist import Artist
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import FancyBboxPatch
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from ...framework.io.figures import rendered
from .shapes import PAPER, Box, Group, Label, Scene, Shape, Stroke

# For each format: the pixels or points to a unit, and the most of them on a side.
_SIZES = {".png": (2.0, 4000), ".pdf": (0.75, 14_400)}
_PLAIN: Any = {
    "figure.autolayout": False,
    "figure.constrained_layout.use": False,
    "savefig.bbox": None,
    "savefig.transparent": False,
    "path.simplify": False,
}
_CODES = {"M": Path.MOVETO, "L": Path.LINETO, "Q": Path.CURVE3, "Z": Path.CLOSEPOLY}


def painted(scene: Scene, suffix: str) -> bytes:
    usual, longest = _SIZES[suffix]
    scale = min(usual, longest / max(scene.width, scene.height))
    width, height = (max(1, round(side * scale)) for side in (scene.width, scene.height))
    with rc_context(_PLAIN):
        # At 72 dots an inch, a point is a pixel. The hair's breadth survives rounding down.
        figure = Figure(((width + 1e-6) / 72, (height + 1e-6) / 72))
        paper = Box(-9, -9, scene.width + 18, scene.height + 18, PAPER)
        place = Affine2D().scale(scale, -scale).translate(0, height)
        figure.add_artist(_Painting(Group([paper, *scene.shapes]), place))
        picture, complaints = rendered(figure, suffix, dpi=72)
    if any("missing from" in complaint for complaint in complaints):
        lack = f"the {suffix[1:].upper()}'s font lacks some letters; an SVG would show them"
        warnings.warn(lack, stacklevel=4)
    return picture


class _Painting(Artist):
    """One artist for the whole scene, since thousands of patches are slow."""

    def __init__(self, whole: Group, place: Affine2D) -> None:
        super().__init__()
        self._whole, self._place = whole, place

    def draw(self, renderer: Any) -> None:
        _paint(renderer, self._whole, self._place)


@cache
def _path(text: str) -> Path:
    points, codes = [], []
    for letter, numbers in re.findall(r"([MLQZ])([^MLQZ]*)", text):
        values = [float(number) for number in numbers.split()] or [0, 0]
        points += zip(values[::2], values[1::2], strict=True)
        codes += [_CODES[letter]] * (len(values) // 2)
    return Path(points, codes)


@lru_cache(maxsize=64)  # Every tile has the same few.
def _outline(x: float, y: float, width: float, height: float, radius: float) -> Path:
    style = f"round,pad=0,rounding_size={radius}"
    return FancyBboxPatch((x, y), width, height, boxstyle=style).get_path()


def _paint(renderer: Any, shape: Shape, place: Affine2D) -> None:
    match shape:
        case Group(shapes, x, y, scale):
            within = Affine2D(place.get_matrix() @ [[scale, 0, x], [0, scale, y], [0, 0, 1]])
            for part in shapes:
                _paint(renderer, part, within)
        case Box(x, y, width, height, fill, stroke, stroke_width, radius):
            outline = _outline(x, y, width, height, radius)
            inside = None if fill == "none" else to_rgba(fill, shape.opacity)
            _paint_path(renderer, outline, place, inside, stroke, stroke_width)
        case Stroke(path, colour, width):
            _paint_path(
                renderer, _path(path), place, None if width else to_rgba(colour), colour, width
            )
        case Label():
            _paint_label(renderer, shape, place)


def _paint_path(
    renderer: Any, path: Path, place: Affine2D, fill: Any, stroke: str, width: float
) -> None:
    pen = renderer.new_gc()
    pen.set_foreground(stroke if width else PAPER)
    pen.set_linewidth(width * place.get_matrix()[0, 0])
    pen.set_capstyle("round")
    pen.set_joinstyle("round")
    pen.set_snap(False)
    renderer.draw_path(pen, path, place, fill)
    pen.restore()


def _paint_label(renderer: Any, label: Label, place: Affine2D) -> None:
    size = label.size * place.get_matrix()[0, 0]
    if not label.text or size < 1:
        return
    weight = "bold" if label.bold else "normal"
    font = FontProperties(family=["sans-serif"], size=size, weight=weight)
    x, y = place.transform((label.x, label.y))
    if label.centred:
        x -= renderer.get_text_width_height_descent(label.text, font, ismath=False)[0] / 2
    if renderer.flipy():
        y = renderer.get_canvas_width_height()[1] - y
    pen = renderer.new_gc()
    pen.set_foreground(label.colour)
    renderer.draw_text(pen, x, y, label.text, font, 0, ismath=False)
    pen.restore()
