"""Databases that earlier releases wrote open whole."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import gops
from gops.play import Person, Saves, StorageError, Visit, schema
from gops.play.rooms import Rooms
from gops.play.tables import Tables, owner_key
from sample_visits import play_out, resumed

DATA = Path(__file__).parents[1] / "data"
JOSE, WEST = "66d34fba71f8f450f7e45598853e53bf", "f01b57226261ae3756b93936e1c4e6b8"
with_tables = pytest.mark.parametrize("name", ["saves-v2-tables.sql", "saves-v3.sql"])


@pytest.fixture
def load(tmp_path):
    def load(name, *statements):
        with closing(sqlite3.connect(tmp_path / "gops.db")) as connection:
            connection.executescript((DATA / name).read_text("utf-8") + ";".join(statements))
        return Saves(tmp_path / "gops.db")

    return load


def version_of(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("PRAGMA user_version").fetchone()[0]


@pytest.mark.parametrize("name", ["saves-v1.sql", "saves-v1-crazy.sql"])
def test_every_match_of_version_1_comes_through(load, name, tmp_path):
    saves = load(name)
    with closing(sqlite3.connect(tmp_path / "gops.db")) as connection:
        columns = "id, status, started, difficulty, hinted, record"
        old = connection.execute(f"SELECT {columns} FROM matches").fetchall()
    new = [(e.id, e.status, e.started.isoformat(), e.level, e.hinted) for e in saves.history()]
    assert new == [row[:-1] for row in old]
    assert [saves.match(row[0]).game.record() for row in old] == [json.loads(r[-1]) for r in old]
    assert version_of(tmp_path / "gops.db") == schema.VERSION


def test_statistics_and_settings_of_version_1_come_through(load):
    saves = load("saves-v1.sql")
    (easy,) = saves.statistics()
    assert (easy.level, easy.rules, easy.wins, easy.streak) == ("easy", gops.Rules(cards=4), 1, 1)
    assert saves.setting("sound", True) is False
    visit = Visit([Person(), "easy"], gops.Rules(cards=4), saves=saves)
    visit.deal()
    visit.resign(0)
    assert (visit.match_id, saves.statistics_of(4, 0).wins, len(saves.statistics())) == (4, 1, 1)


def test_crazy_goes_on_from_version_1_with_the_bids_that_it_would_have_made(load):
    visit = resumed(load("saves-v1-crazy.sql"), seed=11)
    assert (visit.seen_by(0)["hand"], visit.seen_by(0)["hinted"]) == ([5, 4, 3, 2, 1], True)
    for replies in ([6, 5], [4, 3, 5, 1]):  # After these the match is settled.
        seen = play_out(visit, lambda hand: visit.seen_by(0)["prize"])
        assert [entry["bids"][1] for entry in seen["rounds"][: len(replies)]] == replies
        visit.deal()


def test_a_damaged_match_of_version_1_is_kept_and_counts_for_nothing(load):
    damage = """UPDATE matches SET record = replace(record, 'um":"', 'um":"x') WHERE id = 2"""
    saves = load("saves-v1-crazy.sql", damage)
    assert [entry.status for entry in saves.history()] == ["loss", "damaged", "loss", "unfinished"]
    assert saves.statistics()[0].losses == 2
    assert play_out(resumed(saves))["over"]


def test_a_migration_that_cannot_be_written_changes_nothing_and_still_reads(
    load, tmp_path, monkeypatch
):
    saves = load("saves-v1.sql")
    monkeypatch.setattr("gops.play.database.LOCK_WAIT_SECONDS", 0.01)
    with closing(sqlite3.connect(tmp_path / "gops.db", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert len(saves.history()) == 3
        with pytest.raises(StorageError, match="locked"):
            saves.abandon(3)
    assert version_of(tmp_path / "gops.db") == 1


def test_version_2_opens_whole(load):
    saves = load("saves-v2.sql")
    assert [(entry.status, entry.names, entry.scores) for entry in saves.history()] == [
        ("loss", ("You", "Crazy"), (4, 5)),
        ("loss", ("You", "Crazy"), (0, 0)),
        ("unfinished", ("You", "Crazy"), (0, 4)),
        ("unfinished", ("North", "José", "Easy"), (0, 2, 0)),
        ("imported", ("You", "Rival"), (0, 4)),
    ]
    assert (saves.match(2).resigned, saves.match(2).hinted) == (0, True)
    assert [(entry.level, entry.losses) for entry in saves.statistics()] == [("crazy", 2)]
    guest = saves.of("guest")
    assert [entry.id for entry in guest.history()] == [4]
    assert (saves.settings(), guest.settings()) == ({"sound": False}, {"level": "hard"})


def test_unfinished_matches_of_version_2_go_on(load):
    saves = load("saves-v2.sql")
    visit = Visit(saves=saves)
    visit.resume(4)
    assert visit.bid(0, 1).bids[:2] == (1, 2)
    visit.resume(3)
    assert visit.seen_by(0)["hand"] == [4, 3, 2]
    assert play_out(visit)["wins"][1] >= 2


@with_tables
def test_every_table_goes_on(load, name):
    saves = load(name)
    tables = Tables(saves)
    assert (len(tables), owner_key(saves)) == (6, "k" * 43)

    playing = tables.find("8mXz6Y5Onwj1")
    seen = playing.seen_by(JOSE)
    assert (seen["round"], seen["hand"], seen["bid"]) == (2, [4, 3, 2], 3)
    assert playing.revision > 2**32 and playing.setup.seed == 2**64 - 3

    waiting = tables.find("hjNUNPWHw7Av")
    waiting.join(Person("West", WEST))
    seen = waiting.seen_by(WEST)
    assert (seen["names"], seen["lots"]) == (["José", "West", "Hard"], True)
    assert gops.Rules(**seen["rules"]) == gops.Rules(5, 3, "first", first_to_target=True)

    finished = tables.find("vp8xdQ1OI60p")
    finished.rematch(JOSE, 1)
    assert (finished.seen_by(WEST)["match"], finished.seen_by(WEST)["wins"]) == (2, [0, 1])

    crazy, device = tables.find("BKLOvdQp_1Du"), tables.find("8ATGnxhiizKZ")
    assert crazy.setup.remember and crazy.seen_by("")["hand"] == [1, 3]
    assert (device.seen_by(WEST)["seat"], device.seen_by(WEST)["laid"]) == (1, [True, False])


@with_tables
def test_guests_come_through_and_a_match_at_no_table_is_abandoned(load, name):
    saves = load(name)
    statuses = [(entry.id, entry.status) for entry in saves.history()]
    assert statuses == [(1, "unfinished"), (3, "draw"), (4, "unfinished"), (6, "abandoned")]
    assert not any(saves.of(account).settings() for account in ("tables", "guests", "server"))
    for now, name_kept in ((1.8e9, "West"), (1.9e9, None)):
        Tables(saves, now=lambda now=now: now).forget_old_guests()
        assert saves.of(WEST).setting("name") == name_kept


@pytest.mark.parametrize("junk", ["{", "[]", "null", '{"version":1}', '{"version":2}'])
def test_a_damaged_table_of_version_1_is_kept_and_harms_no_other(load, junk):
    damage = f"UPDATE settings SET value = '{junk}' WHERE name = 'hjNUNPWHw7Av'"
    saves = load("saves-v2-tables.sql", damage)
    assert len(Tables(saves)) == 5
    with saves._store.database.reading() as connection:
        kept = connection.execute("SELECT value FROM settings WHERE account = 'tables'").fetchall()
    assert [row["value"] for row in kept] == [junk]


def test_a_room_of_version_3_goes_on(load):
    room = Rooms(Tables(load("saves-v3.sql"))).load("5c1ab5c1ab5c1ab5c1")
    assert (room.name, room.round, room.over) == ("Club night", 1, False)
    assert room.standings[1].points + room.standings[2].points == 1
    assert (room.standings[3].losses, room.standings[3].margin) == (1, -4)
    room.start(2)
    assert [pairing.entrants for pairing in room.current] == [(1, 3)]
