"""Tables outlast the server, until they expire."""

import random
import sqlite3
import threading
import time
from contextlib import closing, suppress

import httpx

from gops_cli.web import limits
from gops_cli.web.card_table import SETUPS
from gops_cli.web.table_setup import TableSetup
from serving import play_out

PAIR = ["person", "person"]
KILLS = 200
WITHIN_SECONDS = 0.012  # A few bids take about as long, so a kill falls in any part of one.

# A table as version 1 keeps it.
SAMPLE = {
    "version": 1,
    "seats": [{"name": "North", "account": ""}, None, "hard"],
    "rules": {
        "cards": 5,
        "players": 3,
        "ties": "first",
        "first_to_target": True,
        "open_discards": True,
    },
    "lots": True,
    "remember": False,
    "seed": None,
    "match_id": None,
    "rematch": [],
    "used": 4e9,
    "openings": 0,
}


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


def test_an_acknowledged_bid_outlasts_any_kill(server):
    rng, players = random.Random(1), [Player(each) for each in server.seat([*PAIR, "normal"])]
    for _ in range(KILLS):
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
    assert sum(player.bids for player in players) > KILLS / 4
    with closing(sqlite3.connect(server.home / "gops.db")) as database:
        assert database.execute("PRAGMA integrity_check").fetchone() == ("ok",)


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


def age(server, table, seconds):
    setups = server.saves.of(SETUPS)
    setups.change_setting(table, setups.setting(table) | {"used": time.time() - seconds})


def test_an_old_table_expires_and_its_match_is_abandoned(server):
    (old, _), (recent, _) = server.seat(PAIR), server.seat(PAIR)
    age(server, old.table, limits.TABLE_SECONDS + limits.DAY)
    age(server, recent.table, limits.TABLE_SECONDS - limits.DAY)
    server.restart()
    assert "expired" in old.get(status=404)["error"]
    assert [line["status"] for line in old.get("/api/history")["matches"]] == ["abandoned"]
    assert recent.get()["round"] == 1


def test_a_guest_who_stays_away_is_forgotten_and_the_owner_never(server):
    browsers = [server.guest(), server.guest(), server.owner()]
    guests = server.saves.of("guests")
    play_out(browsers[0].open(["person", "easy"], rules={"cards": 1}))
    (account,) = guests.settings()
    guests.change_setting(account, int(time.time() - limits.GUEST_SECONDS - limits.DAY))
    for browser in browsers[1:]:
        play_out(browser.open(["person", "easy"], rules={"cards": 1}))
    server.restart()
    assert [len(browser.get("/api/history")["matches"]) for browser in browsers] == [0, 1, 1]


def test_the_stored_table_opens_and_a_damaged_one_harms_no_other(server):
    assert TableSetup.restored(SAMPLE).stored() == SAMPLE | {
        "seats": (*SAMPLE["seats"],),
        "rematch": (),
    }
    setups = server.saves.of(SETUPS)
    setups.change_setting("sample", SAMPLE)
    for key in SAMPLE:
        setups.change_setting(f"damaged-{key}", SAMPLE | {key: "?"})
    server.restart()
    guest = server.guest().join("sample", "South")
    assert guest.get()["names"] == ["North", "South", "Hard"]
    for key in SAMPLE:
        guest.get(f"/api/tables/damaged-{key}/invitation", 404)
    assert len(setups.settings()) == len(SAMPLE) + 1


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
    assert "gops.db" in server.errors
    (server.home / "errors").write_text("")
