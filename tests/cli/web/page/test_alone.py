"""One person against bots, in a real browser."""

import pytest
from playwright.sync_api import expect

from browsing import DESKTOP, PHONE
from gops_cli.text import wording

RECORD_MOTION = """() => {
  window.moved = [];
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (frames, options) {
    moved.push(JSON.stringify(frames));
    return animate.call(this, frames, options);
  };
}"""
COUNT_SOUNDS = """() => {
  window.sounds = 0;
  const start = AudioScheduledSourceNode.prototype.start;
  AudioScheduledSourceNode.prototype.start = function (when) { sounds++; start.call(this, when); };
}"""


def bids_of(server, match=1, seat=0):
    return [played.bids[seat] for played in server.saves.match(match).game.rounds]


@pytest.mark.parametrize(
    "device", [PHONE, pytest.param(DESKTOP, marks=pytest.mark.slow)], ids=["touch", "mouse"]
)
def test_a_whole_match_by_every_gesture(server, visit, device):
    player = visit(server.link, device)
    player.deal(fields={"Hard": True}, cards=6)
    player.await_turn(1)

    player.press(player.card(5))
    player.press(player.card(6))
    expect(player.page.locator("[aria-pressed=true]")).to_have_accessible_name("6 of hearts")
    player.press("BID")
    player.await_turn(2)
    player.drag(5, up=1)
    player.await_turn(3)
    with player.page.expect_response("**/hand"):
        player.drag(1, right=2)
    assert player.page.evaluate("scrollY") == 0
    player.page.reload()
    player.await_turn(3)
    order = player.hand()
    assert order == [2, 3, 1, 4]
    for number, card in enumerate(order[:-1], 3):
        player.bid(number, card)

    expect(player.results).to_contain_text("best streak")
    assert bids_of(server) == [6, 5, *order]
    expect(player.results).to_contain_text(wording.describe_match_result(server.saves.match(1)))
    expect(player.results).to_contain_text("Against Hard")
    player.press("Rematch")
    player.await_turn(1)
    assert len(player.hand()) == 6


def test_a_whole_match_by_keyboard_loses_no_key(server, visit):
    player = visit(server.link, DESKTOP)
    keyboard, play = player.page.keyboard, player.page.get_by_role("button", name="PLAY")
    play.wait_for()
    for key in ("Tab", "Tab", "ArrowLeft", "Tab", "Tab", "Tab"):
        keyboard.press(key)
    expect(play).to_be_focused()
    keyboard.press("Enter")
    player.await_turn(1)
    spoken = player.page.locator("#spoken")
    expect(spoken).to_contain_text("Round 1. The prize is the")

    keyboard.type("13\nqqjjtt")
    player.await_turn(5)
    expect(spoken).to_contain_text("You bid 10, Easy bid")
    for key in ("ArrowRight", "ArrowRight", "Space"):
        keyboard.press(key)
    keyboard.type("aa334455667788")
    expect(player.control("Rematch")).to_be_focused()
    assert bids_of(server) == [13, 12, 11, 10, 2, 1, 3, 4, 5, 6, 7, 8, 9]


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_cards_turn_and_fly_unless_motion_is_reduced(server, visit, motion):
    player = visit(server.link, reduced_motion=motion)
    player.page.evaluate(RECORD_MOTION)
    player.deal(cards=2)
    player.bid(1, 1)
    expect(player.results).to_be_visible()
    moved = " ".join(player.page.evaluate("moved"))
    assert ("rotateY" in moved and "translate(" in moved) if motion != "reduce" else not moved


