"""The page in a real browser, judged by what is on the screen."""

import io

import numpy as np
import pytest
from matplotlib.image import imread
from scipy import ndimage

from tazlab import solitaire
from tazlab.solitaire import Deal, Layout, analysis
from tazlab.solitaire.pictures import draw, solution_page
from tazlab.solitaire.pictures.page import notebook_frame
from tazlab.solitaire.pictures.view import FREE, LOCKING
from tests.solitaire.conftest import DESKTOP
from tests.solitaire.rules import row
from tests.support import data_path, invoke

PHONE = {"width": 390, "height": 720}
YELLOW = "#ffd83d"
TURTLE = solitaire.load_layout("turtle")

# Whether a pointer would meet the element itself at some points across it.
IN_SIGHT = """(element, share = 0.25) => {
  const { left, top, width, height } = element.getBoundingClientRect();
  const owner = element.closest("[data-tile]") ?? element;
  return [share, 1 - share].every((x) => [share, 1 - share].every((y) =>
    owner.contains(document.elementFromPoint(left + x * width, top + y * height))));
}"""
TILES_IN_SIGHT = f"""(part) => [...document.querySelectorAll("#board " + part)]
  .filter((element) => ({IN_SIGHT})(element))
  .map((element) => Number(element.closest("[data-tile]").dataset.tile))"""
# A move's address, and the tiles of its pair that are then in sight.
PAIR_AT = f"""(number) => {{
  history.replaceState(null, "", "#move=" + number);
  dispatchEvent(new Event("hashchange"));
  return ({TILES_IN_SIGHT})(".next .top");
}}"""
LABEL_SIZES = f"""() => [...document.querySelectorAll("#board .tag text")]
  .filter((label) => ({IN_SIGHT})(label))
  .map((label) => label.getScreenCTM().d * parseFloat(getComputedStyle(label).fontSize))"""


def pixels_of(png):
    return imread(io.BytesIO(png))[:, :, :3]


def coloured(pixels, colour):
    return (abs(pixels - np.array(list(bytes.fromhex(colour[1:]))) / 255) < 0.02).all(axis=2)


def patches(tab, colour, within="#board"):
    """How many tiles show a colour on the screen, unscrolled."""
    ink = coloured(pixels_of(tab.screenshot(clip=tab.locator(within).bounding_box())), colour)
    labels, _ = ndimage.label(ndimage.binary_fill_holes(ink))
    sizes = np.bincount(labels.ravel())[1:]
    return int((sizes > 0.4 * sizes.max(initial=0)).sum())


def tiles_in_sight(tab, part=".top"):
    return set(tab.evaluate(TILES_IN_SIGHT, part))


def in_sight(tab, selector):
    return tab.locator(selector).evaluate(f"(element) => ({IN_SIGHT})(element, 0.1)")


def move_shown(tab):
    assert in_sight(tab, "#move")
    return tab.inner_text("#move").partition(":")[0]


def won(layout):
    deal = analysis.winnable_deal(layout, 1)
    return deal, solitaire.solve(deal).moves


def two_turtles():
    return Layout([(x + shift, y, z) for shift in (0, 30) for x, y, z in TURTLE.positions])


def test_the_controls_step_through_the_moves(visit):
    tab = visit(solution_page(row("ABCCBA"), [(0, 5), (1, 4), (2, 3)]))
    for act, left in [
        (lambda: tab.keyboard.press("ArrowLeft"), {0, 1, 2, 3, 4, 5}),
        (lambda: tab.click("#next"), {1, 2, 3, 4}),
        (lambda: tab.keyboard.press("End"), set()),
        (lambda: tab.click("#back"), {2, 3}),
        (lambda: tab.click("#moves li:nth-child(2)"), {1, 2, 3, 4}),
        (lambda: tab.locator("#slider").fill("2"), {2, 3}),
    ]:
        act()
        assert tiles_in_sight(tab) == left
        assert patches(tab, YELLOW) == (2 if left else 0)
    tab.click("#play")
    tab.wait_for_selector("text=The board is clear")


def test_only_free_tiles_have_a_green_border(visit):
    deal = Deal(
        Layout([(0, 0, 0), (0, 0, 1), (4, 0, 0), (8, 0, 0), (8, 0, 1), (12, 0, 0)]), "ABBACC"
    )
    tab = visit(solution_page(deal, [(1, 2)]))
    assert patches(tab, FREE) == 2  # The other two are the yellow pair.
    tab.click("#next")
    assert patches(tab, FREE) == 3


