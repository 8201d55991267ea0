"""A scene as SVG. It has no style sheet and no ids, so several can share a notebook."""

from html import escape

from .shapes import PAPER, Box, Group, Label, Scene, Shape, Stroke


def _number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").removesuffix(".")


def element(name: str, content: str = "", **attributes: str | float) -> str:
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(v) if isinstance(v, str) else _number(v)}"'
        for key, v in attributes.items()
        if v != ""
    )
    return f"<{name}{written}>{content}</{name}>" if content else f"<{name}{written}/>"


def _label(label: Label) -> str:
    return element(
        "text",
        escape(label.text),
        x=label.x,
        y=label.y,
        fill=label.colour,
        font_size=label.size,
        font_weight="bold" if label.bold else "",
        text_anchor="middle" if label.centred else "",
    )


def _box(box: Box) -> str:
    return element(
        "rect",
        x=box.x or "",
        y=box.y or "",
        width=box.width,
        height=box.height,
        rx=box.radius or "",
        fill=box.fill,
        stroke=box.stroke if box.stroke_width else "",
        stroke_width=box.stroke_width or "",
        fill_opacity=box.opacity if box.opacity < 1 else "",
        class_=box.role,
    )


def _group(group: Group) -> str:
    hint = element("title", escape(group.hint)) if group.hint else ""
    move = f"translate({_number(group.x)} {_number(group.y)})" if group.x or group.y else ""
    scale = f"scale({_number(group.scale)})" if group.scale != 1 else ""
    return element(
        "g",
        hint + "".join(map(_shape, group.shapes)),
        transform=move + scale,
        class_=group.role,
        data_tile="" if group.tile is None else group.tile,
    )


def _shape(shape: Shape) -> str:
    match shape:
        case Group():
            return _group(shape)
        case Label():
            return _label(shape)
        case Box():
            return _box(shape)
        case Stroke(path, colour, 0):
            return element("path", d=path, fill=colour)
        case Stroke(path, colour, width):
            return element("path", d=path, stroke=colour, stroke_width=width)


def svg_of(scene: Scene, paper: str = PAPER) -> str:
    title = element("title", escape(scene.title or "A solitaire board"))
    shapes = [Box(0, 0, scene.width, scene.height, paper), *scene.shapes]
    return element(
        "svg",
        "\n".join([title, *map(_shape, shapes), ""]),
        xmlns="http://www.w3.org/2000/svg",
        width=scene.width,
        height=scene.height,
        viewBox=f"0 0 {_number(scene.width)} {_number(scene.height)}",
        font_family="Arial, Helvetica, sans-serif",
        fill="none",
        stroke_linecap="round",
        stroke_linejoin="round",
        role="img",
    )
