"""A room through the API: who may do what, what is seen, and an evening of 200 with kills."""

import csv
import json
import sqlite3
import threading
from collections import Counter
from contextlib import closing, suppress
from random import Random

import httpx
import pytest

from serving import play_out, wait_until


class Evening:
    def __init__(self, server, names, rounds=3, clock=None, **rules):
        self.server, self.host = server, server.owner()
        made = self.host.post(
            "/api/rooms", 201, name="Club", rules={"cards": 3} | rules, rounds=rounds, clock=clock
        )
        self.path = f"/api/rooms/{made['id']}"
        self.people = [self.arrive(name) for name in names]

    def arrive(self, name, status=200):
        person = self.server.guest()
        person.post(f"{self.path}/players", status, name=name)
        return person

    def do(self, action, status=200, /, **body):
        return self.host.post(f"{self.path}/{action}", status, **body)

    def look(self):
        return self.host.get(self.path)

    def tables(self):
        """The people at each."""
        found = {}
        for person in self.people:
            person.table = person.get(self.path)["table"]
            found.setdefault(person.table, []).append(person)
        return [people for table, people in found.items() if table]

    def play(self, round):
        self.do("rounds", round=round)
        for people in self.tables():
            play_out(*people)

    def points(self):
        return {each["name"]: each["points"] for each in self.look()["standings"]}


def test_three_people_meet_each_other_and_the_bot_once(server):
    evening, met = Evening(server, ["North", "South", "north"]), Counter()
    for round in (1, 2, 3):
        assert not evening.look()["over"]
        evening.play(round)
        met.update(frozenset(table["names"]) for table in evening.look()["tables"])
    assert len(met) == 6
    assert set(evening.points()) == {"North", "South", "north 2"}
    assert evening.look()["over"]
    for person in evening.people:
        room = person.get(evening.path)
        (mine,) = (each for each in room["standings"] if each["player"] == room["player"])
        results = [match["result"] for match in room["matches"]]
        assert mine["points"] == results.count("win") + results.count("draw") / 2
        person.get(f"/api/matches/{room['matches'][0]['review']}/review")
    evening.arrive("Late", 409)


def test_only_the_host_runs_the_room(server):
    evening = Evening(server, ["North", "South"])
    (guest, _), before = evening.people, evening.points()
    guest.post("/api/rooms", 403, name="Mine", rounds=1)
    for action, body in {
        "rounds": {"round": 1},
        "end": {},
        "bots": {"bot": "easy"},
        "remove": {"player": 2},
        "sit-out": {"player": 2},
        "rename": {"player": 2, "name": "West"},
    }.items():
        guest.post(f"{evening.path}/{action}", 403, **body)
    assert (evening.points(), evening.look()["round"]) == (before, 0)


def test_wrong_choices_are_refused(server):
    host = server.owner()
    for wrong in [
        {"name": " "},
        {"name": "\ud800"},
        {"name": "x" * 61},
        {"rounds": 0},
        {"rounds": 21},
        {"clock": 4},
        {"rules": {"players": 3}},
    ]:
        body = json.dumps({"name": "Club", "rounds": 3} | wrong)
        assert host.request("POST", "/api/rooms", content=body).status_code == 400
    host.get("/api/rooms/none", 404)
    evening = Evening(server, [])
    evening.do("rounds", 409, round=1)
    evening.arrive("", 400)
    evening.do("bots", 400, bot="os.py")
    evening.do("remove", 400, player=0)
    evening.do("rename", 400, player=10**30, name="North")


def test_a_round_starts_once_and_only_after_the_last(server):
    evening = Evening(server, ["North", "South", "East", "West"])
    evening.do("rounds", 409, round=2)
    evening.do("rounds", 400, round=0)
    assert evening.do("rounds", round=1)["tables"] == evening.do("rounds", round=1)["tables"]
    evening.do("rounds", 409, round=2)
    with closing(sqlite3.connect(server.home / "gops.db")) as connection:
        seeds = {
            json.loads(row[0])["seed"] for row in connection.execute("SELECT record FROM matches")
        }
    assert len(seeds) == 2


def test_a_table_has_no_hint_no_rematch_and_no_way_to_drop_its_match(server):
    evening = Evening(server, ["North"])
    evening.do("rounds", round=1)
    ((north,),) = evening.tables()
    assert not north.get()["can_hint"]
    north.post("hint", 403, match=1, round=1)
    north.post("/api/matches/1/abandon", 409)
    assert not north.get("/api/home")["unfinished"]
    play_out(north)
    north.post("rematch", 409, match=1)


@pytest.mark.parametrize("open_discards", [True, False])
def test_a_watcher_sees_only_what_is_public(server, open_discards):
    evening = Evening(server, ["North", "South"], open_discards=open_discards)
    evening.do("rounds", round=1)
    ((north, south),), path = evening.tables(), f"{evening.path}/tables/1"
    server.guest().get(path, 403)
    late = evening.arrive("Late")
    before = late.get(path)
    north.bid(3)
    assert late.get(path) == before
    south.bid(1)
    seen = late.get(path)
    assert set(seen) == {"scores", "results", "prize", "pot", "rounds"}
    assert seen["scores"] == north.get()["scores"] == late.get(evening.path)["tables"][0]["scores"]
    assert [sorted(played["bids"]) for played in seen["rounds"]] == (
        [[1, 3]] if open_discards else []
    )
    assert (seen["prize"] is not None) == open_discards
    assert north.table not in str(late.get(evening.path))