@pytest.mark.parametrize("screen", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_every_tile_of_a_small_lock_and_the_reason_can_be_seen(visit, screen):
    deal = solitaire.random_deal(TURTLE, 1, 5)
    lock, reason = analysis.locking_faces(deal), analysis.why_unwinnable(deal)
    tab = visit(solution_page(deal, [], locking=lock, verdict=reason), screen)
    tiles = set(lock["6m"])
    assert tiles <= tiles_in_sight(tab) and patches(tab, LOCKING) == 4
    assert in_sight(tab, "#verdict")
    assert tab.inner_text("#verdict") == reason.replace("6m", "6m (six of characters)")
    tab.click("#lift")
    assert len(tiles & tiles_in_sight(tab)) == 1


@pytest.mark.parametrize(("layout", "index"), [("turtle", 256), ("canyon", 0)])
def test_a_large_lock_opens_where_the_best_play_sticks(visit, tmp_path, layout, index):
    deal, file, out = solitaire.random_deal(layout, 1, index), tmp_path / "d", tmp_path / "d.html"
    solitaire.formats.write_deal(file, deal)
    invoke("solitaire", "draw", file, "--out", out)
    tab = visit(out.read_text(encoding="utf-8"), PHONE)
    left = solitaire.solve(deal, fewest=True).tiles_left
    assert move_shown(tab) == f"The moves end here, with {left} tiles left."
    assert in_sight(tab, "#face") and in_sight(tab, "#holds li:first-child")
    assert set(map(int, tab.input_value("#face").split())) <= tiles_in_sight(tab)
    tab.click("#back")
    assert patches(tab, YELLOW) == 2 and not tab.is_visible("#face")


def test_picking_a_face_says_what_holds_each_of_its_tiles(visit):
    places = [(0, 0, 0), (2, 0, 0), (4, 0, 0), (6, 0, 0), (10, 0, 0), (10, 0, 1)]
    hostile = "</script><b>"
    tab = visit(solution_page(Deal(Layout(places), ["1z", "5z"] * 2 + [hostile] * 2), []))
    tab.select_option("#face", label="5z white dragon")
    assert tab.locator("#holds li").all_inner_texts() == [
        "On level 0: between 1z east wind and 1z east wind",
        "On level 0: free",
    ]
    tab.click("#board .content .face[data-tile='5']")
    assert tab.inner_text("#holds li:first-child") == f"On level 0: under {hostile}"


def test_a_tile_under_a_bridge_is_marked_and_the_cover_rule_explained(visit):
    deal = Deal(Layout([(0, 0, 0), (4, 0, 0), (0, 0, 2), (8, 0, 0)]), "AABB")
    tab = visit(solution_page(deal, [(0, 1), (2, 3)]), PHONE)
    assert tiles_in_sight(tab, ".bridged .top") == {0} and in_sight(tab, "#rule")
    assert "under a bridge" in tab.inner_text("#status")
    assert tab.inner_text("#rule").startswith("Cover adjacent: only the level directly above")
    tab.click("#next")
    assert not tiles_in_sight(tab, ".bridged .top") and "bridge" not in tab.inner_text("#status")


def test_levels_show_buried_tiles_when_asked(visit):
    deal = Deal(Layout([(0, 0, z) for z in range(4)]), "ABAB")
    tab = visit(solution_page(deal, [], locking="A"))
    tab.locator("#levels").scroll_into_view_if_needed()
    assert patches(tab, LOCKING, "#levels") == 2
    assert not visit(solution_page(deal, [], locking="A", levels=False)).is_visible("#levels")


def assert_moves_show(tab, moves, numbers):
    for number in numbers:
        assert set(moves[number - 1]) <= set(tab.evaluate(PAIR_AT, number)), f"move {number}"
    assert in_sight(tab, "#moves [aria-current]")


def test_a_pair_shows_through_a_bridge_and_through_its_own_partner(visit):
    places = [(0, 0, 0), (0, 0, 2), (0, 0, 4), (8, 0, 0), (4, 0, 0), (4, 0, 2)]
    moves = [(0, 3), (4, 5), (1, 2)]
    tab = visit(solution_page(Deal(Layout(places), "ABBACC"), moves))
    for move in moves:
        assert set(move) <= tiles_in_sight(tab) and patches(tab, YELLOW) == 2
        tab.click("#next")


@pytest.mark.parametrize(
    ("file", "name"),
    [("gnome/mahjongg.map", "Overpass"), ("kyodai/extras/New_Layout.lay", None)],
)
def test_pairs_show_under_the_bridges_of_real_layouts(visit, file, name):
    deal, moves = won(solitaire.load_layout(data_path(f"layouts/{file}"), name=name))
    present, hidden = np.ones(len(deal.layout), bool), []
    over = Layout(deal.layout.positions, "any").blockers.above
    for number, move in enumerate(moves, start=1):
        hidden += [number] * bool((over[list(move)] & present).any())
        present[list(move)] = False
    assert_moves_show(visit(solution_page(deal, moves), PHONE), moves, [1, *hidden[:6]])


def test_no_level_has_the_colour_of_the_pair(visit):
    tab = visit(solution_page(*won(TURTLE)))
    pixels = pixels_of(tab.screenshot(clip=tab.locator("#board").bounding_box()))
    red, green, blue = pixels.transpose(2, 0, 1)
    yellowish = (np.minimum(red, green) > 0.8) & (np.minimum(red, green) - blue > 0.12)
    assert patches(tab, YELLOW) == 2
    assert yellowish.sum() < 1.5 * coloured(pixels, YELLOW).sum()


def test_a_phone_shows_the_move_and_the_controls_with_readable_labels(visit):
    deal, moves = won(TURTLE)
    tab = visit(solution_page(deal, moves), PHONE)
    assert tab.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert min(tab.evaluate(LABEL_SIZES)) >= 10
    assert in_sight(tab, "#next") and patches(tab, YELLOW, "#close-ups") >= 2
    assert_moves_show(tab, moves, [1, 20, 50, 72])


@pytest.mark.parametrize("screen", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_288_tiles_can_be_read_and_followed(visit, screen):
    deal, moves = won(two_turtles())
    tab = visit(solution_page(deal, []), screen)
    usual = min(tab.evaluate(LABEL_SIZES))
    assert usual >= 10
    for _ in range(4):
        tab.press("#larger", "Enter")
    assert min(tab.evaluate(LABEL_SIZES)) > 1.5 * usual
    tab.click("#fit")
    assert {0, 146} <= tiles_in_sight(tab)  # The two ends.
    assert_moves_show(visit(solution_page(deal, moves), screen, "won.html"), moves, [1, 60, 144])


@pytest.mark.parametrize("offset", [(1, 0), (-1, 0), (0, 1), (0, -1), (-1, -1)])
def test_a_half_covered_tile_shows_its_label(visit, offset):
    deal = Deal(Layout([(0, 0, 0), (*offset, 1)]), ["6m", "6m"])
    assert tiles_in_sight(visit(solution_page(deal, [])), ".tag text") == {0, 1}
    still = f'<div id="board">{draw(deal).svg()}</div>'
    assert tiles_in_sight(visit(still, name="still.html"), ".tag text") == {0, 1}


def test_reload_and_back_keep_the_place(visit):
    tab = visit(solution_page(*won(TURTLE)))
    tab.locator("#slider").fill("29")
    tab.click("#next")
    seen = tiles_in_sight(tab)
    tab.reload()
    assert (move_shown(tab), tiles_in_sight(tab)) == ("Move 31 of 72", seen)
    visit("<p>Another page</p>", name="other.html").go_back()
    assert (move_shown(tab), tiles_in_sight(tab)) == ("Move 31 of 72", seen)
    assert in_sight(tab, "#moves [aria-current]")


@pytest.mark.parametrize(("screen", "number"), [(DESKTOP, 12), (PHONE, 3)])
def test_a_double_click_lands_on_the_move_under_the_pointer(visit, screen, number):
    tab = visit(solution_page(*won(TURTLE)), screen)
    box = tab.locator(f"#moves li:nth-child({number})").bounding_box()
    tab.mouse.dblclick(box["x"] + 60, box["y"] + 8, delay=40)
    assert move_shown(tab) == f"Move {number} of 72"


def test_distant_piles_are_shown_together(visit):
    deal = Deal(Layout([(0, 0, 0), (900, 400, 0)]), "AA")
    assert tiles_in_sight(visit(solution_page(deal, []), PHONE)) == {0, 1}


def test_a_page_with_no_moves_says_so(visit):
    tab = visit(solution_page(row("ABBA"), []), PHONE)
    assert in_sight(tab, "#verdict") and "no moves" in tab.inner_text("#verdict")
    assert not tab.is_visible("#next") and tiles_in_sight(tab) == {0, 1, 2, 3}


def test_the_page_works_in_a_notebooks_frame(visit):
    frame = visit(notebook_frame(solution_page(row("ABBA"), [(0, 3), (1, 2)]))).frames[1]
    frame.click("#next")
    assert tiles_in_sight(frame) == {1, 2}


def test_the_svg_and_the_png_show_the_same_tiles(visit):
    picture = draw(row(["1s", "9p", "5m", "6z", "flower", "season"] * 2))
    png = pixels_of(picture.png())
    zoomed = f'<body style="margin:0;zoom:2">{picture.svg()}'
    svg = pixels_of(visit(zoomed, {"width": 1400, "height": 600}).screenshot())
    svg = svg[: png.shape[0], : png.shape[1]]
    ink = (png.min(axis=2) < 0.5).sum()
    assert (abs(png - svg).max(axis=2) > 0.5).sum() < 0.15 * ink  # The fonts differ.
