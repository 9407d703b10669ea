"""Every screen passes axe-core, and fits from 320 pixels to a desktop, upright and sideways."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from browsing import DESKTOP
from extras import missing

AXE = Path(__file__).parents[4] / "node_modules/axe-core/axe.min.js"
SIZES = [(568, 320), (1280, 720), (320, 568)]
VIOLATIONS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations.map(
  (found) => `${found.id}: ${found.nodes.map((node) => node.html.slice(0, 100))}`)"""
# The page never scrolls sideways. The table never scrolls at all, and has every part in sight.
MISFITS = """() => {
  const root = document.documentElement;
  const parts = document.querySelectorAll(".plate, .prize, .slot, .notice, .bar, .hand .card");
  const outside = [...parts].filter((part) => {
    const { left, right, top, height } = part.getBoundingClientRect();
    return left < -1 || right > innerWidth + 1 || top < -1 || top + height / 3 > innerHeight;
  });
  const places = [...document.querySelectorAll(".hand .card")].map(
    (card) => card.getBoundingClientRect().left).sort((a, b) => a - b);
  const bar = document.querySelector(".bar")?.getBoundingClientRect();
  return [
    [...document.querySelectorAll(".plate")].some(
      (plate) => plate.getBoundingClientRect().top < bar.bottom - 1) && "a plate is under the bar",
    root.scrollWidth > innerWidth && "it scrolls sideways",
    parts.length && root.scrollHeight > innerHeight && "the table scrolls",
    places.some((left, index) => left - places[index - 1] < 12) && "a card is covered",
    ...outside.map((part) => part.className),
  ].filter(Boolean);
}"""

SHAPES = """(pips) => pips.map(
  (pip) => pip.getAttribute("d") + (getComputedStyle(pip).fill === "none"))"""


@pytest.fixture
def axe():
    if not AXE.exists():
        missing("axe-core is not installed: `make test` installs it where there is npm")
    return AXE.read_text(encoding="utf-8")


@pytest.fixture
def check(axe):
    found = {}

    def check(player, screen, text):
        player.sees(text)
        if not player.page.evaluate("'axe' in window"):
            player.page.evaluate(axe)
        for width, height in SIZES:
            player.page.set_viewport_size({"width": width, "height": height})
            found[screen, width] = player.page.evaluate(MISFITS)
        found[screen] = player.page.evaluate(VIOLATIONS)

    yield check
    assert not {screen: faults for screen, faults in found.items() if faults}


def test_the_screens_of_one_player(server, visit, check):
    player = visit(server.link, DESKTOP)
    keyboard = player.page.keyboard
    check(player, "opening", "13 cards, ties carry")
    player.deal()
    player.await_turn(1)
    keyboard.type("k")
    check(player, "table", "BID")
    for key, text in (("?", "Controls"), ("Escape", "Resume"), ("r", "The rounds so far")):
        keyboard.press(key)
        check(player, key, text)
        keyboard.press("Escape")
        expect(player.page.locator("dialog")).to_have_count(0)
    keyboard.type("kaa2233445566778899ttjj")
    check(player, "results", "best streak")
    player.press("Review")
    check(player, "review", "Your habits")
    player.press("Home")
    player.press("Statistics")
    player.sees("too soon to tell")
    check(player, "statistics", "Against Normal")
    player.press("Home")
    player.press("History")
    check(player, "history", "Against Normal")
    player.press("Home")
    player.press("Puzzle of the day")
    check(player, "puzzle", "Only one card wins")
    player.press("Home")
    player.press("Learn in a minute")
    player.await_turn(1)
    check(player, "guide", "bid your 4")


def test_the_screens_of_several(server, visit, check):
    host = visit(server.link, DESKTOP)
    host.deal("Friends", {"Your name": "W" * 24, "Third seat": "crazy", "Preset": "h2g2"})
    check(host, "lobby", "A free seat")
    guest = visit(host.invitation(), DESKTOP)
    check(guest, "invitation", "invites you")
    guest.join("M" * 24)
    host.bid(1, 1)
    check(host, "three seats", "Waiting for")
    guest.page.goto(f"{server.url}/table/none")
    check(guest, "no table", "no such table")
    guest.press("Home")
    guest.deal("One device")
    check(guest, "cover", "Pass to North")


