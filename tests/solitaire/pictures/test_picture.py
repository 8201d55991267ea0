import io
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.image import imread

from tazlab.framework import TazlabError
from tazlab.solitaire import Deal, Layout, load_layout
from tazlab.solitaire.pictures import draw
from tazlab.solitaire.pictures.scene import FREE, LOCKING
from tests.solitaire.rules import free_rule, row

SVG = "{http://www.w3.org/2000/svg}"
HOSTILE = '</text><script>alert("x")</script> & $\\frac$ \x1b[31m'


def tiles_where(svg, **attributes):
    """The tile of each box that has these attributes, once for each time that it is drawn."""
    return sorted(
        int(group.get("data-tile"))
        for group in ElementTree.fromstring(svg).iter(f"{SVG}g")
        for box in group.iter(f"{SVG}rect")
        if attributes.items() <= box.attrib.items()
    )


def test_exactly_the_free_tiles_are_marked():
    turtle = load_layout("turtle")
    free = [tile for tile in range(144) if free_rule(turtle)(set(range(144)), tile)]
    assert tiles_where(draw(turtle).svg(), stroke=FREE) == free


def test_levels_have_their_own_colours_and_higher_tiles_are_drawn_later():
    root = ElementTree.fromstring(draw(Layout([(0, 0, z) for z in (2, 0, 1)])).svg())
    tops = [(g.get("data-tile"), g.find("*[@class='top']")) for g in root.iter(f"{SVG}g")]
    fills = {tile: top.get("fill") for tile, top in tops if top is not None}
    assert (list(fills), len(set(fills.values()))) == (["1", "2", "0"], 3)


def test_buried_locking_tiles_show_in_the_levels():
    deal = Deal(Layout([(0, 0, 0), (0, 0, 1), (4, 0, 0), (8, 0, 0)]), ["flower1", "flower2", 7, 7])
    assert tiles_where(draw(deal, locking=["flower"]).svg(), fill=LOCKING) == [0, 0, 1, 1]
    assert tiles_where(draw(deal, locking=[7], levels=False).svg(), fill=LOCKING) == [2, 3]


def test_a_half_covered_face_is_written_on_the_half_that_shows():
    root = ElementTree.fromstring(draw(Deal(Layout([(0, 0, 0), (1, 0, 1)]), "AA")).svg())
    lower, upper = (group for group in root.iter(f"{SVG}g") if group.find(f"{SVG}text") is not None)
    assert float(lower.find(f"{SVG}text").get("x")) < float(upper.find(f"{SVG}rect").get("x")) - 5


def test_titles_and_faces_stay_text():
    deal = Deal(Layout([(0, 0, 0), (40, 0, 0)], name=HOSTILE), [HOSTILE] * 2)
    for svg in (draw(deal, remark=HOSTILE).svg(), deal._repr_svg_(), deal.layout._repr_svg_()):
        root = ElementTree.fromstring(svg)
        tags = {element.tag.removeprefix(SVG) for element in root.iter()}
        assert tags == {"svg", "title", "g", "rect", "text"}
        assert root[0].text == HOSTILE.replace("\x1b", r"\x1b")
    assert draw(deal).png().startswith(b"\x89PNG")


def test_the_png_shows_locking_faces_where_they_lie():
    pixels = imread(io.BytesIO(draw(row("AABB"), locking="A").png()))[:, :, :3]
    colour = np.array(list(bytes.fromhex(LOCKING[1:]))) / 255
    marked = (abs(pixels - colour) < 0.01).all(axis=2)
    columns = np.flatnonzero(marked[marked.sum(axis=1).argmax()])
    assert len(columns) > 100 and columns.max() <= pixels.shape[1] / 2


def test_a_vast_layout_gives_a_png_of_bounded_size():
    png = draw(Layout([(-10_000, 0, 0), (10_000, 50, 0)])).png()
    assert max(imread(io.BytesIO(png)).shape) == 4000


def test_what_cannot_be_drawn_is_refused(tmp_path):
    for attempt, message in [
        (lambda: draw(row("AA")).save(tmp_path / "a.gif"), "must end in .svg or .png"),
        (lambda: draw(row("AA"), locking=["B"]), "no face 'B'"),
        (lambda: draw(row("AA").layout, locking=["A"]), "no faces to mark"),
        (lambda: draw("turtle"), "only a Layout or a Deal"),
    ]:
        with pytest.raises(TazlabError, match=message):
            attempt()
