"""Several real browsers at one table."""

import pytest
from playwright.sync_api import expect

from browsing import DESKTOP

MARKUP = "<img src=x onerror=a()>"
SET_HIDDEN = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
TAP_BID_WHEN_BUSY = """() => {
  const watcher = new MutationObserver(() => {
    watcher.disconnect();
    document.querySelector(".bid").click();
  });
  watcher.observe(document.querySelector(".felt"), { attributeFilter: ["aria-busy"] });
}"""

# Each part that could show a card, at every change from the moment that the hand is put away.
RECORD_WHAT_ALL_SEE = """() => {
  window.shown = [];
  const parts = ".plate, .laid, .tag, .notice, .so-far, .cover, .hand button, #spoken";
  new MutationObserver(() => {
    if (shown.length || !document.querySelector(".hand button"))
      shown.push(...[...document.querySelectorAll(parts)].map((part) => part.innerHTML));
  }).observe(document.body, { childList: true, subtree: true });
}"""


def two_players(server, visit, name="South", **options):
    north = visit(server.link, DESKTOP)
    north.deal("Friends", {"Your name": "North"}, **options)
    south = visit(north.invitation())
    south.join(name)
    return north, south


def test_two_play_a_whole_match_and_a_rematch_that_is_clinched(server, visit):
    north, south = two_players(server, visit, MARKUP, cards=5)
    north.bid(1, 2)
    expect(south.page.get_by_role("region", name="North")).to_contain_text("laid")
    north.sees(f"Waiting for {MARKUP}")
    expect(north.control("Hint")).to_be_hidden()
    south.bid(1, 1)
    for number in (2, 3, 4):
        south.bid(number, number)
        north.bid(number, number + 1)
    expect(north.results).to_contain_text("You win")
    expect(south.results).to_contain_text("North wins")
    expect(north.page.locator("img")).to_have_count(0)

    south.press("Rematch")
    north.sees(f"{MARKUP} would like a rematch.")
    north.press("Rematch")
    for number in (1, 2, 3):
        south.bid(number, number)
        north.bid(number, number + 1)
    south.sees("North can no longer be caught.")
    south.press("Finish now")
    expect(north.page.locator(".tally")).to_contain_text("North 2")
    south.press("Review")
    south.sees("Your chance of winning")


@pytest.mark.parametrize("firsts", [[2], pytest.param([2, 0, 1], marks=pytest.mark.slow)], ids=len)
def test_three_race_for_every_tie(server, visit, firsts):
    north = visit(server.link, DESKTOP)
    fields = {"Your name": "North", "Third seat": "person", "Ties": "first"}
    north.deal("Friends", fields, cards=len(firsts) + 1)
    south, west = (visit(north.invitation()) for _ in range(2))
    south.join("South")
    north.sees("South")
    west.join("West")
    players = [north, south, west]
    for number, first in enumerate(firsts, 1):
        players[first].bid(number, number)
        players[first].sees("1st")
        for other in {0, 1, 2} - {first}:
            players[other].bid(number, number)
    for player in players:
        expect(player.results).to_be_visible()
    assert [played.winner for played in server.saves.match(1).game.rounds[:-1]] == firsts


def test_everyone_comes_back_to_the_same_round(server, visit):
    north, south = two_players(server, visit)
    away = north.page.get_by_role("region", name="South").get_by_text("away")

    south.bid(1, 7)
    south.sees("Your 7")
    south.page.reload()
    south.sees("Your 7")

    south.page.evaluate(SET_HIDDEN, True)  # The phone is locked.
    expect(away).to_be_visible()
    north.bid(1, 1)
    north.await_turn(2)
    south.page.evaluate(SET_HIDDEN, False)
    expect(away).to_be_hidden()

    south.await_turn(2)
    south.page.context.set_offline(True)
    south.sees("Reconnecting")
    south.bid(2, 8)
    south.page.context.set_offline(False)
    south.sees("Your 8")

    server.kill()
    north.sees("Reconnecting")
    north.bid(2, 2)
    server.start(server.port)
    for player in (north, south):
        player.await_turn(3)
    assert [played.bids for played in server.saves.match(1).game.rounds] == [(1, 7), (2, 8)]


def test_people_at_one_device_never_see_the_card_that_was_laid(serve, visit, tmp_path):
    seen_by_south = []
    for card in (1, 3):
        device = visit(serve("--seed", 1, home=tmp_path / str(card)).link)
        device.deal("One device", cards=3)
        device.press("I am North")
        device.bid(1, card)
        device.sees("Pass to South")
        assert device.hand() == []
        device.press("I am South")
        device.await_turn(1)
        seen_by_south.append(device.page.locator("body").inner_html())
    assert seen_by_south[0] == seen_by_south[1]

    device.bid(1, 1)
    for name in ("North", "South"):
        device.press(f"I am {name}")
        device.bid(2, 2)
    expect(device.results).to_contain_text("North against South")


@pytest.mark.slow
def test_under_hidden_bids_one_device_shows_no_card_between_turns(serve, visit, tmp_path):
    between, own = [], []
    for cards in ((4, 1), (3, 2)):  # North takes the prize either way.
        device = visit(serve(home=tmp_path / str(cards[0])).link, DESKTOP)
        device.deal("One device", {"Preset": "hidden"})
        device.press("I am North")
        device.bid(1, cards[0])
        device.press("I am South")
        device.await_turn(1)
        device.page.evaluate(RECORD_WHAT_ALL_SEE)
        device.bid(1, cards[1])
        device.sees("North takes 13 points.")
        expect(device.control("I am North")).to_be_visible()
        between.append(set(device.page.evaluate("shown")))
        device.press("I am North")
        device.await_turn(2)
        own.append(device.page.locator(".rounds .hearts td").first.text_content())
    assert between[0] == between[1] and len(between[0]) > 2
    assert own == ["4, won", "3, won"]


def test_a_socket_that_only_looks_open_is_replaced(server, visit):
    north, sockets = server.guest().open(["person", "person"], name="North"), []
    south = visit(server.url)
    south.page.clock.install()

    def relay(socket):
        """The first passes on one view, and then falls silent."""
        sockets.append(socket)
        upstream = socket.connect_to_server()
        if len(sockets) == 1:
            upstream.on_message(
                lambda view: (socket.send(view), upstream.on_message(lambda _: None))
            )

    south.page.route_web_socket("**/events", relay)
    south.page.goto(f"{server.url}/table/{north.table}")
    south.join("South")
    south.await_turn(1)
    north.bid(1)
    south.page.clock.run_for("00:20")
    expect(south.page.locator(".laid .card.hearts")).to_be_visible()
    south.wait_until(lambda: len(sockets) > 1)


def test_a_tap_counts_while_the_other_card_slides_in(server, visit):
    north = server.guest().open(["person", "person"], name="North")
    south = visit(f"{server.url}/table/{north.table}", reduced_motion="no-preference")
    south.join("South")
    south.await_turn(1)
    south.press(south.card(5))
    south.page.evaluate(TAP_BID_WHEN_BUSY)
    north.bid(1)
    south.await_turn(2)
    assert north.get()["rounds"][0]["bids"] == [1, 5]
