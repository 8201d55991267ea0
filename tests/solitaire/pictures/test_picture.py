import io
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.image import imread
from scipy import ndimage

from tazlab.framework import TazlabError
from tazlab.framework.tiles.tile_names import LABELS
from tazlab.solitaire import Deal, Layout, load_layout
from tazlab.solitaire.pictures import draw
from tazlab.solitaire.pictures.artwork import DESIGNS
from tazlab.solitaire.pictures.painter import painted
from tazlab.solitaire.pictures.shapes import Group, Scene
from tazlab.solitaire.pictures.view import FREE, LOCKING
from tests.solitaire.rules import free_rule, row

SVG = "{http://www.w3.org/2000/svg}"
HOSTILE = '</text><script>alert("x")</script> & $\\frac$ \x1b[31m'


def tiles_where(svg, **attributes):
    """The tile of each box that has these attributes, once for each time that it is drawn."""
    return sorted(
        int(group.get("data-tile"))
        for group in ElementTree.fromstring(svg).iter(f"{SVG}g")
        for box in group.findall(f"{SVG}rect")
        if group.get("data-tile") and attributes.items() <= box.attrib.items()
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


def pixels_of(picture):
    return imread(io.BytesIO(picture.png()))[:, :, :3]


def test_every_mahjong_tile_has_a_design_of_its_own_that_needs_no_font():
    faces = [*LABELS, *(f"{kind}{n}" for kind in ("flower", "season") for n in range(1, 5))]
    designs = set()
    for face in faces:
        root = ElementTree.fromstring(draw(row([face, face])).svg())
        art = root.find(f".//{SVG}g[@class='art']")
        assert art.find(f".//{SVG}text") is None
        designs.add(ElementTree.tostring(art))
    assert len(designs) == 42


@pytest.mark.parametrize("suit", "ps")
def test_circles_and_bamboo_can_be_counted(suit):
    for rank in range(2, 10):
        design = Group(DESIGNS[f"{rank}{suit}"], 10, 10)
        pixels = imread(io.BytesIO(painted(Scene("", 120, 140, [design]), ".png")))
        ink = ndimage.binary_fill_holes(pixels[:, :, :3].min(axis=2) < 0.5)
        assert ndimage.label(ink)[1] == rank


@pytest.mark.parametrize("face", ["A", 7, 123456, "face37", "Queen of Hearts", "dragonfly", "0m"])
def test_any_other_face_is_written_out(face):
    art = ElementTree.fromstring(draw(row([face] * 2)).svg()).find(f".//{SVG}g[@class='art']")
    assert "".join(art.itertext()) == str(face).replace(" ", "")


def test_a_pdf_embeds_truetype_and_is_the_same_each_time(tmp_path):
    for name in "ab":
        draw(row(["1m", "word", "1m", "word"])).save(tmp_path / f"{name}.pdf")
    pdf = (tmp_path / "a.pdf").read_bytes()
    assert b"/FontFile2" in pdf and b"/Type3" not in pdf
    assert pdf == (tmp_path / "b.pdf").read_bytes()


def test_titles_and_faces_stay_text():
    deal = Deal(Layout([(0, 0, 0), (40, 0, 0)], name=HOSTILE), [HOSTILE] * 2)
    for svg in (draw(deal, remark=HOSTILE).svg(), deal._repr_svg_(), deal.layout._repr_svg_()):
        root = ElementTree.fromstring(svg)
        tags = {element.tag.removeprefix(SVG) for element in root.iter()}
        assert tags == {"svg", "title", "g", "rect", "text"}
        assert root[0].text == HOSTILE.replace("\x1b", r"\x1b")
    assert draw(deal).png().startswith(b"\x89PNG")


def test_the_png_shows_locking_faces_where_they_lie():
    pixels = pixels_of(draw(row("AABB"), locking="A"))
    colour = np.array(list(bytes.fromhex(LOCKING[1:]))) / 255
    marked = (abs(pixels - colour) < 0.01).all(axis=2)
    columns = np.flatnonzero(marked[marked.sum(axis=1).argmax()])
    assert len(columns) > 100 and columns.max() <= pixels.shape[1] / 2


def test_a_vast_layout_gives_a_png_of_bounded_size():
    png = draw(Layout([(-10_000, 0, 0), (10_000, 50, 0)])).png()
    assert max(imread(io.BytesIO(png)).shape) == 4000


def test_what_cannot_be_drawn_is_refused(tmp_path):
    for attempt, message in [
        (lambda: draw(row("AA")).save(tmp_path / "a.gif"), "must end in .svg, .png or .pdf"),
        (lambda: draw(row("AA"), locking=["B"]), "no face 'B'"),
        (lambda: draw(row("AA").layout, locking=["A"]), "no faces to mark"),
        (lambda: draw([(0, 0, 0)]), "a Layout or a built-in name is needed"),
    ]:
        with pytest.raises(TazlabError, match=message):
            attempt()
