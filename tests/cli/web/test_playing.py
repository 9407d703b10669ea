"""Matches through the API."""

import itertools
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

import gops
from gops.engine.rules import PRIZE_ORDERS, TIE_RULES
from serving import next_view, play_out, wait_until

PAIR = ["person", "person"]


def at_once(*calls):
    with ThreadPoolExecutor(len(calls)) as pool:
        return [future.result() for future in [pool.submit(call) for call in calls]]


@pytest.mark.parametrize(
    ("seats", "samples"),
    [
        ([*PAIR, "easy"], 6),
        ([*PAIR, "easy", "normal", "person", "normal"], 6),
        *(
            pytest.param(seats, 32, marks=pytest.mark.slow)
            for seats in (PAIR, ["person", "crazy"], ["hard", "person", "crazy", "person"])
        ),
    ],
    ids=lambda value: "-".join(value) if isinstance(value, list) else value,
)
def test_every_rule_option_is_played_as_the_engine_plays_it(server, seats, samples):
    options = list(itertools.product(TIE_RULES, *[(False, True)] * 2, PRIZE_ORDERS, (False, True)))
    for chosen in Random(len(seats)).sample(options, samples):
        names = ("ties", "first_to_target", "open_discards", "prize_order", "open_bids")
        given = dict(zip(names, chosen, strict=True)) | {"cards": 3}
        rules, browsers = gops.Rules(players=len(seats), **given), server.seat(seats, given)
        view = play_out(*browsers)

        prizes = [played["prize"] for played in view["rounds"]]
        deal = rules.fixed_prizes or prizes + [p for p in (1, 2, 3) if p not in prizes]
        game = gops.Game(rules, prizes=deal)
        for played in view["rounds"]:
            order = sorted(range(len(seats)), key=lambda seat: seat != played["winner"])
            game.play(*played["bids"], order=order)
        assert [played.prize for played in game.rounds] == prizes
        assert game.over and list(game.scores) == view["scores"]
        assert gops.Rules(**view["rules"]) == rules
        assert all(browser.get()["rounds"] == view["rounds"] for browser in browsers)


def test_six_play_on_without_leavers_and_have_a_rematch(serve):
    north, south, *others = serve(speed=200).seat(["person"] * 6, {"cards": 3, "ties": "cancel"})
    others[0].post("leave")
    north.bid(3), south.bid(3)
    wait_until(lambda: north.get()["overdue"] == [False] * 3 + [True] * 3)
    for seat in (3, 4, 5):
        view = north.post("go-on", match=1, seat=seat)
    assert view["absences"] == [None, None, "resigned", *["absent"] * 3]
    assert view["last"]["tied"][:2] == [0, 1] and view["last"]["winner"] not in (0, 1)
    for browser in (others[-1], north, south):
        browser.bid()
    wait_until(lambda: north.get()["over"])
    assert north.get()["results"][2:5] == ["loss"] * 3
    assert others[-1].get("/api/matches/1/review?seat=5")["names"][5] == "You"
    for browser in (north, south, others[-1]):
        view = browser.post("rematch", match=1)
    assert (view["match"], view["bots"]) == (2, [None, None, *["normal"] * 3, None])


def test_the_clock_lays_for_six(serve):
    north, *_ = serve(speed=100).seat(["person"] * 6, {"cards": 2}, clock=5)
    wait_until(lambda: north.get()["over"])
    assert north.get()["rounds"][0]["bids"] == [1] * 6
    assert "for you and 5 others" in north.get()["words"]["late"]


