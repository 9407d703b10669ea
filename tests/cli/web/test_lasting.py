"""Tables outlast the server, until they expire."""

import random
import sqlite3
import threading
from contextlib import closing, suppress
from pathlib import Path

import httpx
import pytest

import gops
from gops.play import Person, Visit
from gops_cli.web.limits import Rate
from serving import play_out

PAIR = ["person", "person"]
DATA = Path(__file__).parents[2] / "data"
WITHIN_SECONDS = 0.012  # A few bids take about as long, so a kill falls in any part of one.


class Player:
    """Bids for as long as it is answered, and checks each view against those before."""

    def __init__(self, browser):
        self.browser, self.view, self.bids = browser, browser.get(), 0

    def look(self):
        self.accept(self.browser.get())

    def act(self, rng):
        self.look()
        view = self.view
        if view["over"]:
            self.accept(self.browser.post("rematch", match=view["match"]))
        elif view["bid"] is None:
            card = rng.choice(view["hand"])
            self.accept(
                self.browser.post("bids", match=view["match"], round=view["round"], card=card)
            )
            self.bids += 1

    def accept(self, view):
        old, self.view, seat = self.view, view, view["seat"]
        assert view["revision"] >= old["revision"]
        if view["match"] != old["match"]:
            assert view["match"] == old["match"] + 1 and view["wins"] >= old["wins"]
            return
        played = len(old["rounds"])
        assert view["rounds"][:played] == old["rounds"]
        assert view["rematch"][seat] >= old["rematch"][seat]
        if view["rounds"][played:]:
            prize, bid = view["rounds"][played]["prize"], view["rounds"][played]["bids"][seat]
        else:
            prize, bid = view["prize"], view["bid"]
        assert prize == old["prize"] and old["bid"] in (None, bid)


@pytest.mark.parametrize("kills", [8, pytest.param(200, marks=pytest.mark.slow)])
def test_an_acknowledged_bid_outlasts_any_kill(server, kills):
    rng, players = random.Random(1), [Player(each) for each in server.seat([*PAIR, "normal"])]
    for _ in range(kills):
        for player in players:
            player.look()
        for _ in range(rng.randrange(2)):
            rng.choice(players).act(rng)
        killer = threading.Timer(rng.uniform(0, WITHIN_SECONDS), server.process.kill)
        killer.start()
        with suppress(httpx.TransportError):
            for turn in range(1000):
                players[turn % 2].act(rng)
        killer.join()
        server.restart()
    play_out_from_here(players, rng)
    assert sum(player.bids for player in players) > kills / 4
    with closing(sqlite3.connect(server.home / "gops.db")) as database:
        assert database.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        unfinished = "SELECT id FROM matches WHERE status = 'unfinished'"
        assert not database.execute(f"{unfinished} EXCEPT SELECT match_id FROM tables").fetchall()


class Wanderer(Player):
    """Also walks off for a while, goes on without the other, and is sometimes too late."""

    def __init__(self, browser):
        super().__init__(browser)
        self.is_off, self.went_on, self.came_back, self.late = False, 0, 0, set()

    def act(self, rng):
        if rng.random() < 0.03:
            self.is_off = not self.is_off
        if self.is_off:
            return
        self.look()
        view, seat = self.view, self.view["seat"]
        turn = {"match": view["match"]}
        if view["over"]:
            # It waits for the other to be asked too, or Normal would take that seat for good.
            if not view["gone"][1 - seat]:
                self.attempt("rematch", turn)
        elif view["overdue"][1 - seat]:
            self.went_on += self.attempt("go-on", turn | {"seat": 1 - seat})
        elif view["bid"] is None:
            turn |= {"round": view["round"], "card": rng.choice(view["hand"])}
            self.bids += self.attempt("bids", turn)

    def attempt(self, action, body):
        """The clock, or a restart, may have come between."""
        answer = self.browser.request("POST", action, json=body)
        assert answer.status_code in (200, 409), answer.text
        if answer.status_code == 200:
            self.accept(answer.json())
        return answer.status_code == 200

    def accept(self, view):
        if view["match"] == self.view["match"]:
            other = 1 - view["seat"]
            self.came_back += bool(self.view["absences"][other] and not view["absences"][other])
        self.late.add(view["words"].get("late"))
        super().accept(view)