def test_the_menu_switches_sound_starts_anew_and_resigns(server, visit):
    player = visit(server.link)
    player.page.evaluate(COUNT_SOUNDS)
    player.deal(fields={"Easy": True})
    player.bid(1, 1)
    player.await_turn(2)
    sounds = player.page.evaluate("sounds")
    player.press("Menu")
    player.press(player.page.get_by_role("switch", name="Sound"))
    player.press("Resume")
    player.bid(2, 2)
    player.await_turn(3)
    assert player.page.evaluate("sounds") == sounds > 0

    player.press("Menu")
    player.press("New game")
    expect(player.page.get_by_role("radio", name="Easy")).to_be_checked()
    player.press("CONTINUE")
    player.await_turn(3)
    player.press("Menu")
    player.press("Resign")
    player.sees("It counts as a loss.")
    player.press("Resign")
    player.sees("You resigned. Easy wins")
    assert server.saves.setting("sound") is False


def test_the_guide_leads_through_a_pot_to_a_win(server, visit):
    player = visit(server.url)
    player.press("Learn in a minute")
    for number in range(1, 6):
        player.await_turn(number)
        if number == 4:
            player.sees("Stake 6")
            expect(player.page.locator(".carried .card")).to_have_count(1)
        player.bid(number, player.page.locator(".advised").get_attribute("data-card"))
    expect(player.results).to_contain_text("You win")


def test_a_hint_then_the_review_and_playing_on(server, visit):
    player = visit(server.link)
    player.deal(cards=4)
    player.await_turn(1)
    player.press("Hint")
    player.sees("Mix your bids like this")
    player.page.keyboard.type("aa2233")
    player.press("Review")
    player.sees("Match 1 (hinted)")
    player.press(player.page.locator(".chart .column").nth(2))
    player.sees("Round 2 of 4")
    player.sees("You bid 2, Normal bid")
    player.press("Play on from here")
    player.await_turn(2)
    assert player.hand() == [2, 3, 4] and len(server.saves.history()) == 1


def test_face_down_cards_show_nowhere(server, visit):
    player = visit(server.link)
    player.deal(fields={"Spent cards lie face down": True})
    player.bid(1, 13)
    player.await_turn(2)
    expect(player.page.locator(".markers, .rounds, .pile .face")).to_have_count(0)
    expect(player.control("Rounds")).to_be_hidden()


def test_the_key_leaves_the_address_and_a_wrong_one_is_explained(server, visit):
    player = visit("about:blank")
    player.page.clock.install(time=0)
    player.page.clock.pause_at(3600)  # Or the complaint would soon go.
    player.page.goto(f"{server.url}/#key=wrong")
    expect(player.page.locator(".complaint")).to_contain_text("not this server's key")
    player.page.clock.resume()
    requests = []
    player.page.on("request", lambda request: requests.append(request))
    player.page.goto(server.link)
    player.sees("Host a room")
    assert player.page.url == f"{server.url}/"
    player.deal()
    player.await_turn(1)
    assert len(server.saves.history()) == 1
    assert server.key not in str([(each.url, each.all_headers()) for each in requests])


def test_the_menu_gives_up_a_race_and_an_unfinished_match_may_be_kept(server, visit):
    player = visit(server.link)
    player.deal(fields={"Preset": "h2g2"})
    with player.page.expect_response("**/pause") as paused:
        player.press("Menu")
    assert paused.value.json()["race"] == [1]
    player.press("New game")
    player.deal()
    player.press("Keep and deal")
    player.await_turn(1)
    assert len(server.saves.unfinished()) == 2


def test_a_bot_that_fails_is_named_in_the_page(serve, visit, tmp_path):
    (tmp_path / "ana.py").write_text("class Ana:\n def bid(self, view, rng):\n  return 1\n")
    server = serve("--bot", f"Ana={tmp_path / 'ana.py'}")
    player = visit(server.link)
    player.deal(fields={"Ana": True})
    player.bid(1, 1)
    expect(player.results).to_contain_text("Ana failed in round 2")
    player.press("Rematch")
    player.await_turn(1)
    server.arguments = ()
    server.kill()
    server.start(server.port)
    player.sees("--bot Ana=BOT")
    assert server.take_errors()
