"""Databases that earlier releases wrote open whole."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import gops
from gops.play import Person, Saves, StorageError, Visit, schema
from sample_visits import play_out, resumed

DATA = Path(__file__).parents[1] / "data"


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
