"""A deal and its moves as one self-contained HTML page."""

import json
import re
from collections.abc import Hashable, Iterable
from html import escape

import numpy as np

from ...framework.errors import printable
from ..deal import Deal, Move, checked_deal, match_group
from ..free_rule import has_opening
from ..layout import Layout, titled
from .artwork import DESIGNS
from .assets import filled_page
from .faces import TILE_HEIGHT, TILE_WIDTH, art, meaning, tag
from .picture import shows_levels, tiles_with
from .scene import legend
from .shapes import Group, Scene, Shape, shortened
from .svg import svg_of
from .view import LEVEL_COLOURS, TOP, View

MOST_TILES_LIFTED = 12
"""A larger lock cannot be shown at once. The reader picks its faces one at a time."""
_BORDER = 6
_COVER_RULES = {
    "adjacent": "only the level directly above blocks a tile, so one under a bridge can be free",
    "any": "a tile on any higher level blocks one below it, even across a gap",
}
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


def _with_faces_named(text: str, deal: Deal) -> str:
    """Plain text as HTML, in which a code such as 6m is named where it first stands."""
    unnamed = {face for face in deal.faces if meaning(face)}

    def named(code: re.Match[str]) -> str:
        if code[0] not in unnamed:
            return code[0]
        unnamed.remove(code[0])
        return f"<b>{code[0]}</b> ({meaning(code[0])})"

    return re.sub(r"\b[1-9][mpsz]\b", named, escape(printable(text)))


def _holds(deal: Deal, played: list[Move]) -> list[dict[str, list[int]] | None]:
    """For each tile that the moves leave, the tiles that then keep it from being free."""
    present = np.ones(len(deal.layout), bool)
    present[[tile for move in played for tile in move]] = False
    holds: list[dict[str, list[int]] | None] = [None] * len(present)
    for tile in np.flatnonzero(present).tolist():
        above, left, right = (
            np.flatnonzero(s[tile] & present).tolist() for s in deal.layout.blockers
        )
        is_shut_in = not has_opening((True, not left, not right))
        holds[tile] = {"under": above, "between": left + right if is_shut_in else []}
    return holds


def _face_choices(deal: Deal, left: list[int], marked: set[int]) -> str:
    """An option for each face that is left, the locking ones first."""
    tiles_of: dict[int, list[int]] = {}
    for tile in sorted(left, key=lambda tile: (tile not in marked, str(deal.faces[tile]))):
        tiles_of.setdefault(int(deal.face_numbers[tile]), []).append(tile)
    options = []
    for tiles in tiles_of.values():
        name = escape(_plain_name(match_group(deal.faces[tiles[0]])))
        remark = ", a locking face" if tiles[0] in marked else ""
        options.append(f'<option value="{" ".join(map(str, tiles))}">{name}{remark}</option>')
    return "".join(options)


def _plain_name(face: Hashable) -> str:
    return f"{shortened(face, 60)} {meaning(face)}".strip()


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
    If they are many, the page opens where the moves end, and shows what holds any face there.
    `levels` adds each level by itself; by default it does so when faces are marked.
    """
    layout, marked = checked_deal(deal).layout, tiles_with(deal, locking)
    played = deal.check_moves(moves)
    # Every tile gets the mark of a free one; the script hides those that do not apply.
    view = View(layout, range(len(layout)), deal.faces, marked, snug=True)
    title = printable(titled(layout)) or "A solitaire deal"
    free, holds = _free_at_each_step(deal, played), _holds(deal, played)
    left = [tile for tile, held in enumerate(holds) if held]
    is_stuck = len(set(deal.face_numbers[free[-1]].tolist())) == len(free[-1])
    picks_faces = bool(left) and (len(marked) > MOST_TILES_LIFTED if marked else is_stuck)
    rule = f"Cover {layout.cover}: {_COVER_RULES[layout.cover]}."
    over = Layout(layout.positions, "any").blockers.above
    steps = {
        "moves": played,
        "free": free,
        "locking": sorted(marked),
        "holds": holds if picks_faces else None,
        "over": [np.flatnonzero(row).tolist() for row in over],
        "names": [_plain_name(face) for face in deal.faces],
        "size": (TILE_WIDTH, TILE_HEIGHT),
        "border": _BORDER,
        "places": view.places.tolist(),
        "levels": layout.positions[:, 2].tolist(),
        "hiders": [view.hiders(tile) for tile in range(len(layout))],
    }
    return filled_page(
        __package__ or "",
        title=escape(title),
        verdict=_with_faces_named(verdict or _usual_verdict(deal, played), deal),
        rule=rule if layout.cover_rules_differ() else "",
        faces=_face_choices(deal, left, marked) if picks_faces else "",
        kind="with-moves" if played or picks_faces else "no-moves",
        board=_inline(view.pile(), title, view.width, view.height, _BORDER),
        moves="\n".join(_move_item(deal, move) for move in played),
        legend=_legend(view),
        levels=_levels(view) if shows_levels(levels, view) else "",
        key=_key(deal),
        steps=json.dumps(steps, separators=(",", ":")).replace("<", r"\u003c"),
    )


def notebook_frame(page: str) -> str:
    """The page in a frame, which keeps its styles and its script apart from a notebook's."""
    return (
        f'<iframe title="A solitaire deal, move by move" sandbox="allow-scripts" '
        f'style="width:100%;height:{_FRAME_HEIGHT}px;border:0" '
        f'srcdoc="{escape(page)}"></iframe>'
    )