def test_a_leaver_loses_and_may_return_but_one_who_is_removed_may_not(server):
    evening = Evening(server, ["North", "South"])
    evening.do("rounds", round=1)
    ((north, south),) = evening.tables()
    south.post(f"{evening.path}/leave")
    assert north.get()["over"]
    assert evening.points() == {"North": 1, "South": 0}
    evening.do("rename", player=2, name="West")
    south.post(f"{evening.path}/players", name="South")
    evening.do("rounds", round=2)
    evening.do("remove", player=1)
    assert evening.points() == {"West": 1}
    north.post(f"{evening.path}/players", 403, name="North")
    north.get(f"{evening.path}/tables/1", 403)


def test_after_a_restart_the_clock_ends_a_round_that_nobody_comes_to(server):
    evening = Evening(server, ["North", "South", "East"], rounds=1, clock=120)
    evening.do("rounds", round=1)
    server.speed = 1000
    server.restart()
    wait_until(lambda: evening.look()["over"])
    assert [table["played"] for table in evening.look()["tables"]] == [3, 3]


def test_an_early_end_counts_only_what_was_finished(server):
    evening = Evening(server, ["=1+1", "José", "a;@b", "West"])
    evening.do("rounds", round=1)
    finished, cut_short = evening.tables()
    play_out(*finished)
    assert evening.do("end")["over"]
    cut_short[0].get(status=404)
    evening.do("rounds", 409, round=2)
    text = evening.host.request("GET", f"{evening.path}/standings.csv").content.decode("utf-8-sig")
    rows = list(csv.DictReader(text.splitlines()))
    assert {row["name"] for row in rows} == {"'=1+1", "José", "a;@b", "West"}
    assert '"a;@b"' in text
    assert sum(float(row["points"]) for row in rows) == 1


def test_a_place_in_the_room_moves_with_its_seat(server):
    evening = Evening(server, ["North", "South"])
    evening.do("rounds", round=1)
    ((north, _),), phone, late = evening.tables(), server.guest(), evening.arrive("Late")
    phone.table = late.table = north.table
    token = north.post("transfers")["token"]
    late.post("seats", 409, token=token)
    phone.post("seats", token=token)
    assert phone.get(evening.path)["table"] == north.table
    assert north.get(evening.path)["player"] is None


def test_the_owners_bots_play_people_and_each_other_and_lose_when_they_fail(serve, tmp_path):
    options = []
    for name, bid in {"Sound": "max(view.hand)", "Broken": "3"}.items():
        source = f"class Bot:\n    def bid(self, view, rng):\n        return {bid}\n"
        (tmp_path / f"{name}.py").write_text(source)
        options += ["--bot", f"{name}={tmp_path / name}.py"]
    evening = Evening(serve(*options), ["North"])
    for bot in ("Sound", "Broken", "easy", "Sound"):
        evening.do("bots", bot=bot)
    for round in (1, 2, 3):
        evening.do("rounds", round=round)
        wait_until(evening.tables)
        play_out(*evening.people)
        wait_until(lambda: all(table["results"] for table in evening.look()["tables"]))
    points = evening.points()
    assert (len(points), sum(points.values()), points["Broken"]) == (4, 6, 0)
    assert evening.server.take_errors().count("Broken failed") == 3


@pytest.mark.slow
def test_an_evening_of_200_with_kills(serve):
    # Behind a proxy on this computer, they all have the one address that it names.
    server, rng, met = serve(), Random(1), Counter()
    evening = Evening(server, [], rounds=4)
    for number in range(200):
        evening.people.append(person := server.guest())
        person.headers["x-forwarded-for"] = "192.0.2.1"
        person.post(f"{evening.path}/players", name=f"Player {number}")
    refused = server.guest().post(f"{evening.path}/players", 409, name="One more")
    assert "200 people" in refused["error"]
    for round in (1, 2, 3, 4):
        killer = threading.Timer(rng.uniform(0, 0.1 * round), server.kill)
        killer.start()
        with suppress(httpx.TransportError):
            evening.do("rounds", round=round)
        killer.join()
        server.start()
        evening.do("rounds", round=round)
        tables = evening.tables()
        assert [len(people) for people in tables] == [2] * 100
        met.update(map(frozenset, tables))
        for people in tables[:30]:
            play_out(*people)
        laid = {people[0]: people[0].bid(rng.randint(1, 3))["bid"] for people in tables[30:]}
        points = evening.points()
        server.restart()
        assert evening.tables() == tables[30:]
        assert evening.points() == points
        for first, second in tables[30:]:
            assert first.get()["bid"] == laid[first]
            second.bid()
            play_out(first, second)
        assert sum(evening.points().values()) == 100 * round
    assert len(met) == 400
    assert evening.look()["over"]
