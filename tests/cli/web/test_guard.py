"""Other sites are refused, and each limit is answered."""

import socket
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from gops_cli.web import limits
from gops_cli.web.limits import Allowance, Rate
from serving import PATIENCE, next_view, wait_until

PAIR = ["person", "person"]
ALONE = ["person", "easy"]
NO_REFILL = 1e-9
PHONE = {"x-forwarded-for": "192.0.2.1"}  # As a proxy on this computer would say.


def test_another_origin_is_refused_on_sockets_too(server):
    (north,) = server.seat(ALONE)
    bid = {"match": 1, "round": 1, "card": 1}
    for origin in ("http://other.example", "null", "http://127.0.0.1:1"):
        assert north.request("POST", "bids", {"origin": origin}, json=bid).status_code == 403
        with pytest.raises(InvalidStatus, match="403"), north.events(origin=origin):
            pass
    with north.events(origin=server.url) as events:
        assert next_view(events)["round"] == 1


def test_another_host_name_is_refused(server):
    guest = server.guest()
    for host in ("other.example", "localhost.other.example", "other.example@localhost", ""):
        answer = guest.request("GET", "/", {"host": host})
        assert answer.status_code == 403 and "set-cookie" not in answer.headers
    assert guest.request("GET", "/", {"host": f"localhost:{server.port}"}).status_code == 200


def test_every_document_has_the_strict_policy(server):
    for path in ("/", "/static/icon.svg", "/api/home", "/nowhere"):
        policy = server.guest().request("GET", path).headers["content-security-policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy


def test_only_the_files_of_the_page_are_served(server):
    guest = server.guest()
    guest.get("/static/%2e%2e/app.py", 404)
    script = guest.request("GET", "/static/main.js")
    assert script.headers["content-encoding"] == "gzip"
    assert "no-cache" in script.headers["cache-control"]  # Or an upgrade would leave it stale.
    known = {"if-none-match": script.headers["etag"]}
    assert guest.request("GET", "/static/main.js", known).status_code == 304


def test_a_large_body_is_refused_before_it_arrives(server):
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as connection:
        connection.sendall(
            b"POST /api/tables HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999999999\r\n\r\n"
        )
        assert connection.recv(100).startswith(b"HTTP/1.1 413")
    chunks = iter([b" " * limits.MAX_MESSAGE_BYTES, b"{}"])
    assert server.guest().request("POST", "/api/tables", content=chunks).status_code == 413


@pytest.mark.parametrize(
    ("messages", "code"),
    [(["x" * (limits.MAX_MESSAGE_BYTES + 1)], 1009), (["bid"], 1003), (["ping"] * 200, 1008)],
    ids=["large", "unknown", "frequent"],
)
def test_a_socket_is_closed_for_anything_but_a_few_pings(server, messages, code):
    (north,) = server.seat(ALONE)
    with north.events() as events, pytest.raises(ConnectionClosed) as closed:
        for message in messages:  # Sending into a closed socket could lose its code.
            next_view(events)
            events.send(message)
        next_view(events)
    assert closed.value.rcvd.code == code
    assert north.get()["round"] == 1


def test_a_browser_that_asks_too_often_holds_up_no_other(serve):
    server = serve(REQUESTS_OF_BROWSER=Rate(3, NO_REFILL))
    guest = server.guest()
    assert [guest.request("GET", "/").status_code for _ in range(4)] == [200, 200, 200, 429]
    server.guest().get("/api/home")


def test_a_new_cookie_does_not_escape_the_limits_of_an_address(serve):
    server = serve(REQUESTS_OF_ADDRESS=Rate(3, NO_REFILL), NEW_TABLES_OF_ADDRESS=Rate(1, NO_REFILL))
    table = {"seats": ALONE}
    answers = [server.guest().request("POST", "/api/tables", PHONE, json=table) for _ in range(2)]
    answers += [server.guest().request("GET", "/", PHONE) for _ in range(2)]
    assert [answer.status_code for answer in answers] == [201, 429, 200, 429]


def test_tables_are_limited(serve):
    server = serve(MAX_TABLES=3, MAX_TABLES_OF_BROWSER=2)
    host = server.guest().open(PAIR, name="North").open(PAIR, name="North")
    assert "at most 2 tables" in host.post("/api/tables", 429, seats=ALONE)["error"]
    server.guest().open(ALONE)
    assert "full" in server.guest().post("/api/tables", 503, seats=ALONE)["error"]
    server.restart()  # The table for one is now idle, and makes room.
    server.guest().open(ALONE)
    assert host.get()["names"] == ["North", None]


def test_an_old_table_for_one_makes_room_and_its_match_stays_saved(serve):
    guest = serve(MAX_TABLES_OF_BROWSER=1).guest().open(ALONE)
    guest.bid(5)
    old = guest.path("")
    guest.open(ALONE).get(old, 404)
    guest.table = guest.post("/api/matches/1/resume", 201)["id"]
    assert guest.get()["rounds"][0]["bids"][0] == 5


def test_sockets_are_limited_and_counted_until_they_close(serve):
    server = serve(MAX_SOCKETS=3, MAX_SOCKETS_OF_BROWSER=2)
    north, south = server.seat(PAIR)

    def connects(browser):
        try:
            sockets.enter_context(browser.events())
        except InvalidStatus as refusal:
            assert refusal.response.status_code == 429
            return False
        return True

    with ExitStack() as sockets:
        found = [connects(browser) for browser in (north, north, north, south, south)]
        assert found == [True, True, False, True, False]
    with ExitStack() as sockets:
        wait_until(lambda: connects(north))


def test_an_allowance_refills_up_to_its_burst():
    now = 0
    allowance = Allowance(Rate(at_once=2, per_second=1), lambda: now)
    assert [allowance.take("a") for _ in range(3)] == [True, True, False]
    now = 1
    assert [allowance.take("a") for _ in range(2)] == [True, False]
    now = 100
    assert [allowance.take("a") for _ in range(3)] == [True, True, False]


def test_a_body_that_never_comes_is_given_up(serve):
    server = serve(MAX_MESSAGE_SECONDS=0.01)
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as connection:
        connection.sendall(
            b"POST /api/tables HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{"
        )
        assert connection.recv(100).startswith(b"HTTP/1.1 408")
