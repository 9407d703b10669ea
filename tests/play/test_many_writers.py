"""What a server needs of the saves: many threads, many accounts, and a file that is kept open."""

import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

import gops
from gops.play import Person, Saves, StorageError, Visit, database

RULES = gops.Rules(cards=4)


def play(saves, *people):
    visit = Visit([*people, "easy"][:2], RULES, saves=saves)
    visit.deal()
    for card in range(1, 5):
        for seat in range(len(people)):
            visit.bid(seat, card)
    return visit.match_id


def test_threads_that_save_together_each_keep_their_own_match(tmp_path):
    saves = Saves(tmp_path / "gops.db")
    accounts = [f"guest {number}" for number in range(12)]
    with saves.kept_open(), ThreadPoolExecutor(12) as pool:
        ids = list(pool.map(lambda name: play(saves.of(name), Person(name, name)), accounts))
    assert [path.name for path in tmp_path.iterdir()] == ["gops.db"]
    for account, match_id in zip(accounts, ids, strict=True):
        (line,) = Saves(tmp_path / "gops.db").of(account).history()
        assert (line.id, line.names[0], line.rounds) == (match_id, account, 4)


def test_a_saved_bid_is_in_the_files_before_they_are_closed(tmp_path):
    saves = Saves(tmp_path / "live/gops.db")
    with saves.kept_open():
        match_id = play(saves, Person())
        shutil.copytree(tmp_path / "live", tmp_path / "crashed")
    assert Saves(tmp_path / "crashed/gops.db").match(match_id).game.over


def test_a_failed_write_leaves_the_kept_file_usable(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.01)
    saves = Saves(tmp_path / "gops.db")
    with saves.kept_open():
        with closing(sqlite3.connect(tmp_path / "gops.db")) as other:
            other.execute("BEGIN IMMEDIATE")
            with pytest.raises(StorageError, match="keeps it locked"):
                saves.change_setting("sound", False)
        saves.change_setting("level", "hard")
        assert saves.settings() == {"level": "hard"}


def test_another_programs_file_is_not_kept_open(tmp_path):
    with closing(sqlite3.connect(tmp_path / "gops.db")) as other:
        other.execute("CREATE TABLE recipes (name)")
    before = (tmp_path / "gops.db").read_bytes()
    with pytest.raises(StorageError, match="not a gops"), Saves(tmp_path / "gops.db").kept_open():
        pass
    assert (tmp_path / "gops.db").read_bytes() == before


def test_forgetting_a_guest_keeps_the_matches_that_others_played_in(tmp_path):
    saves = Saves(tmp_path / "gops.db")
    guest = saves.of("guest")
    play(guest, Person("Ann", "guest"))
    shared = play(guest, Person("Ann", "guest"), Person("Host"))
    guest.change_setting("sound", False)
    guest.forget()
    assert (guest.history(), guest.settings()) == ([], {})
    assert [line.id for line in saves.history()] == [shared]
    with closing(sqlite3.connect(tmp_path / "gops.db")) as connection:
        assert connection.execute("SELECT id FROM matches").fetchall() == [(shared,)]
    with pytest.raises(gops.ArgumentError, match="never deleted"):
        saves.forget()


def test_a_head_start_delays_the_bots():
    visit = Visit(rules=gops.Rules(ties="first"), clock=lambda: 0.0, head_start=5)
    visit.deal()
    assert 6 <= visit.seen_by(0)["countdowns"][1] <= 8
