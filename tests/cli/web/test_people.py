"""People who leave, run out of time, change device or come as a class, through the API."""

import pytest
from websockets.exceptions import ConnectionClosed

from gops_cli.web.limits import Rate
from serving import next_view, play_out, wait_until

PAIR = ["person", "person"]
TRIO = [*PAIR, "person"]
SCHOOL = {"x-forwarded-for": "192.0.2.1"}  # As a proxy on this computer would say.


def test_going_on_is_refused_too_soon_and_with_a_clock(server):
    for options in ({}, {"clock": 120}):
        north, _ = server.seat(PAIR, **options)
        north.bid()
        north.post("go-on", 409, match=1, seat=1)
    for clock in (4, 121, 5.5, "5", True):
        north.post("/api/tables", 400, seats=PAIR, name="North", clock=clock)


def test_the_offer_to_go_on_comes_unasked_and_looking_takes_the_seat_back(serve):
    north, south = serve(speed=200).seat(PAIR)
    with north.events() as socket:
        north.bid()
        next_view(socket, lambda view: view["overdue"] == [False, True])
        assert north.post("go-on", match=1, seat=1)["round"] == 2
        assert north.bid()["absences"] == [None, "absent"]
        assert south.get()["round"] == 3
        next_view(socket, lambda view: view["round"] == 3 and view["absences"] == [None, None])


def test_a_clock_plays_a_match_out_although_nobody_asks(serve):
    server = serve(speed=100)
    north = server.guest().open(["person", "hard"], rules={"cards": 3}, clock=5)
    wait_until(lambda: north.get("/api/history")["matches"][0]["status"] != "unfinished")
    assert [played["bids"][0] for played in north.get()["rounds"]] == [1, 2, 3]


def test_leaving_resigns_and_the_review_waits_for_the_end(server):
    north, south, west = server.seat(TRIO, {"cards": 3})
    assert [west.post("leave") for _ in range(2)] == [{}, {}]
    west.get("/api/matches/1/review", 409)
    assert west.get("/api/home")["tables"] == []
    view = play_out(north, south)
    assert view["results"][2] == "loss" and view["words"]["result"].startswith("West resigned.")
    assert len(west.get("/api/matches/1/review")["rounds"]) == 3
    north.post("rematch", match=1)
    assert north.get("/api/home")["tables"][0]["text"] == "You asked for a rematch with South"
    assert south.post("rematch", match=1)["names"] == ["North", "South", "Normal"]
    west.get(status=403)


def test_a_freed_seat_loses_its_socket_and_only_the_host_frees_one(server):
    north = server.guest().open(TRIO, name="North")
    south = server.guest().join(north.table, "South")
    south.post("reseat", 403, seat=0)
    north.post("reseat", 400, seat=1, bot="cmd:true")
    with south.events() as socket, pytest.raises(ConnectionClosed):
        north.post("reseat", seat=1, bot="crazy")
        next_view(socket, lambda view: False)
    assert north.post("reseat", seat=2, bot="easy")["bots"] == [None, "crazy", "easy"]
    assert north.bid()["round"] == 2


def test_a_seat_moves_by_its_holders_token_alone(server):
    (north, south), phone = server.seat(PAIR), server.guest()
    phone.table = north.table
    south.bid(5)
    phone.post("transfers", 403)
    phone.post("seats", 409, name="South")
    phone.post("seats", 403, token="guess")
    token = south.post("transfers")["token"]
    assert token not in str(north.get()) and north.request("GET", "transfer.svg").status_code == 404
    with south.events() as socket, pytest.raises(ConnectionClosed):
        views = [phone.post("seats", token=token) for _ in range(2)]
        next_view(socket, lambda view: False)
    assert [(view["seat"], view["bid"]) for view in views] == [(1, 5)] * 2
    south.post("seats", 403, token=token)
    south.get(status=403)


def test_without_a_cookie_no_seat_is_used_up(server):
    north, blocked = server.guest().open(PAIR, name="North"), server.guest()
    blocked.headers = {"origin": server.url}
    for body in ({"name": "South"}, north.post("transfers")):
        blocked.http.cookies.clear()
        assert "cookie" in blocked.post(north.path("seats"), 403, **body)["error"]
    assert north.get()["names"] == ["North", None]


def test_a_class_is_not_refused_and_a_refusal_costs_nothing(serve, tmp_path):
    def statuses(browser, tables):
        body = {"seats": PAIR, "name": "Pupil"}
        answers = (browser.request("POST", "/api/tables", SCHOOL, json=body) for _ in range(tables))
        return [answer.status_code for answer in answers]

    server = serve()
    assert [statuses(server.guest(), 4) for _ in range(30)] == [[201] * 4] * 30
    server = serve(
        home=tmp_path / "small", NEW_TABLES_OF_ADDRESS=Rate(2, 1e-9), MAX_TABLES_OF_BROWSER=1
    )
    assert statuses(server.guest(), 3) + statuses(server.guest(), 1) == [201, 429, 429, 201]


def test_a_browser_that_is_refused_spends_nothing_of_its_address(serve):
    server = serve(REQUESTS_OF_BROWSER=Rate(1, 1e-9), REQUESTS_OF_ADDRESS=Rate(2, 1e-9))
    eager, other = server.guest(), server.guest()
    found = [each.request("GET", "/", SCHOOL).status_code for each in (eager, eager, eager, other)]
    assert found == [200, 429, 429, 200]


def test_finished_tables_make_room_and_their_matches_stay(serve):
    server = serve(MAX_TABLES=1)
    north, south = server.seat(PAIR, {"cards": 2})
    play_out(north, south)
    server.owner().open(["person", "easy"])
    north.get(status=404)
    assert len(north.get("/api/history")["matches"]) == 1


def test_a_tie_by_lot_and_an_early_finish_are_told_as_such(server):
    for lots, words in ((True, "by lot"), (False, "laid first")):
        north, south = server.seat(PAIR, {"cards": 7, "ties": "first"}, lots=lots)
        north.bid(7)
        assert south.bid(7)["words"]["outcome"].endswith(f"{words}.")
    north, south = server.seat(PAIR, {"cards": 7})
    while (view := north.get())["clinched"] is None:
        north.bid(view["round"] + 1), south.bid()
    assert not north.post("finish", match=1)["words"]["note"]
    assert "North chose Finish now" in south.get()["words"]["note"]
