import base64
import hashlib
import html
import json
import os
import re
import shutil
import subprocess
from html.parser import HTMLParser

import pytest

from tazlab.framework import TazlabError
from tazlab.solitaire import Deal, Layout
from tazlab.solitaire.pictures import solution_page
from tazlab.solitaire.pictures.page import notebook_frame
from tests.solitaire.rules import row

HOSTILE = '</script></title>"><img src=x onerror=alert(1)> $title'
DEAL, MOVES = row("ABCCBA"), [(0, 5), (1, 4), (2, 3)]

# Presses the page's controls, and records what is on show after each.
DRIVER = """
const visible = (selector) => [...document.querySelectorAll(selector)]
  .filter((box) => box.getBoundingClientRect().width > 0)
  .map((box) => Number(box.parentNode.dataset.tile));
const press = (key) => document.dispatchEvent(new KeyboardEvent("keydown", { key }));
const click = (selector) => document.querySelector(selector).click();
document.title = JSON.stringify([
  () => click("#back"), () => click("#next"), () => press("End"), () => press("ArrowLeft"),
  () => click("li:nth-child(2) button"),
].map((act) => (act(), [".top", ".free", ".next > .top"].map(visible))));
"""


def tags_of(page):
    tags, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.feed(page)
    return tags


def test_users_text_adds_no_element_and_nothing_is_fetched():
    deal = Deal(Layout(DEAL.layout.positions, name=HOSTILE), [HOSTILE, *"BCCB", HOSTILE])
    tags = tags_of(solution_page(deal, MOVES, verdict=HOSTILE))
    assert [tag for tag, _ in tags] == [tag for tag, _ in tags_of(solution_page(DEAL, MOVES))]
    assert not any({"src", "href", "onerror"} & attributes.keys() for _, attributes in tags)


def test_a_notebook_gets_the_page_in_a_sandbox():
    ((tag, attributes),) = tags_of(notebook_frame(DEAL, MOVES, verdict=HOSTILE))
    assert (tag, attributes["sandbox"]) == ("iframe", "allow-scripts")
    assert attributes["srcdoc"] == solution_page(DEAL, MOVES, verdict=HOSTILE)


def test_a_bridge_over_the_next_move_is_listed_for_fading():
    deal = Deal(Layout([(0, 0, 0), (4, 0, 0), (0, 0, 2), (8, 0, 0)]), "AABB")
    assert '"overhead":[[2],[]]' in solution_page(deal, [(0, 1), (2, 3)])


def test_illegal_moves_make_no_page():
    with pytest.raises(TazlabError, match="move 1: .* not free"):
        solution_page(DEAL, MOVES[::-1])


def test_a_browser_steps_through_the_moves(tmp_path):
    browser = shutil.which("chromium") or pytest.skip("chromium is not on the PATH")
    digest = base64.b64encode(hashlib.sha256(DRIVER.encode()).digest()).decode()
    page = solution_page(DEAL, MOVES).replace("script-src", f"script-src 'sha256-{digest}'")
    path = tmp_path / "page.html"
    path.write_text(page.replace("</body>", f"<script>{DRIVER}</script></body>"), encoding="utf-8")
    flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]
    flags += ["--disable-background-networking", "--disable-component-update"]
    flags += ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    command = [browser, *flags, f"--user-data-dir={tmp_path}/profile", "--dump-dom", path.as_uri()]
    dom = subprocess.run(command, capture_output=True, text=True, timeout=120).stdout
    after_one = [[1, 2, 3, 4], [1, 4], [1, 4]]
    assert json.loads(html.unescape(re.search("<title>(.*?)</title>", dom)[1])) == [
        [[0, 1, 2, 3, 4, 5], [0, 5], [0, 5]],
        after_one,
        [[], [], []],
        [[2, 3], [2, 3], [2, 3]],
        after_one,
    ]