@pytest.mark.parametrize("kills", [4, pytest.param(200, marks=pytest.mark.slow)])
def test_leaving_returning_and_the_clock_outlast_any_kill(serve, kills):
    """A minute takes 30 ms here, and so does the clock."""
    server, rng = (
        serve("--seed", 1, speed=2000, REQUESTS_OF_BROWSER=Rate(10**9, 1)),
        random.Random(1),
    )
    tables = [server.seat([*PAIR, "normal"], **options) for options in ({}, {"clock": 60})]
    players = [Wanderer(browser) for table in tables for browser in table]

    def has_met_everything():
        leavers = all(player.went_on and player.came_back for player in players[:2])
        return leavers and all(len(player.late) > 1 for player in players[2:])

    for done in range(10 * kills):  # On a busy machine, less happens between two kills.
        if done >= kills and (kills < 100 or has_met_everything()):
            break
        north, _, west = server.seat([*PAIR, "person"])
        west.post("leave")
        killer = threading.Timer(rng.uniform(0, 20 * WITHIN_SECONDS), server.process.kill)
        killer.start()
        with suppress(httpx.TransportError):
            for _ in range(10_000):
                rng.choice(players).act(rng)
        killer.join()
        server.restart()
        assert north.get()["absences"] == [None, None, "resigned"]
    for player in players:
        player.look()
    assert kills < 100 or has_met_everything()
    assert "damaged" not in str([each.browser.get("/api/history") for each in players])


def play_out_from_here(players, rng):
    while not all(player.view["over"] for player in players):
        for player in players:
            player.look()
            if not player.view["over"]:
                player.act(rng)


def test_an_invitation_a_race_and_a_wish_for_a_rematch_outlast_the_server(server):
    north = server.guest().open(PAIR, name="North", rules={"cards": 3, "ties": "first"})
    server.restart()
    south = server.guest().join(north.table, "South")
    south.bid(2)
    server.restart()
    assert north.bid(2)["rounds"][0]["winner"] == 1
    wins = play_out(north, south)["wins"]
    north.post("rematch", match=1)
    server.restart()
    dealt = south.post("rematch", match=1)
    assert (dealt["match"], dealt["wins"]) == (2, wins)


def test_a_continued_match_keeps_its_lots_through_a_restart_and_a_rematch(server):
    visit = Visit([Person(), "easy"], gops.Rules(cards=2, ties="first"), saves=server.saves)
    visit.deal(lots=True)
    owner = server.owner()
    owner.table = owner.post("/api/matches/1/resume", 201)["id"]
    play_out(owner)
    server.restart()
    view = owner.post("rematch", match=1)
    assert (view["match"], view["lots"], view["race"]) == (2, True, None)


def test_the_server_clears_expired_tables_as_it_starts(server):
    (old, _), (recent, _) = server.seat(PAIR), server.seat(PAIR)
    with closing(sqlite3.connect(server.home / "gops.db")) as database, database:
        database.execute("UPDATE tables SET used = 0 WHERE id = ?", (old.table,))
    server.restart()
    assert "expired" in old.get(status=404)["error"]
    assert recent.get()["round"] == 1


def test_the_cookies_of_an_earlier_release_keep_their_seats(serve, gops_home):
    gops_home.mkdir(exist_ok=True)
    with closing(sqlite3.connect(gops_home / "gops.db")) as database:
        database.executescript((DATA / "saves-v2-tables.sql").read_text("utf-8"))
        database.executescript(  # Or they would expire as the sample ages.
            "UPDATE settings SET value = json_set(value, '$.used', 4e9) WHERE account = 'tables';"
            "UPDATE settings SET value = '4000000000' WHERE account = 'guests'"
        )
    server = serve()
    assert server.key == "k" * 43
    for seat, letter in enumerate("ka"):
        browser = server.guest()
        browser.headers["cookie"] = f"gops={letter * 43}"
        assert browser.get("/api/tables/8mXz6Y5Onwj1")["seat"] == seat


def test_a_bid_that_cannot_be_saved_is_refused_and_shown_to_nobody(server):
    north, south = server.seat(PAIR)
    north.bid(1)
    learner = server.guest()
    learner.table = learner.post("/api/guided", 201)["id"]
    with closing(sqlite3.connect(server.home / "gops.db")) as database:
        database.execute(
            "CREATE TRIGGER fault BEFORE UPDATE ON matches BEGIN SELECT RAISE(FAIL, 'no'); END"
        )
        refusal = south.post("bids", 503, match=1, round=1, card=2)
        assert refusal == {"error": "the server cannot read or write its saves"}
        assert (north.get()["round"], north.get()["laid"]) == (1, [True, False])
        assert learner.bid()["round"] == 2
        database.execute("DROP TRIGGER fault")
    assert south.bid(3)["rounds"][0]["bids"] == [1, 3]
    assert "gops.db" in server.take_errors()
