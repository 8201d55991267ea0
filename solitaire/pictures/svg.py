"""A scene as SVG. It has no style sheet and no ids, so several can share a notebook."""

from html import escape

from .scene import PAPER, Box, Group, Label, Scene


def _number(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")


def _element(name: str, content: str = "", **attributes: str | float) -> str:
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(v) if isinstance(v, str) else _number(v)}"'
        for key, v in attributes.items()
        if v != ""
    )
    return f"<{name}{written}>{content}</{name}>" if content else f"<{name}{written}/>"


def _shape(shape: Box | Label) -> str:
    if isinstance(shape, Label):
        return _element(
            "text",
            escape(shape.text),
            x=shape.x,
            y=shape.y,
            fill=shape.colour,
            font_size=shape.size,
            font_weight="bold" if shape.bold else "",
            text_anchor="middle" if shape.centred else "",
        )
    return _element(
        "rect",
        x=shape.x,
        y=shape.y,
        width=shape.width,
        height=shape.height,
        rx=shape.radius or "",
        fill=shape.fill,
        stroke=shape.stroke if shape.stroke_width else "",
        stroke_width=shape.stroke_width or "",
        class_=shape.role,
    )


def _group(group: Group) -> str:
    content = "".join(map(_shape, group.shapes))
    if group.hint:
        content = _element("title", escape(group.hint)) + content
    return content if group.tile is None else _element("g", content, data_tile=group.tile)


def svg_of(scene: Scene) -> str:
    title = _element("title", escape(scene.title or "A solitaire board"))
    paper = _shape(Box(0, 0, scene.width, scene.height, PAPER))
    return _element(
        "svg",
        "\n".join([title, paper, *map(_group, scene.groups), ""]),
        xmlns="http://www.w3.org/2000/svg",
        width=scene.width,
        height=scene.height,
        viewBox=f"0 0 {_number(scene.width)} {_number(scene.height)}",
        font_family="system-ui, 'DejaVu Sans', sans-serif",
        role="img",
    )
