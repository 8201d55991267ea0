"""A real browser, for the tests of pages."""

import os
import shutil

import pytest

DESKTOP = {"width": 1280, "height": 760}
QUIET = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]
QUIET += ["--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    path = shutil.which("chromium") or pytest.skip("chromium is not on the PATH")
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # Its sandbox refuses root.
    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path, args=QUIET, chromium_sandbox=not is_root)


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a page from a file. It may raise no error, and fetch nothing."""
    tab, trouble = browser.new_page(), []
    tab.on("pageerror", lambda error: trouble.append(error))
    tab.on("request", lambda sent: sent.url.startswith("file:") or trouble.append(sent.url))

    def open_page(text, screen=DESKTOP, name="page.html"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        tab.set_viewport_size(screen)
        tab.goto((tmp_path / name).as_uri())
        return tab

    yield open_page
    tab.close()
    assert trouble == []