@pytest.mark.slow
def test_the_screens_of_six(server, visit, check):
    host = visit(server.link, DESKTOP)
    seats = {f"{nth} seat": "person" for nth in ("Third", "Fourth", "Fifth", "Sixth")}
    host.deal("Friends", {"Your name": "W" * 24, "Ties": "cancel"} | seats)
    table = host.invitation().rpartition("/")[2]
    guests = [server.guest().join(table, letter * 24) for letter in "MNOQ"]
    check(host, "lobby", "Q" * 24)
    guests.append(server.guest().join(table, "X" * 24))
    guests[0].post("resign", match=1)
    for guest, card in zip(guests[1:], (13, 13, 12, 2), strict=True):
        guest.bid(card)
    host.bid(1, 2)
    host.await_turn(2)
    expect(host.page.locator(".notice")).to_contain_text(f"{'N' * 24}K, cancelled")
    check(host, "table", "as the Ks cancel")
    pips = host.page.locator(".plate h2 .pip").evaluate_all(SHAPES)
    assert len(set(pips)) == 6, "the seats must differ without their colours"
    host.press("Rounds")
    check(host, "rounds", "The rounds so far")
    for guest in guests[1:]:
        guest.post("resign", match=1)
    check(host, "results", "Against these players")
    host.press("Review")
    check(host, "review", "Round 1 of 1")
    expect(host.page.locator(".shown.cancelled .face.hollow")).not_to_have_count(0)
    host.press("Home")
    host.press("History")
    check(host, "history", "6 players")
    host.press("Home")
    bots = dict.fromkeys(seats, "easy")
    host.deal("Bots", bots | {"Preset": "hidden", "Ties": "first", "Stop at": True})
    host.bid(1, 1)
    host.await_turn(2)
    check(host, "hidden", "You bid A.")
    expect(host.page.locator(".rivals .markers")).to_have_count(0)
    host.press("Menu")
    host.press("New game")
    check(host, "opening", "6 players")


@pytest.mark.slow
def test_the_screens_of_leaving_and_moving(serve, visit, check):
    server = serve("--seed", 1, speed=100)
    host = visit(server.link, DESKTOP)
    host.deal("Friends", {"Your name": "W" * 24, "Third seat": "person"}, cards=4)
    table = host.invitation().rpartition("/")[2]
    south = server.guest().join(table, "M" * 24)
    check(host, "waiting room", "away")
    host.press("Continue on another device")
    check(host, "transfer", "works once")
    phone = visit(host.page.get_by_label("Link to your seat").input_value(), DESKTOP)
    check(phone, "moving", "Move your seat here?")
    host.page.keyboard.press("Escape")
    west = server.guest().join(table, "West")
    phone.page.goto(f"{server.url}/table/{table}")
    check(phone, "full", "This table is full")
    west.post("leave")
    host.bid(1, 4)
    check(host, "overdue", "Go on without them")
    host.press("Go on without them")
    check(host, "stand-in", "Normal plays for")
    host.press("Menu")
    check(host, "menu", "Resume")
    host.press("Resume")
    host.bid(2, 3)
    host.bid(3, 2)
    check(host, "left", "so Normal would play instead")
    with south.events():
        host.sees("West left")
        expect(host.control("Rematch")).to_be_visible()
        host.press("Rematch")
        check(host, "rematch", "Go on without")
        host.press("Review")
        check(host, "way back", "Round 1")
        host.press("Home")
        check(host, "home", "You asked for a rematch")

    host.page.goto(serve(home=server.home / "slow").link)
    host.deal("Friends", {"Your name": "North", "Clock": "120", "Preset": "h2g2"})
    visit(host.invitation()).join("South")
    check(host, "clock", "Tap a card")


def test_the_checks_notice_a_fault(server, visit, axe):
    page = visit(server.link, DESKTOP).page
    page.locator(".play").evaluate("play => { play.textContent = ''; play.style.width = '200vw' }")
    page.evaluate(axe)
    assert "button-name" in str(page.evaluate(VIOLATIONS))
    assert page.evaluate(MISFITS) == ["it scrolls sideways"]


@pytest.mark.slow
def test_the_screens_of_a_room(server, visit, check):
    host = visit(server.link, DESKTOP)
    host.press("Host a room")
    check(host, "new room", "Everyone scans")
    host.press("OPEN THE ROOM")
    guest, late = visit(host.invitation()), visit(host.invitation())
    check(guest, "joining", "In the room")
    guest.join("W" * 24)
    host.press("W" * 24)
    check(host, "a player", "Sit out")
    host.press("Close")
    host.press("Start round 1")
    check(host, "projector", "Table 1")
    late.join("Late")
    late.press("Table 1")
    check(late, "watching", "The prize is")
    host.press("End early")
    host.press("End it")
    check(guest, "the end", "The tournament is over")
