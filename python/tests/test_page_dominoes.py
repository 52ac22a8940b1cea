"""The HTML page of whole hands and matches of dominoes, in headless Chromium."""

import random

import pytest
from browsing import DESKTOP, PHONE, is_on_screen
from linecall import dominoes
from playwright.sync_api import expect

NAMES = ["Ann", "Bo", "Cy", "Di"]


def played(rules, players, target, seed=1):
    match, rng = dominoes.Match(players, rules=rules, target=target, seed=seed), random.Random(seed)
    while match.turn is not None:
        match.apply(rng.choice(match.view(match.turn).legal_moves))
    return match.to_dict()


def labels(page, selector):
    return page.locator(selector).evaluate_all("all => all.map(it => it.ariaLabel)")


def test_a_hand_shows_its_layout_and_what_each_seat_holds(opened):
    moves = [{"player": 0, "tile": 66}, {"player": 1, "tile": 64}, {"player": 0, "tile": 12}]
    hand = {"hands": [[66, 12, 43], [64, 0, 1]], "hand_size": 3, "moves": moves}
    page = opened("dominoes audit", [hand], "#game=1&move=1")
    assert labels(page, "#table .domino") == ["6-6", "1-2", "3-4", "4-6", "0-0", "0-1"]
    expect(page.locator(".layout circle")).to_have_count(12)
    page.keyboard.press("End")
    assert labels(page, ".layout .domino") == ["6-6", "6-4"]
    assert labels(page, "#caption .refused") == ["1-2"]
    assert labels(page, ".seats .domino") == ["1-2", "3-4", "0-0", "0-1"]


def test_a_move_says_what_it_scored_beside_the_running_score(opened):
    tiles = ["5-5", "5-0", "5-3", "0-2"]
    moves = [{"player": NAMES[index % 2], "tile": tile} for index, tile in enumerate(tiles)]
    page = opened("dominoes audit", [{"rules": "all-fives", "moves": moves}], "#game=1&move=0")
    steps = [("Ann scores 10.", 10, 0, 2), ("Bo scores 10.", 10, 10, 3), ("is 3.", 10, 10, 2)]
    for words, ann, bo, halves in [*steps, ("Bo scores 5.", 10, 15, 2)]:
        page.click("#next")
        expect(page.locator("#caption")).to_contain_text(words)
        expect(page.locator("#sides strong")).to_have_text([str(ann), str(bo)])
        expect(page.locator(".layout .counts")).to_have_count(halves)


@pytest.mark.parametrize("screen", [PHONE, DESKTOP], ids=["phone", "desktop"])
@pytest.mark.parametrize(("rules", "seats"), [("all-fives", 2), ("five-up", 4), ("dominican", 4)])
def test_a_whole_match_is_in_view_under_a_finger_that_stays_put(opened, screen, rules, seats):
    match = played(rules, ["Christopher Anderson", *NAMES[1:seats]], 100)
    page = opened("dominoes audit", [match], "#game=1&hand=1&move=0", screen)
    box, hands = page.locator("#next").bounding_box(), match["rounds"][:2]
    for _ in range(sum(len(hand["moves"]) + 1 for hand in hands) - 1):
        page.mouse.click(box["x"] + 20, box["y"] + 20)
        assert is_on_screen(page, "#sides, .seats p, #table .domino, #next, #caption")
    moves = len(hands[-1]["moves"])
    expect(page.locator("#caption")).to_contain_text(f"Hand {len(hands)}, move {moves} of {moves}")
    tile = page.locator(".layout rect.tile").first.bounding_box()
    assert min(tile["width"], tile["height"]) >= 13


def test_a_match_has_a_score_sheet_and_opens_at_its_fault(opened):
    match = played("dominican", NAMES, 200)
    rounds = dominoes.audit(match).rounds
    match["rounds"][1]["result"]["points"] += 1
    page = opened("dominoes audit", [match])
    expect(page.locator("#game-title")).to_have_text("Ann & Cy v Bo & Di")
    expect(page.locator("#caption")).to_contain_text("In hand 2, the record claims")
    expect(page.locator(".sheet [aria-current]")).to_contain_text("wrong_result")
    totals = [str(total) for hand in rounds for total in hand["totals"]]
    expect(page.locator(".sheet td:not([colspan])")).to_have_text(totals)
    page.click(".sheet a >> nth=0")
    expect(page.locator("#sides strong")).to_have_text(["0", "0"])
    page.click("#last")
    expect(page.locator("#sides strong")).to_have_text(totals[:2])
    expect(page.locator("#caption")).to_contain_text(f"win {rounds[0]['points']} points")

    won, lost, tied = ([hand["winner"] for hand in rounds].count(side) for side in (0, 1, None))
    cells = page.locator("#cross tbody tr", has_text="Ann").locator("td").all_inner_texts()
    assert sorted(cells) == [f"{won}-{tied}-{lost}"] * 2 + ["·"] * 2


def test_a_tile_whose_end_is_left_open_is_not_drawn_as_certain(opened):
    tiles = ["3-1", "1-2", "2-5", "5-3"]
    moves = [{"player": index % 2, "tile": tile} for index, tile in enumerate(tiles)]
    page = opened("dominoes audit", [{"moves": moves, "rules": {"opener": "any"}}])
    expect(page.locator(".layout .unsure")).to_have_count(1)
    expect(page.locator("#details")).to_contain_text("does not say which end")
    page.click("#back")
    expect(page.locator("#details")).not_to_contain_text("does not say which end")


def test_a_review_opens_at_the_move_that_decided_the_hand(opened):
    # By 3-6, Ann would make Bo pass, and go out. By 1-5, she lets him cover the 6 and go out first.
    hands = [["6-6", "3-6", "1-5"], ["5-6", "2-6", "1-2"]]
    tiles = [(0, "6-6"), (1, "5-6"), (0, "1-5"), (1, "2-6")]
    moves = [{"player": seat, "tile": tile} for seat, tile in tiles]
    hand = {"hands": hands, "hand_size": 3, "moves": moves, "players": NAMES[:2]}
    page = opened("dominoes review", [hand])
    expect(page.locator("#caption")).to_contain_text("Move 3 of 4")
    expect(page.locator("#caption")).to_contain_text("decided the hand")
    hindsight, knew = page.locator(".view").all_inner_texts()
    assert hindsight.startswith("In hindsight") and "3-6 on 6 was better" in hindsight
    assert knew.startswith("From what Ann knew")
    assert labels(page, ".view .domino")[0] == "3-6"
    expect(page.locator("#costs tbody tr")).to_have_count(2)
