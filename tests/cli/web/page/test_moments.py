"""What a page shows does not depend on the moment of its loading at which something happens."""

from functools import partial

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow
# The answers that a table's page waits for, in turn. After the last it opens its socket.
ANSWERS = ["**/api/home", "**/api/tables/*/invitation", "**/api/tables/*"]


def on_the_way(player, address, happening):
    """Have it happen when the server has answered the page's next request to that address."""

    def delay(route):
        answer = route.fetch()
        happening()
        route.fulfill(response=answer)

    player.page.route(address, delay, times=1)


def script_of(player, server, table):
    """It has the player's cookie."""
    script = server.guest()
    (cookie,) = player.page.context.cookies()
    script.headers["cookie"], script.table = f"gops={cookie['value']}", table
    return script


def move_seat(script):
    script.server.guest().post(script.path("seats"), **script.post("transfers"))


@pytest.mark.parametrize("mishap", ["freed", "moved", "closed"])
def test_a_lost_seat_is_explained_at_any_moment(server, visit, mishap):
    south = visit(server.url)
    for moment in [*ANSWERS, "offline"]:
        host = server.guest().open(["person"] * 3, name="North")
        script = script_of(south, server, host.table).join(host.table, "South")
        happening, text = {
            "freed": (partial(host.post, "reseat", seat=1), "was given up"),
            "moved": (partial(move_seat, script), "Your seat has moved"),
            "closed": (partial(host.post, "close"), "This table was closed"),
        }[mishap]
        south.page.goto("about:blank")
        if moment in ANSWERS:
            on_the_way(south, moment, happening)
        south.page.goto(f"{server.url}/table/{host.table}")
        if moment == "offline":
            south.sees("Invite your friends")
            south.page.context.set_offline(True)
            south.sees("Reconnecting")
            happening()
            south.page.context.set_offline(False)
        south.sees(text)


def test_an_invitation_that_is_out_of_date_gives_way(server, visit):
    host = server.guest().open(["person"] * 2, name="North")
    late = visit(f"{server.url}/table/{host.table}")
    late.sees("invites you")
    server.guest().join(host.table, "South")
    late.join("Late")
    late.sees("This table is full")


def enter_room(server, visit):
    """The host's calls to a room, and its one player at the opening screen."""
    owner, player = server.owner(), visit(server.url)
    player.sees("13 cards")
    room = owner.post("/api/rooms", 201, name="Club", rounds=2)["id"]
    script_of(player, server, None).post(f"/api/rooms/{room}/players", name="North")
    return room, lambda action, **body: owner.post(f"/api/rooms/{room}/{action}", **body), player


@pytest.mark.parametrize("moment", ANSWERS[1:])
def test_a_room_that_ends_while_a_table_loads_shows_its_end(server, visit, moment):
    room, host, player = enter_room(server, visit)
    host("rounds", round=1)
    on_the_way(player, moment, partial(host, "end"))
    player.page.goto(f"{server.url}/room/{room}")
    player.sees("The tournament is over")


def test_a_round_that_starts_while_a_screen_loads_fetches_its_player_once(server, visit):
    _, host, player = enter_room(server, visit)
    on_the_way(player, "**/api/home", partial(host, "rounds", round=1))
    player.press("History")
    player.await_turn(1)
    player.press("Menu")
    with player.page.expect_websocket() as opened:
        player.press("New game")
    player.press("History")
    player.sees("Unfinished")
    assert "/rooms/" in opened.value.url


def test_a_rematch_that_is_dealt_while_a_screen_loads_fetches_its_player(server, visit):
    north = server.guest().open(["person"] * 2, name="North", rules={"cards": 2})
    south = visit(f"{server.url}/table/{north.table}")
    south.join("South")
    south.bid(1, 1)
    south.sees("Your A")
    north.bid()
    south.press("Rematch")
    expect(south.control("Withdraw")).to_be_visible()
    south.page.route(
        "**/api/home", lambda route: (north.post("rematch", match=1), route.continue_()), times=1
    )
    south.press("Review")
    south.await_turn(1)


def test_news_does_not_replace_a_control_that_is_in_use(server, visit):
    north = visit(server.link)
    north.deal("Friends", {"Your name": "North", "Third seat": "person"})
    table = north.invitation().rpartition("/")[2]
    north.page.get_by_label("Change seat 3").focus()
    server.guest().join(table, "South")
    north.sees("South")
    expect(north.page.get_by_label("Change seat 3")).to_be_focused()
