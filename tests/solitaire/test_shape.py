from tazlab.solitaire import Layout, load_layout
from tazlab.solitaire.shape import burial_depths, outline, shape_of

HOOK = [(0, 0, 0), (2, 0, 0), (4, 0, 0), (0, 2, 0)]


def test_a_row_is_buried_towards_its_middle():
    row = Layout([(2 * x, 0, 0) for x in range(5)] + [(0, 0, 1)])
    assert burial_depths(row).tolist() == [1, 2, 2, 1, 0, 0]


def test_the_turtles_longest_row_includes_its_spare_tiles():
    shape = shape_of(load_layout("turtle"))
    assert (shape.tiles, shape.levels, shape.free, shape.longest_row) == (144, 5, 35, 15)


def test_mirrors_shifts_and_orders_keep_an_outline_but_a_quarter_turn_does_not():
    same = [[(7 - x, y, z + 1) for x, y, z in HOOK], [(x, -y, z) for x, y, z in HOOK[::-1]]]
    assert {outline(Layout(places)) for places in same} == {outline(Layout(HOOK))}
    assert outline(Layout([(y, x, z) for x, y, z in HOOK])) != outline(Layout(HOOK))


def test_the_cover_rule_counts_only_where_it_changes_the_game():
    bridge = [(0, 0, 0), (0, 0, 2)]
    assert outline(Layout(bridge, "any")) != outline(Layout(bridge))
    assert outline(Layout(HOOK, "any")) == outline(Layout(HOOK))
