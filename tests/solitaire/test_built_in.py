from collections import Counter

import pytest

from tazlab.solitaire import load_layout
from tazlab.solitaire.built_in import BUILT_IN
from tests.solitaire.formats.samples import rows, shape

# Seeds deal by tile order, so a change in any of these would change published results.
PINNED = {
    "turtle": "8e8f44092f265ce9",
    "pebble": "cba85108671b3d86",
    "meadow": "6154e006fc8269b5",
    "courtyard": "b39bdf4daeccd1f8",
    "terraces": "5b9cd7bb7341745b",
    "canyon": "5a62ec65cab33d52",
}


@pytest.mark.parametrize("cover", ["adjacent", "any"])
def test_the_turtle_has_the_shape_of_other_programs_and_35_free_tiles(cover):
    turtle = load_layout("turtle", cover=cover)
    assert Counter(z for _, _, z in rows(turtle)) == {0: 87, 1: 36, 2: 16, 3: 4, 4: 1}
    assert (shape(turtle), len(turtle.free_tiles())) == ("b9590e0da1b9", 35)


def test_built_in_layouts_never_change():
    assert {name: load_layout(name).describe()["sha256"][:16] for name in BUILT_IN} == PINNED
    for name in BUILT_IN:
        assert rows(load_layout(name)) == sorted(rows(load_layout(name)), key=lambda p: p[::-1])
