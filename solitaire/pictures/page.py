"""A deal and its moves as one self-contained HTML page."""

import base64
import hashlib
import json
from collections.abc import Hashable, Iterable
from html import escape
from importlib.resources import files
from string import Template

import numpy as np

from ...framework.errors import printable
from ..deal import Deal, Move, checked_deal
from ..layout import Layout, titled
from .picture import tiles_with
from .scene import Scene, Tiles, scene_of
from .svg import svg_of

_CONTROLS_HEIGHT = 190


def _asset(name: str) -> str:
    return files(__package__ or "").joinpath(name).read_text(encoding="utf-8")


def _free_at_each_step(deal: Deal, moves: list[Move]) -> list[list[int]]:
    present = np.ones(len(deal.layout), bool)
    free = [deal.layout.free_tiles().tolist()]
    for move in moves:
        present[list(move)] = False
        free.append(deal.layout.free_tiles(present).tolist())
    return free


def _overhead(deal: Deal, moves: list[Move]) -> list[list[int]]:
    """For each move, the tiles that hide it from view: a bridge need not cover what it spans."""
    above = Layout(deal.layout.positions, "any").blockers.above
    return [np.flatnonzero(above[first] | above[second]).tolist() for first, second in moves]


def _move_item(deal: Deal, move: Move) -> str:
    first, second = (tuple(deal.layout.positions[tile].tolist()) for tile in move)
    face = escape(printable(deal.faces[move[0]]))
    return f'<li><button type="button"><b>{face}</b> {first} and {second}</button></li>'


def _scene(deal: Deal, locking: Iterable[Hashable]) -> Scene:
    # Every tile gets the mark of a free one; the script hides those that do not apply.
    layout, marked = deal.layout, tiles_with(deal, locking)
    tiles = Tiles(layout.positions.tolist(), range(len(layout)), deal.faces, marked)
    return scene_of(tiles, layout.name, still=False)


def _page(deal: Deal, moves: Iterable[Iterable[int]], scene: Scene, verdict: str) -> str:
    played, script = deal.check_moves(moves), _asset("page.js")
    left = len(deal.layout) - 2 * len(played)
    outcome = f"leave {left} tiles" if left else "clear the board"
    if not verdict and played:
        verdict = f"The moves {outcome}."
    steps = {
        "tiles": len(deal.layout),
        "moves": played,
        "free": _free_at_each_step(deal, played),
        "overhead": _overhead(deal, played),
    }
    return Template(_asset("page.html")).substitute(
        title=escape(printable(titled(deal.layout)) or "A solitaire deal"),
        verdict=escape(printable(verdict)),
        board=svg_of(scene),
        moves="\n".join(_move_item(deal, move) for move in played),
        steps=json.dumps(steps, separators=(",", ":")),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def solution_page(
    deal: Deal,
    moves: Iterable[Iterable[int]],
    *,
    locking: Iterable[Hashable] = (),
    verdict: str = "",
) -> str:
    """An HTML page that steps through legal moves, which need not clear the board.

    `locking` faces are marked, and `verdict` is a line of plain text under the title.
    """
    return _page(deal, moves, _scene(checked_deal(deal), locking), verdict)


def notebook_frame(deal: Deal, moves: Iterable[Iterable[int]], *, verdict: str = "") -> str:
    """The page in a frame, which keeps its styles and its script apart from a notebook's."""
    scene = _scene(deal, ())
    height = min(scene.height, 600) + _CONTROLS_HEIGHT
    return (
        f'<iframe title="A solitaire deal, move by move" sandbox="allow-scripts" '
        f'style="width:100%;height:{height:.0f}px;border:0" '
        f'srcdoc="{escape(_page(deal, moves, scene, verdict))}"></iframe>'
    )
