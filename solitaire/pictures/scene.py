"""A still picture: a heading, the pile, a legend, and perhaps each level by itself."""

import math
import textwrap

from ...framework.errors import plural, printable
from .shapes import FAINT_INK, INK, MARGIN, PAPER, Box, Group, Label, Scene, shortened, text_width
from .view import EDGE, FREE, LOCKING, View

_LINE, _MIN_WIDTH, _PANEL_SCALE = 26, 440, 0.48


def _add_heading(scene: Scene, title: str, summary: str) -> None:
    room = scene.width - 2 * MARGIN
    wrapped = textwrap.wrap(summary, int(room / (0.75 * 13)), max_lines=9)
    for text, size, colour in [(title, 17, INK), *((line, 13, FAINT_INK) for line in wrapped)]:
        if text:
            scene.height += size + 5
            short = shortened(text, room / size)
            scene.shapes.append(Label(MARGIN, scene.height - 7, short, size, colour))
    scene.height += 6


def legend(view: View) -> list[tuple[str, Box]]:
    """What the colours mean, each with a swatch."""
    swatch = Box(0, 0, 13, 16, PAPER, EDGE, 1, 2)
    entries = [(f"level {z}", swatch._replace(fill=view.colours(z)[0])) for z in view.levels]
    entries.append(("free", swatch._replace(stroke=FREE, stroke_width=2)))
    if view.locking:
        entries.append(("locking face", swatch._replace(fill=LOCKING)))
    return entries


def _add_legend(scene: Scene, view: View) -> None:
    x = MARGIN
    for text, swatch in legend(view):
        width = 24 + 12 * text_width(text)
        if x + width > scene.width:
            x, scene.height = MARGIN, scene.height + _LINE
        scene.shapes.append(Group([swatch, Label(18, 13, text, 13)], x, scene.height))
        x += width
    scene.height += _LINE


def _add_levels(scene: Scene, view: View) -> None:
    width, height = view.flat_width * _PANEL_SCALE, view.flat_height * _PANEL_SCALE + _LINE
    across = max(1, int((scene.width - MARGIN) // (max(width, 60) + MARGIN)))
    for rank, z in enumerate(view.levels):
        row, column = divmod(rank, across)
        left = MARGIN + column * (scene.width - MARGIN) / across
        top = scene.height + row * (height + MARGIN / 2) + _LINE
        scene.shapes.append(Label(left, top - 7, f"level {z}", 13, FAINT_INK))
        scene.shapes.append(Group(view.level(z), left, top, _PANEL_SCALE))
    scene.height += math.ceil(len(view.levels) / across) * (height + MARGIN / 2) + MARGIN / 2


def scene_of(view: View, title: str, remark: str, levels: bool) -> Scene:
    scene = Scene(shortened(title, 100), max(_MIN_WIDTH, view.width + 2 * MARGIN), MARGIN)
    summary = f"{plural(len(view.positions), 'tile')}, {len(view.free)} free"
    _add_heading(scene, title, f"{summary}; {printable(remark)}" if remark else summary)
    scene.shapes.append(Group(view.pile(), (scene.width - view.width) / 2, scene.height))
    scene.height += view.height + MARGIN
    _add_legend(scene, view)
    if levels:
        _add_levels(scene, view)
    return scene
