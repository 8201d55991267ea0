from xml.etree import ElementTree

from tazlab.solitaire import Layout, load_layout
from tazlab.solitaire.pictures.thumbnail import thumbnail


def test_a_thumbnail_is_light_and_has_every_tile_on_its_level():
    svg = thumbnail(load_layout("turtle"))
    paths = ElementTree.fromstring(svg)[1:]
    assert len(svg) < 2500
    assert [path.get("d").count("z") for path in paths] == [87, 36, 16, 4, 1]
    assert len({path.get("fill") for path in paths}) == 5


def test_a_thumbnails_name_stays_text():
    name = '</title><script>alert("x")</script>'
    assert ElementTree.fromstring(thumbnail(Layout([(0, 0, 0)], name=name)))[0].text == name
