"""Pictures of layouts and deals."""

from collections.abc import Hashable, Iterable
from pathlib import Path

from ...framework.errors import TazlabError, import_extra, quoted
from ...framework.io.files import PathLike, write_whole
from ..deal import Deal, DealError, checked_faces, match_group
from ..formats.draft import checked_path
from ..formats.reader import LayoutSource, as_layout
from ..layout import titled
from .scene import scene_of
from .shapes import Scene
from .svg import svg_of
from .view import View


class Picture:
    """What `draw` gives. A notebook shows it inline."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene

    def svg(self) -> str:
        return svg_of(self._scene)

    def png(self) -> bytes:
        """This needs matplotlib, the `plot` extra."""
        return self._painted(".png")

    def save(self, path: PathLike) -> None:
        """Write SVG, PNG or PDF, by the extension. The last two need the `plot` extra."""
        extension = Path(checked_path(path)).suffix.lower()
        if extension not in (".svg", ".png", ".pdf"):
            raise TazlabError(f"cannot draw to {path}: the name must end in .svg, .png or .pdf")
        write_whole(path, self.svg() if extension == ".svg" else self._painted(extension))

    def _painted(self, extension: str) -> bytes:
        import_extra("matplotlib", "plot")
        from .painter import painted

        return painted(self._scene, extension)

    def _repr_svg_(self) -> str:
        return self.svg()


def _listed(faces: Iterable[Hashable]) -> tuple[Hashable, ...]:
    """A word or a number by itself is one face."""
    alone = isinstance(faces, str) or not isinstance(faces, Iterable)
    return checked_faces([faces] if alone else list(faces))


def tiles_with(deal: Deal, faces: Iterable[Hashable]) -> set[int]:
    """The tiles that match any of some faces."""
    groups = [match_group(face) for face in deal.faces]
    wanted = set(map(match_group, _listed(faces)))
    if missing := wanted.difference(groups):
        raise DealError(f"the deal has no face {quoted(missing.pop())}")
    return {tile for tile, group in enumerate(groups) if group in wanted}


def shows_levels(asked: bool | None, view: View) -> bool:
    return bool(view.locking) and len(view.levels) > 1 if asked is None else asked


def draw(
    subject: LayoutSource | Deal,
    *,
    locking: Iterable[Hashable] = (),
    levels: bool | None = None,
    remark: str = "",
) -> Picture:
    """A layout or deal from above, with its levels, its free tiles and `locking` faces marked.

    `levels` adds each level by itself, which shows buried tiles; by default it does so when
    faces are marked. `remark` goes under the title.
    """
    if isinstance(subject, Deal):
        layout, faces, marked = subject.layout, subject.faces, tiles_with(subject, locking)
    elif _listed(locking):
        raise TazlabError("a layout has no faces to mark; draw a deal")
    else:
        layout, faces, marked = as_layout(subject), (), set()
    view = View(layout, layout.free_tiles().tolist(), faces, marked)
    return Picture(scene_of(view, titled(layout), remark, shows_levels(levels, view)))