def test_the_last_seat_deals(server):
    host = server.guest()
    made = host.post("/api/tables", 201, name="North", seats=[*PAIR, "person"])
    host.table = made["id"]
    assert made["invite"] == f"{server.url}/table/{made['id']}"
    assert "every seat" in host.post("bids", 409, match=1, round=1, card=1)["error"]

    with host.events() as socket:
        assert next_view(socket)["names"] == ["North", None, None]
        south = server.guest().join(host.table, "South")
        assert south.post("seats", name="Again")["names"] == ["North", "South", None]
        server.guest().join(host.table, "West")
        dealt = next_view(socket, lambda view: view["match"])
    assert (dealt["round"], dealt["hand"]) == (1, list(range(1, 14)))
    server.guest().post(host.path("seats"), 409, name="Late")


def test_only_one_of_two_guests_gets_the_last_seat(server):
    host = server.guest().open(PAIR, name="North")
    guests = [server.guest() for _ in range(4)]
    path, body = host.path("seats"), {"name": "South"}
    answers = at_once(*(lambda g=guest: g.request("POST", path, json=body) for guest in guests))
    assert sorted(answer.status_code for answer in answers) == [200, 409, 409, 409]


def test_a_bid_may_be_repeated_but_not_changed(server):
    north, south = server.seat(PAIR)
    first = north.post("bids", match=1, round=1, card=7)
    assert north.post("bids", match=1, round=1, card=7) == first
    north.post("bids", 409, match=1, round=1, card=8)
    north.post("bids", 409, match=1, round=2, card=8)
    north.post("bids", 409, match=2, round=1, card=7)

    south.bid(9)
    again = north.post("bids", match=1, round=1, card=7)
    assert (again["round"], again["bid"], again["rounds"][0]["bids"]) == (2, None, [7, 9])
    north.post("bids", 409, match=1, round=1, card=8)
    assert "spent" in north.post("bids", 400, match=1, round=2, card=7)["error"]


def test_bids_that_arrive_together_both_count(server):
    north, south = server.seat(PAIR)
    for number in range(1, 14):
        at_once(
            lambda n=number: north.post("bids", match=1, round=n, card=n),
            lambda n=number: south.post("bids", match=1, round=n, card=14 - n),
        )
    assert [each["bids"] for each in north.get()["rounds"]] == [[n, 14 - n] for n in range(1, 14)]


def test_every_tab_is_told_of_each_change_with_a_rising_revision(server):
    north, south = server.seat(PAIR)
    with north.events() as tab, north.events() as other_tab:
        before = next_view(tab)
        south.bid(2)
        laid = next_view(tab)
        assert laid["laid"] == [False, True] and laid["revision"] > before["revision"]
        assert next_view(other_tab, lambda view: view["laid"][1]) == laid == north.get()
        tab.send("ping")
        assert next_view(tab) == laid


def test_whoever_has_no_socket_is_away_and_forfeits_nothing(server):
    north, south = server.seat(PAIR)
    with north.events() as socket:
        assert next_view(socket)["away"] == [False, True]
        with south.events():
            assert next_view(socket)["away"] == [False, False]
        assert next_view(socket)["away"] == [False, True]
    north.bid(1)
    assert south.bid(2)["words"]["bids"] == "North bid A, you bid 2."


def test_a_rematch_needs_everyone_and_keeps_the_tally(server):
    north, south = server.seat(PAIR, {"cards": 2})
    north.post("rematch", 409, match=1)
    wins = play_out(north, south)["wins"]
    assert sum(wins) == 1
    assert north.post("rematch", match=1)["match"] == 1
    assert south.get()["rematch"] == [True, False]
    dealt = south.post("rematch", match=1)
    assert (dealt["match"], dealt["wins"], dealt["rematch"]) == (2, wins, [False, False])

    play_out(north, south)
    at_once(*(lambda b=browser: b.post("rematch", match=2) for browser in (north, south) * 2))
    assert (north.get()["match"], sum(north.get()["wins"])) == (3, 2)


def test_the_first_bid_to_arrive_wins_a_tie(server):
    browsers = server.seat(PAIR, {"ties": "first"})
    firsts = [1, 0, 0, 1, 1, 1, 0, 1]
    for first in firsts:
        assert browsers[first].bid()["race"] == [first]
        browsers[1 - first].bid()
    assert [played["winner"] for played in browsers[0].get()["rounds"]] == firsts


