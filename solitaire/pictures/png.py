"""A scene as PNG, painted by matplotlib."""

import io
import warnings
from typing import Any

from ...framework.errors import import_extra
from .scene import PAPER, Box, Label, Scene

MAX_PIXELS = 4000
_PIXELS_PER_UNIT = 1.5


def png_of(scene: Scene) -> bytes:
    agg = import_extra("matplotlib.backends.backend_agg", "plot")
    from matplotlib import image, rc_context

    scale = min(_PIXELS_PER_UNIT, MAX_PIXELS / max(scene.width, scene.height))
    width, height = (max(1, round(side * scale)) for side in (scene.width, scene.height))
    # At 72 dots an inch, a point is a pixel.
    renderer, picture = agg.RendererAgg(width, height, 72), io.BytesIO()
    plain: Any = {"text.usetex": False, "path.sketch": None, "path.effects": []}
    with rc_context(plain), warnings.catch_warnings(record=True) as complaints:
        warnings.simplefilter("always", UserWarning)
        _paint_box(renderer, Box(0, 0, scene.width + 9, scene.height + 9, PAPER), scale)
        for shape in (shape for group in scene.groups for shape in group.shapes):
            if isinstance(shape, Box):
                _paint_box(renderer, shape, scale)
            elif shape.text and shape.size * scale >= 2:
                _paint_label(renderer, shape, scale)
    if any("missing from" in str(complaint.message) for complaint in complaints):
        warnings.warn("the PNG's font lacks some letters; an SVG would show them", stacklevel=3)
    image.imsave(picture, renderer.buffer_rgba(), format="png")
    return picture.getvalue()


def _paint_box(renderer: Any, box: Box, scale: float) -> None:
    from matplotlib.patches import FancyBboxPatch
    from matplotlib.transforms import Affine2D

    FancyBboxPatch(
        (box.x, box.y),
        box.width,
        box.height,
        boxstyle=f"round,pad=0,rounding_size={box.radius}",
        facecolor=box.fill,
        edgecolor=box.stroke,
        linewidth=box.stroke_width * scale,
        transform=Affine2D().scale(scale, -scale).translate(0, renderer.height),
    ).draw(renderer)


def _paint_label(renderer: Any, label: Label, scale: float) -> None:
    from matplotlib.font_manager import FontProperties

    weight = "bold" if label.bold else "normal"
    font = FontProperties(family=["sans-serif"], size=label.size * scale, weight=weight)
    x = label.x * scale
    if label.centred:
        x -= renderer.get_text_width_height_descent(label.text, font, ismath=False)[0] / 2
    pen = renderer.new_gc()
    pen.set_foreground(label.colour)
    renderer.draw_text(pen, x, label.y * scale, label.text, font, 0, ismath=False)
