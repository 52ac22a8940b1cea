"""The HTML page, in headless Chromium."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

HOSTILE = "</script><img src=x onerror=\"document.title='owned'\"><!--"
GAMES = [
    {"id": "quick", "moves": "4455667", "players": ["Ann", HOSTILE], "winner": 1},
    {"id": "late", "moves": "12121212", "players": ["Bo", "Ann"]},
    {"id": "lie", "moves": "4455667", "players": ["Ann", "Bo"], "winner": 2},
    {"id": "junk", "moves": "4?"},
]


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

    def open_page(call, records, address=""):
        command = [sys.executable, "-m", "linecall", *call.split(), "-o", tmp_path / "page.html"]
        text = "\n".join(map(json.dumps, records))
        subprocess.run(command, input=text, text=True, capture_output=True)
        page.goto((tmp_path / "page.html").as_uri() + address)
        return page

    yield open_page
    page.close()
    assert seen == []


def ids(page):
    return [
        title.split(":")[0] for title in page.locator("#list a > :first-child").all_inner_texts()
    ]


def test_filtering_and_sorting(opened):
    page = opened("connect audit", GAMES)
    assert ids(page) == ["late", "lie", "junk", "quick"]
    assert "1 unreadable. 2 results checked." in page.inner_text("#totals")
    page.select_option("#fault", "wrong_result")
    assert ids(page) == ["lie"]
    page.select_option("#fault", "any")
    page.select_option("#player", "Bo")
    assert ids(page) == ["late", "lie"]

    names = page.locator("#standings tbody th")
    expect(names).to_have_text(["Ann", "Bo", HOSTILE])
    page.get_by_role("button", name="points").press("Enter")
    page.get_by_role("button", name="points").press("Enter")
    expect(names).to_have_text([HOSTILE, "Bo", "Ann"])
    expect(page.locator("#cross tbody tr").first.locator("td")).to_have_text(
        ["·", "1-0-1", "1-0-0"]
    )


def test_stepping_and_links(opened):
    page = opened("connect review", GAMES, "#game=1&move=3")
    pieces = page.locator(".board .one, .board .two")
    expect(pieces).to_have_count(3)
    page.keyboard.press("ArrowRight")
    expect(pieces).to_have_count(4)
    assert page.url.endswith("#game=1&move=4")
    expect(page.locator("#caption")).to_contain_text("turned a win into a loss; column 3 was")
    expect(page.locator(".better")).to_have_count(1)
    expect(page.locator(".strip .blunder")).to_have_count(2)
    expect(page.locator(".board .line")).to_have_count(0)
    page.click("#last")
    expect(page.locator(".board .line")).to_have_count(1)
    page.click("#back")
    expect(pieces).to_have_count(6)

    page.click("#link-2")
    expect(page.locator("#caption")).to_contain_text("Move 8 of 8")
    expect(page.locator(".board .refused")).to_have_count(1)
    page.click("#link-4")
    expect(page.locator("#account")).to_contain_text("is not a column")


def test_a_hostile_name_stays_text(opened):
    page = opened("connect review", [{**GAMES[0], "id": HOSTILE}])
    assert page.inner_text("#game-title") == f"{HOSTILE}: Ann v {HOSTILE}"
    page.select_option("#player", HOSTILE)
    assert (page.locator("#list li").count(), page.locator("img").count()) == (1, 0)
    assert page.title() == "Review of 1 game"


def test_past_the_limit_faulty_games_are_kept(opened):
    page = opened("connect audit", [GAMES[0]] * 2005 + [GAMES[1]] * 3)
    assert ids(page)[:4] == ["late", "late", "late", "quick"] and len(ids(page)) == 2000
    assert "8 clean and 0 other games are left out" in page.inner_text("#left-out")


def test_a_phone_does_not_scroll_sideways(opened):
    page = opened("connect review", [*GAMES, {"moves": [70, 139, 0], "rows": 120, "columns": 140}])
    page.set_viewport_size({"width": 360, "height": 740})
    page.click("#link-5")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_hand_shows_its_layout_and_what_each_seat_holds(opened):
    moves = [{"player": 0, "tile": 66}, {"player": 1, "tile": 64}, {"player": 0, "tile": 12}]
    hand = {"hands": [[66, 12, 43], [64, 0, 1]], "hand_size": 3, "moves": moves}
    page = opened("dominoes audit", [hand], "#game=1&move=1")

    def rows():
        tiles = "row => [...row.querySelectorAll('.domino')].map(t => t.getAttribute('aria-label'))"
        return [row.evaluate(tiles) for row in page.locator(".tiles").all()]

    assert rows() == [["6-6"], ["1-2", "3-4"], ["4-6", "0-0", "0-1"]]
    page.keyboard.press("End")
    assert rows() == [["6-6", "6-4"], ["1-2"], ["1-2", "3-4"], ["0-0", "0-1"]]
