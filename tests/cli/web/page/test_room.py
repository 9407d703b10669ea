"""An evening in a room, in real browsers."""

import csv

import pytest
from playwright.sync_api import expect

from browsing import DESKTOP

NARROW = {"viewport": {"width": 320, "height": 568}}


def play(*players):
    """Matches of two cards, whose second plays itself."""
    for index, player in enumerate(players):
        player.bid(1, 1 + index % 2)
    for player in players:  # The results give way to the room by themselves.
        expect(player.results.or_(player.page.locator("#screen.room"))).to_be_visible()


def fits(player):
    return player.page.evaluate(
        "document.documentElement.scrollWidth <= document.documentElement.clientWidth"
    )


@pytest.mark.slow
def test_an_evening_of_five_with_a_leaver_and_a_latecomer(server, visit):
    host = visit(server.link, DESKTOP)
    host.press("Host a room")
    host.page.get_by_label("Rounds").select_option("3")
    host.page.get_by_label("Clock").select_option("")
    host.press(host.page.locator("summary"))
    host.page.get_by_label("Cards in a suit").select_option("2")
    host.press("OPEN THE ROOM")

    def arrive(name):
        player = visit(f"{host.invitation()}).", **NARROW)
        player.join(name)
        player.sees("You are in")
        assert fits(player)
        host.sees(name)
        return player

    north, south, east, west = map(arrive, ["North", "South", "<b>East</b>", "W" * 24])
    host.press("Start round 1")
    host.sees("2 tables are still playing")
    late = arrive("Late")
    late.press("Table 1")
    late.sees("The prize is")
    play(north, south, east, west)
    expect(north.control("Rematch")).to_have_count(0)
    expect(late.page.locator(".watching td:not(.to-come)")).to_have_count(6)

    west.press("Leave the room")
    west.sees("You are sitting out")
    south.press("Review")
    host.press("Late")
    host.page.get_by_label("Name", exact=True).fill("Latest")
    host.press("Rename")
    late.sees("Latest")
    host.press("Start round 2")  # It fetches them from the results, a review and a watched table.
    stayers = [north, south, east, late]
    for player in stayers:
        player.await_turn(1)
    server.kill()
    server.start(server.port)
    play(*stayers)

    host.press("Start round 3")
    play(*stayers)
    for player in [host, *stayers, west]:  # Nobody presses anything to get there.
        expect(player.page.get_by_label("Podium")).to_be_visible()
        assert fits(player)
    expect(north.page.get_by_role("link", name="Review")).to_have_count(3)
    expect(late.page.get_by_role("link", name="Review")).to_have_count(2)
    with host.page.expect_download() as download:
        host.press("Download the standings")
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert {row["name"] for row in rows} == {"North", "South", "<b>East</b>", "W" * 24, "Latest"}
    assert sum(float(row["points"]) for row in rows) == 6


def test_a_host_who_plays_is_taken_to_the_table_and_an_early_end_brings_everyone_back(
    server, visit
):
    owner = server.owner()
    invite = owner.post("/api/rooms", 201, name="Club", rounds=2)["invite"]
    host, guest = visit(f"{invite}#key={server.key}", DESKTOP), visit(invite, **NARROW)
    guest.join("South")
    host.sees("South")
    host.press("Play too")
    host.join("North")
    host.sees("You are in")
    host.press("Start round 1")
    host.await_turn(1)
    guest.await_turn(1)
    owner.post(f"/api/rooms/{invite.rpartition('/')[2]}/end")
    host.sees("The tournament is over")
    guest.sees("No result")