def test_a_bot_lays_by_itself_in_a_race(serve):
    (north,) = serve(speed=100).seat(["person", "normal"], {"ties": "first"})
    with north.events() as socket:
        assert next_view(socket, lambda view: view["laid"][1])["race"] == [1]


def test_lots_replace_the_race(server):
    (north,) = server.seat(["person", "normal"], {"ties": "first"}, lots=True)
    assert north.get()["race"] is None and "ties by lot" in north.get()["words"]["rules"]


def test_a_hint_marks_the_match_and_gives_up_the_race(server):
    (north,) = server.seat(["person", "normal"], {"ties": "first", "cards": 4})
    hint = north.post("hint", match=1, round=1)
    assert hint["mix"] and {card for card, _ in hint["mix"]} <= {1, 2, 3, 4}
    assert (north.get()["hinted"], north.get()["race"]) == (True, [1])


def test_there_are_no_hints_among_people(server):
    north, _ = server.seat(PAIR)
    north.post("hint", 403, match=1, round=1)
    assert not north.get()["hinted"]


def test_resigning_is_a_loss(server):
    north, south = server.seat(PAIR)
    assert south.post("resign", match=1)["results"] == ["win", "loss"]
    assert north.get()["words"]["result"] == "South resigned. You win"
    assert south.get("results")["figures"]["losses"] == "1"


def test_a_resigned_match_has_a_review_as_far_as_it_went(server):
    (north,) = server.seat(["person", "easy"], {"cards": 4})
    north.bid()
    north.post("resign", match=1)
    review = north.get(f"/api/matches/{north.get('results')['review']}/review")
    assert (len(review["rounds"]), review["result"]) == (1, "You resigned. Easy wins")


def test_only_a_clinched_match_can_be_finished(server):
    north, south = server.seat(PAIR)
    north.post("finish", 409, match=1)
    for card in range(1, 13):
        north.bid(card + 1)
        if south.bid(card)["clinched"] is not None:
            break
    assert north.get()["words"]["clinch"] == "You can no longer be caught."
    assert south.post("finish", match=1)["results"] == ["win", "loss"]


def test_people_at_one_device_see_for_the_next_to_lay_and_draw_lots(server):
    device = server.guest().open(PAIR, name="North", sharing=["South"], rules={"ties": "first"})
    device.post("bids", 400, match=1, round=1, card=5)
    view = device.post("bids", match=1, round=1, card=5, seat=0)
    assert (view["seat"], view["bid"], view["laid"], view["lots"]) == (1, None, [True, False], True)
    assert device.bid(6)["rounds"][0]["bids"] == [5, 6]


def test_the_order_of_a_hand_is_kept(server):
    (north,) = server.seat(["person", "easy"], {"cards": 3})
    north.post("hand", hand=[3, 1, 2])
    server.restart()
    assert north.get()["hand"] == [3, 1, 2]


def test_the_host_may_close_a_table_until_it_is_dealt(server):
    host = server.guest().open([*PAIR, "person"], name="North")
    south = server.guest().join(host.table, "South")
    south.post("close", 403)
    host.post("close")
    south.get(status=404)
    server.seat(PAIR)[0].post("close", 409)


def test_crazy_plays_the_same_when_it_must_rest_between_bids(serve, tmp_path):
    played = []
    for awake in (1, 2):
        server = serve("--seed", 1, home=tmp_path / str(awake), MAX_AWAKE=awake)
        browsers = [server.seat(["person", "crazy"], {"cards": 6})[0] for _ in range(2)]
        for match in (1, 2):
            played.append([browser.bid()["last"] for _ in range(6) for browser in browsers])
            for browser in browsers:
                browser.post("rematch", match=match)
    assert played[:2] == played[2:]
