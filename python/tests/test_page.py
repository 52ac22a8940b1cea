"""The HTML page of Connect X games, in headless Chromium."""

from browsing import PHONE, is_on_screen
from playwright.sync_api import expect

HOSTILE = "</script><img src=x onerror=\"document.title='owned'\"><!--"
GAMES = [
    {"id": "quick", "moves": "4455667", "players": ["Ann", HOSTILE], "winner": 1},
    {"id": "late", "moves": "12121212", "players": ["Bo", "Ann"]},
    {"id": "lie", "moves": "4455667", "players": ["Ann", "Bo"], "winner": 2},
    {"id": "junk", "moves": "4?"},
]


def ids(page):
    return [line.split(":")[0] for line in page.locator("#list a > :last-child").all_inner_texts()]


def test_filtering_and_sorting(opened):
    page = opened("connect audit", GAMES)
    assert ids(page) == ["late", "lie", "junk", "quick"]
    assert "1 unreadable. 2 results checked." in page.inner_text("#totals")
    page.select_option("#show", "wrong_result")
    assert ids(page) == ["lie"]
    page.select_option("#show", "any fault")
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
    assert page.inner_text("#game-title") == f"Ann v {HOSTILE}"
    page.locator("#standings a").last.click()
    expect(page.locator("#about h2")).to_have_text(HOSTILE)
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


def test_forfeits_are_listed_by_cause_and_open_at_their_move(opened):
    lost = {"players": ["Ann", "Bo v1."], "winner": 1, "given_moves": 2}
    games = [
        GAMES[0],
        {**lost, "id": "full", "moves": "14444444", "forfeit": True},
        {**lost, "id": "crash", "moves": "445", "forfeit": "error", "log": "Trace\n" + HOSTILE},
        {**lost, "id": "silent", "moves": "445", "forfeit": True},
    ]
    page = opened("connect review", games)
    page.select_option("#show", "forfeit")
    page.select_option("#player", "Ann")
    assert ids(page) == []
    page.select_option("#player", "Bo v1.")
    page.click("#link-3")
    expect(page.locator("#caption")).to_contain_text("Move 4 of 4. Player 2 (Bo v1.) forfeits")
    expect(page.locator("pre")).to_have_text("Trace\n" + HOSTILE)
    expect(page.locator(".board .given")).to_have_count(2)
    page.reload()
    assert ids(page) == ["full", "crash", "silent"]
    for cause, words in ("full column", "4, which was full"), ("cause unknown", "not say why"):
        page.select_option("#show", f"forfeit: {cause}")
        assert len(ids(page)) == 1
        expect(page.locator("#caption")).to_contain_text(words)
    page.click("#first")
    page.click("#next")
    expect(page.locator("#caption")).to_contain_text("as part of the opening")


def test_a_player_has_a_section_with_their_usual_mistakes(opened):
    # Four times Bo leaves two in the bottom row open at both ends, and once three in a column.
    moves = ["4455667", "3344552", "5544336", "2233445", "1212131"]
    games = [{"moves": game, "players": ["Ann", "Bo"]} for game in moves]
    page = opened("connect review", games, "#about=Bo")
    expect(page.locator("#about")).to_contain_text("in 5 games: 0-0-5")
    expect(page.locator("#about")).to_contain_text("lies from 0.0% to")
    expect(page.locator("#about tbody th")).to_have_text(["Opening", "Middle", "End"])
    heading = page.locator("#about h3", has_text="double threats allowed")
    expect(heading).to_have_text("4 double threats allowed")
    boards = heading.locator("xpath=following-sibling::div[1]/a")
    expect(boards).to_have_count(3)
    boards.first.click()
    expect(page.locator("#caption")).to_contain_text("Move 4 of 7")
    expect(page.locator("#caption")).to_contain_text("allowed a double threat")


def test_a_link_opens_its_own_game_or_says_that_there_is_none(opened):
    page = opened("connect audit", GAMES, "#game=3&move=2.")
    expect(page.locator("#source")).to_contain_text("lie")
    expect(page.locator("#caption")).to_contain_text("Move 2 of 7")
    page.keyboard.press("Shift+Tab")
    expect(page.locator("#link-3")).to_be_focused()
    page.keyboard.press("ArrowUp")
    expect(page.locator("#link-2")).to_be_focused()
    page.evaluate("location.hash = '#game=99'")
    expect(page.locator("#missing")).to_have_text("This page has no game 99.")
    expect(page.locator("#viewer")).to_be_hidden()


def test_a_table_with_no_rows_is_left_out(opened):
    page = opened("dominoes audit", [{"moves": [{"player": 0, "tile": "6-6"}]}])
    expect(page.locator("h2:visible")).to_have_text(["Games"])


def test_a_phone_has_whole_names_and_headings_and_the_controls_in_view(opened):
    names = ["Christopher Anderson", "Christopher Andrews"]
    page = opened("connect review", [{**GAMES[0], "players": names}], "#game=1&move=0", PHONE)
    assert all(is_on_screen(page, part) for part in (".board", "#next", "#caption"))
    is_cut = "cells => cells.some(cell => cell.scrollWidth > cell.clientWidth)"
    assert not page.locator("#standings th, #standings a").evaluate_all(is_cut)
    games, points = (page.get_by_role("button", name=name) for name in ("games", "points"))
    assert games.bounding_box()["height"] == points.bounding_box()["height"] < 40


def test_the_strip_of_a_long_game_shows_its_few_values(opened):
    # Columns are filled in turn, so that no eight lie in a row until the last ones.
    moves = [column for column in range(0, 60, 2) for _ in range(10)] + [61, 63] * 7 + [61]
    page = opened("connect review", [{"moves": moves, "rows": 10, "columns": 70, "x": 8}])
    assert page.locator(".strip .undecided").first.bounding_box()["width"] > 300
    assert page.locator(".strip .one").last.bounding_box()["width"] >= 2


def test_the_page_does_not_grow_with_its_players(opened):
    games = [{"moves": "4", "players": [f"a{number}", f"b{number}"]} for number in range(400)]
    page = opened("connect audit", games)
    expect(page.locator("#standings tbody tr")).to_have_count(500)
    expect(page.locator("#tables")).to_contain_text("Only the first 500 players")
