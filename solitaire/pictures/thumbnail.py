"""A layout as a small, light SVG, for pages that show hundreds."""

from html import escape

import numpy as np

from ...framework.errors import printable
from ..layout import Layout
from .svg import element

_HALF_TILE = np.array([3, 4])
_LOWEST, _HIGHEST = np.array([244, 240, 228]), np.array([22, 110, 120])
_FULL_HEIGHT = 4  # Lower piles stop short of the darkest colour.


def thumbnail(layout: Layout, width: int = 120, height: int = 80) -> str:
    """One path a level, darker as it rises. It has no ids or styles, so it can go inline."""
    levels, ranks = np.unique(layout.positions[:, 2], return_inverse=True)
    corners = layout.positions[:, :2] * _HALF_TILE - ranks[:, None] * 0.5
    corners -= corners.min(axis=0) - 1
    parts = [element("title", escape(printable(layout.name) or "A solitaire layout"))]
    for rank in range(len(levels)):
        steps = np.diff(corners[ranks == rank], axis=0, prepend=0)
        shade = _LOWEST + (_HIGHEST - _LOWEST) * rank // max(len(levels) - 1, _FULL_HEIGHT)
        path = "".join(f"m{x:g} {y:g}h6v8h-6z" for x, y in steps.tolist())
        parts.append(element("path", d=path, fill=f"#{bytes(shade.tolist()).hex()}"))
    across, down = corners.max(axis=0) + 2 * _HALF_TILE + 1
    return element(
        "svg",
        "".join(parts),
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"0 0 {across:g} {down:g}",
        stroke="#4b5a5c",
        stroke_width=0.45,
        role="img",
    )
