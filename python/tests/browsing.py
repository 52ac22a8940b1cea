"""Opens pages from a file, in headless Chromium."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import sync_playwright

PHONE, DESKTOP = {"width": 390, "height": 664}, {"width": 1280, "height": 720}


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("google-chrome")
    if path is None and "LINECALL_NEEDS_BROWSER" not in os.environ:
        pytest.skip("there is no Chromium on the path")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def opened(browser, tmp_path):
    """Opens the page of some records. It must make no request and meet no error."""
    page, seen = browser.new_page(), []
    page.on("request", lambda request: request.url.startswith("file:") or seen.append(request.url))
    page.on("pageerror", seen.append)
    page.on("console", lambda message: seen.append(message.text))

    def open_page(call, records, address="", screen=DESKTOP):
        command = [sys.executable, "-m", "linecall", *call.split(), "-o", tmp_path / "page.html"]
        text = "\n".join(map(json.dumps, records))
        subprocess.run(command, input=text, text=True, capture_output=True)
        page.set_viewport_size(screen)
        page.goto((tmp_path / "page.html").as_uri() + address)
        return page

    yield open_page
    page.close()
    assert seen == []


def is_on_screen(page, selector):
    """Whether there are such parts, and all of each can be seen with no scrolling."""
    return page.locator(selector).evaluate_all(
        """parts => parts.length > 0 && parts.map(part => part.getBoundingClientRect()).every(
            box => box.left >= 0 && box.top >= 0
                && box.right <= innerWidth && box.bottom <= innerHeight
        )"""
    )
