"""A deal and its moves as one self-contained HTML page."""

import json
from collections.abc import Hashable, Iterable
from html import escape

import numpy as np

from ...framework.errors import printable
from ..deal import Deal, Move, checked_deal
from ..layout import titled
from .artwork import DESIGNS
from .assets import filled_page
from .faces import TILE_HEIGHT, TILE_WIDTH, art, meaning, tag
from .picture import shows_levels, tiles_with
from .scene import legend
from .shapes import Group, Scene, Shape, shortened
from .svg import svg_of
from .view import LEVEL_COLOURS, TOP, View

_BORDER = 6
_FRAME_HEIGHT = 640


def _inline(shapes: list[Shape], title: str, width: float, height: float, border: int = 1) -> str:
    content = Group(shapes, border, border, role="content")
    return svg_of(Scene(title, width + 2 * border, height + 2 * border, [content]), paper="none")


def _free_at_each_step(deal: Deal, moves: list[Move]) -> list[list[int]]:
    present = np.ones(len(deal.layout), bool)
    free = [deal.layout.free_tiles().tolist()]
    for move in moves:
        present[list(move)] = False
        free.append(deal.layout.free_tiles(present).tolist())
    return free


def _named(face: Hashable) -> str:
    return f"<b>{escape(shortened(face, 60))}</b> {meaning(face)}"


def _move_item(deal: Deal, move: Move) -> str:
    first, second = (tuple(deal.layout.positions[tile].tolist()) for tile in move)
    name, places = _named(deal.faces[move[0]]), f"{first} and {second}"
    return f'<li><button type="button"><span>{name}</span> <small>{places}</small></button></li>'


def _key(deal: Deal) -> str:
    """Each mahjong tile of the deal, with its name."""
    paper = LEVEL_COLOURS[0][0]
    items = []
    for face in (face for face in DESIGNS if face in deal.faces):
        shapes = [TOP._replace(fill=paper), art(face), *tag(face, paper)]
        name = meaning(face) or f"any {face[:6]} matches"
        items.append(f"<li>{_inline(shapes, face, TILE_WIDTH, TILE_HEIGHT)}{name}</li>")
    return f'<h2>The tiles</h2><ul class="key">{"".join(items)}</ul>' if items else ""


def _legend(view: View) -> str:
    return "".join(
        f"<li>{_inline([swatch], text, swatch.width, swatch.height)}{text}</li>"
        for text, swatch in legend(view)
    )


def _levels(view: View) -> str:
    panels = "".join(
        f"<figure><figcaption>Level {z}</figcaption><div>"
        f"{_inline(view.level(z), f'level {z}', view.flat_width, view.flat_height)}</div></figure>"
        for z in view.levels
    )
    return f'<h2>Level by level</h2><div id="levels">{panels}</div>'


def _usual_verdict(deal: Deal, played: list[Move]) -> str:
    if not played:
        return "The deal as it lies, with no moves to show."
    left = len(deal.layout) - 2 * len(played)
    return f"The moves leave {left} tiles." if left else "The moves clear the board."


def solution_page(
    deal: Deal,
    moves: Iterable[Iterable[int]],
    *,
    locking: Iterable[Hashable] = (),
    verdict: str = "",
    levels: bool | None = None,
) -> str:
    """An HTML page that steps through legal moves, which need not clear the board.

    `locking` faces are marked and brought into view, and `verdict` is plain text under the title.
    `levels` adds each level by itself; by default it does so when faces are marked.
    """
    layout, marked = checked_deal(deal).layout, tiles_with(deal, locking)
    played = deal.check_moves(moves)
    # Every tile gets the mark of a free one; the script hides those that do not apply.
    view = View(layout, range(len(layout)), deal.faces, marked, snug=True)
    title = printable(titled(layout)) or "A solitaire deal"
    steps = {
        "moves": played,
        "free": _free_at_each_step(deal, played),
        "locking": sorted(marked),
        "size": (TILE_WIDTH, TILE_HEIGHT),
        "border": _BORDER,
        "places": view.places.tolist(),
        "levels": layout.positions[:, 2].tolist(),
        "hiders": [view.hiders(tile) for tile in range(len(layout))],
    }
    return filled_page(
        __package__ or "",
        title=escape(title),
        verdict=escape(printable(verdict) or _usual_verdict(deal, played)),
        kind="with-moves" if played else "no-moves",
        board=_inline(view.pile(), title, view.width, view.height, _BORDER),
        moves="\n".join(_move_item(deal, move) for move in played),
        legend=_legend(view),
        levels=_levels(view) if shows_levels(levels, view) else "",
        key=_key(deal),
        steps=json.dumps(steps, separators=(",", ":")),
    )


def notebook_frame(page: str) -> str:
    """The page in a frame, which keeps its styles and its script apart from a notebook's."""
    return (
        f'<iframe title="A solitaire deal, move by move" sandbox="allow-scripts" '
        f'style="width:100%;height:{_FRAME_HEIGHT}px;border:0" '
        f'srcdoc="{escape(page)}"></iframe>'
    )
