"""Real browsers whose people leave, come back, change device and mistype."""

import pytest
from playwright.sync_api import expect

from browsing import DESKTOP

PAIR = ["person", "person"]
slow = pytest.mark.slow
FOCUS_AFTER_NINE = """() => {
  document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: "9", bubbles: true }));
  return document.activeElement.tagName;
}"""


def sit_down(server, visit, *names, cards=5, **fields):
    host = visit(server.link, DESKTOP)
    third = {"Third seat": "person"} if len(names) == 2 else {}
    host.deal("Friends", {"Your name": "North"} | third | fields, cards=cards)
    invitation, players = host.invitation(), [host]
    for name in names:
        players.append(visit(invitation))
        players[-1].join(name)
        players[-1].page.locator(".lobby, .felt").wait_for()
    return players


def test_normal_stands_in_until_a_friend_comes_back(serve, visit):
    server = serve("--seed", 1, speed=100)
    north, south = sit_down(server, visit, "South")
    south.await_turn(1)
    table = south.page.url
    south.page.goto("about:blank")
    north.bid(1, 5)
    north.press("Go on without them")
    north.sees("Normal plays for South.")
    south.page.goto(table)
    south.await_turn(2)
    expect(north.page.get_by_text("stand-in")).to_be_hidden()

    north.bid(2, 4)  # Now the page stays open, and its player has wandered off.
    north.press("Go on without them")
    south.sees("went on without you")
    north.sees("stand-in")
    south.press("I am back")
    expect(north.page.get_by_text("stand-in")).to_be_hidden()
    assert server.saves.match(1).absences == {}


@slow
def test_one_of_three_resigns_and_the_rematch_finds_those_in_the_review(server, visit):
    north, south, west = sit_down(server, visit, "South", "West", cards=2)
    west.await_turn(1)
    west.press("Menu")
    west.press("Resign")
    west.sees("The others play on")
    west.press("Resign")
    west.sees("The result comes when the others finish.")
    north.bid(1, 2)
    south.bid(1, 1)
    expect(west.results).to_contain_text("You resigned.")
    south.press("Rematch")
    south.press("Withdraw")
    expect(south.control("Withdraw")).to_be_hidden()
    south.press("Rematch")
    expect(south.control("Withdraw")).to_be_visible()
    south.press("Review")
    south.sees("Round 1")
    north.press("Home")
    north.press("Back to the table")
    north.sees("South would like a rematch")
    north.press("Rematch")
    west.press("Leave")
    for player in (north, south):
        player.await_turn(1)
        expect(player.page.get_by_role("region", name="Normal")).to_be_visible()


@slow
def test_everyone_sees_the_clock_and_what_it_laid(server, visit):
    north, south = sit_down(server, visit, "South", cards=13, Clock="5")
    for player in (north, south):
        expect(player.page.get_by_role("timer")).to_contain_text(" s")
    south.sees("The clock laid the lowest card for North and you")
    assert server.saves.match(1).game.rounds[0].bids == (1, 1)


def test_a_seat_moves_from_a_chat_apps_browser(server, visit):
    north = server.guest().open(PAIR, name="North")
    chat = visit(f"{server.url}/table/{north.table}/")
    chat.join("\U0001fa77 South")
    chat.bid(1, 7)
    real = visit(f"{server.url}/table/{north.table}).")
    real.sees("Continue on another device")
    chat.press("Menu")
    chat.press("Continue on another device")
    link = chat.page.get_by_label("Link to your seat").input_value()
    chat.page.wait_for_function("() => document.querySelector('.transfer img').naturalWidth")
    real.page.goto(f"{link}.")
    real.press("Continue here")
    real.sees("Your 7")
    chat.sees("Your seat has moved")
    assert "#" not in real.page.url


@slow
def test_the_waiting_room(server, visit):
    north = visit(server.link)
    north.deal("Friends", {"Your name": "North", "Third seat": "person"})
    south = visit(invitation := north.invitation())
    south.join("South")
    north.sees("South")
    south.press("Get up")
    south.sees("Learn in a minute")
    expect(north.page.get_by_text("A free seat")).to_have_count(2)
    south.page.goto(invitation)
    south.join("South")
    south.sees("Invite your friends")
    north.sees("South")
    north.page.get_by_label("Change seat 2").select_option(label="Free the seat")
    south.sees("was given up")
    north.page.get_by_label("Change seat 3").select_option(label="Give it to Hard")
    south.join("South")
    expect(south.page.get_by_role("region", name="Hard")).to_be_visible()
    south.await_turn(1)

    host = server.guest().open([*PAIR, "person"], name="West")
    south.page.goto(f"{server.url}/table/{host.table}")
    south.join("South")
    south.sees("Invite your friends")
    host.post("close")
    south.sees("This table was closed")


def test_a_browser_without_cookies_or_too_old_is_told_so(server, visit):
    north = server.guest().open(PAIR, name="North")
    player = visit("about:blank")

    def without_cookies(route):
        player.page.context.clear_cookies()
        answer = server.guest().http.get(route.request.url)
        route.fulfill(json=answer.json())

    player.page.route("**/api/home", without_cookies)
    player.page.goto(f"{server.url}/table/{north.table}")
    player.sees("Cookies are blocked")
    expect(player.page.locator("#too-old")).to_be_hidden()
    player.page.add_init_script("delete AbortSignal.timeout")  # As in Safari 15.
    player.page.reload()
    expect(player.page.get_by_text("This browser is too old")).to_be_visible()
    expect(player.page.locator("#screen")).not_to_contain_text("Reconnecting")


def test_the_cover_does_not_wait_for_the_server(server, visit):
    device, held = visit(server.link), []
    device.deal("One device", cards=3)
    device.press("I am North")
    device.page.route("**/bids", lambda route: held.append(route), times=1)
    device.bid(1, 2)
    device.press("I am South")
    assert device.hand() == []
    device.wait_until(lambda: held)
    held[0].continue_()
    device.await_turn(1)
    assert device.hand() == [1, 2, 3]


@slow
def test_ten_twice_a_sliding_tap_and_keys_for_the_last_card(server, visit):
    player = visit(server.link)
    player.deal(cards=10)
    player.await_turn(1)
    player.page.keyboard.type("1010")
    player.await_turn(2)
    player.drag(5, right=12 / player.card(5).evaluate("card => card.offsetWidth"))
    expect(player.card(5)).to_have_attribute("aria-pressed", "true")
    player.page.keyboard.type("5aa223344667788")
    expect(player.results).to_contain_text("10 cards, ties carry")
    expect(player.control("Rematch")).to_be_focused()
    assert player.page.evaluate(FOCUS_AFTER_NINE) == "H2", "an Enter would now press something"
    expect(player.control("Rematch")).to_be_focused()
    assert [played.bids[0] for played in server.saves.match(1).game.rounds[:2]] == [10, 5]


def test_home_keeps_every_match_and_the_choices_made(server, visit):
    owner = server.owner()
    for level in ("easy", "hard"):
        owner.open(["person", level, level])
    player = visit(server.link)
    expect(player.page.locator(".continue")).to_have_count(2)
    player.press(player.page.locator("summary"))
    player.page.get_by_label("Cards in a suit").select_option("7")
    player.press("History")
    player.press("Home")
    player.sees("7 cards")
    player.press("CONTINUE")
    player.sees("Round 1 of 13")
