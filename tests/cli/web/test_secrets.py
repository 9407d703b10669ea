"""Nothing that a seat is sent depends on what it may not know, and only the seat is sent it."""

import itertools
import re

import pytest
from websockets.exceptions import InvalidStatus

import gops
from gops.play import Person, Visit
from serving import PATIENCE, play_out

PAIR = ["person", "person"]
PAGES = (
    *("", "invitation", "results", "/api/home", "/api/history", "/api/statistics"),
    *("/api/matches/1/review", "/api/matches/1/review?seat=1"),
)
REQUESTS = {
    "hint": {"match": 1, "round": 3},
    "finish": {"match": 1},
    "/api/matches/1/play-on": {"round": 1},
    "/api/matches/1/resume": {},
}
VARYING = {"date": "", "content-length": ""}  # The length varies with the digits of a time.
TIMES = re.compile(r"\d{4}-\d\d-\d\dT[\d:+]+|(?<=starts_in.:)[\d.e-]+")


def traffic(server, browser, socket):
    """Every byte that the browser can get now, but the table's id, the port and the time."""
    answers = [browser.request("GET", page) for page in PAGES]
    answers += [browser.request("POST", path, json=body) for path, body in REQUESTS.items()]
    texts = [f"{a.status_code} {dict(a.headers) | VARYING} {a.text}" for a in answers]
    latest = TIMES.sub("", browser.request("GET", "").text)
    while (message := TIMES.sub("", socket.recv(PATIENCE))) != latest:
        texts.append(message)
    text = "\n".join([*texts, latest])
    return TIMES.sub("", text.replace(browser.table, "").replace(server.url, ""))


def seeds_that_part_after(shown):
    """Two whose deals begin with the same prizes, and differ in the next."""
    found = {}
    for seed in itertools.count():
        prizes = gops.Game(seed=seed).prizes
        other, other_prizes = found.setdefault(prizes[:shown], (seed, prizes))
        if other_prizes[shown] != prizes[shown]:
            return other, seed
    raise AssertionError


@pytest.mark.parametrize("rules", [{}, {"ties": "first"}, {"open_discards": False}], ids=str)
@pytest.mark.parametrize("seats", [PAIR, [*PAIR, "person"]], ids=len)
def test_traffic_depends_on_neither_a_pending_card_nor_the_order_of_prizes(
    serve, tmp_path, seats, rules
):
    before, after = [], []
    for seed, pending in zip(seeds_that_part_after(3), (3, 13), strict=True):
        server = serve("--seed", seed, home=tmp_path / str(seed))
        north, south, *west = server.seat(seats, rules)
        with north.events() as socket:
            for _ in range(2):
                for browser in (north, south, *west):
                    browser.bid()
            south.post("hand", hand=[pending])
            south.bid(pending)
            if west:  # Then North has laid too, and still may not know.
                north.bid(7)
            before.append(traffic(server, north, socket))
            (west or [north])[0].bid(8)
            after.append(traffic(server, north, socket))
    assert before[0] == before[1]
    assert after[0] != after[1], "the comparison must notice the reveal"


def test_traffic_does_not_depend_on_the_card_that_a_bot_has_chosen(serve, tmp_path):
    def choice(seed):
        visit = Visit([Person(), "easy"], seed=seed)
        visit.deal()
        return visit.seen_by(0)["prize"], visit.bid(0, 1).bids[1]

    prize, card = choice(0)
    other = next(s for s in itertools.count() if choice(s)[0] == prize and choice(s)[1] != card)
    seen = []
    for seed in (0, other):
        server = serve("--seed", seed, home=tmp_path / str(seed))
        (north,) = server.seat(["person", "easy"])
        with north.events() as socket:
            seen.append(traffic(server, north, socket))
    assert seen[0] == seen[1]


def test_without_its_cookie_nobody_reads_a_seat_or_acts_for_it(server):
    north, south = server.seat(PAIR)
    cookieless = server.guest()
    cookieless.headers = {}
    for stranger in (server.guest(), server.owner(), cookieless):
        stranger.table = north.table
        for page in ("", "results", "invitation.svg"):
            assert list(stranger.get(page, 403)) == ["error"]
        for action in ("bids", "rematch", "resign", "finish", "pause", "hand", "hint", "close"):
            stranger.post(action, 403)
        for action in ("go-on", "withdraw", "transfers"):
            stranger.post(action, 403)
        assert "North" not in str(stranger.get("invitation"))
        with pytest.raises(InvalidStatus, match="403"), stranger.events():
            pass
    south.post("bids", 403, match=1, round=1, card=1, seat=0)
    south.post("resign", 403, match=1, seat=0)
    assert north.get()["laid"] == [False, False]


def test_nobody_sees_the_matches_of_another(server):
    browsers = [server.owner(), server.guest(), server.guest()]
    for browser in browsers:
        play_out(browser.open(["person", "easy"], rules={"cards": 2}))
    for own, browser in enumerate(browsers, 1):
        assert [line["id"] for line in browser.get("/api/history")["matches"]] == [own]
        figures = browser.get("/api/statistics")[0]["figures"]
        assert sum(int(figures[name]) for name in ("wins", "losses", "draws")) == 1
        for other in {1, 2, 3} - {own}:
            browser.get(f"/api/matches/{other}/review", 404)
            browser.post(f"/api/matches/{other}/resume", 404)
            browser.post(f"/api/matches/{other}/abandon", 404)
            browser.post(f"/api/matches/{other}/play-on", 404, round=1)
    assert len(server.saves.history()) == 1


def test_a_match_among_browsers_cannot_be_taken_off_its_table(server):
    north, _ = server.seat(PAIR)
    north.post("/api/matches/1/resume", 409)
    north.post("/api/matches/1/abandon", 409)


def test_a_link_preview_takes_no_seat(server):
    host, preview = server.guest().open(PAIR, name="North"), server.guest()
    assert preview.request("GET", f"/table/{host.table}").status_code == 200
    preview.get(host.path("seats"), 405)
    assert preview.get(host.path("invitation"))["free"] == 1


def test_a_seat_names_only_a_person_or_a_level(server):
    guest = server.guest()
    for bot in ("bot.py:Bot", "cmd:true", "perfect", "hard:rollouts=1", "gops.bots:Hard"):
        assert "a seat is one of" in guest.post("/api/tables", 400, seats=["person", bot])["error"]
