"""gops backup, the secrets of gops export, and who may read the data folder."""

import json
import sqlite3
import stat
import sys
from contextlib import closing

import pytest

from gops.play import Person, Saves
from sample_visits import NORTH, SOUTH, dealt, play_out, play_round

GUEST = Person("West", "guest")
with_permissions = pytest.mark.skipif(sys.platform == "win32", reason="it reads POSIX permissions")


@pytest.fixture
def saves(gops_home):
    return Saves(gops_home / "gops.db")


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_a_backup_is_one_whole_file_while_a_server_saves(saves, cli, tmp_path):
    copy = tmp_path / "copies/saves.db"
    copy.parent.mkdir()
    with saves.kept_open():
        play_out(dealt([NORTH, GUEST], saves=saves))
        assert cli("backup", copy).returncode == 0
    assert list(copy.parent.iterdir()) == [copy]
    with closing(sqlite3.connect(copy)) as connection:
        assert connection.execute("PRAGMA journal_mode").fetchone() == ("delete",)
    for account in ("", "guest"):
        assert Saves(copy).of(account).history() == saves.of(account).history() != []


def test_a_backup_replaces_a_file_only_when_asked(saves, cli, tmp_path):
    dealt([NORTH, "easy"], saves=saves)
    (copy := tmp_path / "copy").write_text("mine")
    assert "exists" in cli("backup", copy).stderr and copy.read_text() == "mine"
    assert cli("backup", copy, "--overwrite").returncode == 0
    assert len(Saves(copy).history()) == 1


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("gops.db", "the saves themselves"),
        ("gops.db-wal", "the saves themselves"),
        (".", "not a file"),
        ("missing/copy.db", "cannot back up to"),
    ],
)
def test_a_backup_that_cannot_be_made_harms_nothing(saves, cli, gops_home, name, cause):
    assert "nothing to back up" in cli("backup", gops_home / "copy.db").stderr
    dealt([NORTH, "easy"], saves=saves)
    result = cli("backup", gops_home / name, "--overwrite")
    assert result.returncode and cause in result.stderr
    assert [path.name for path in gops_home.iterdir()] == ["gops.db"] and saves.history()


def test_a_match_against_a_guest_is_shown_by_no_command_until_it_is_over(saves, cli):
    visit = dealt([NORTH, GUEST, "easy"], saves=saves)
    play_round(visit)
    for command in (("export", 1), ("review", 1, "--json"), ("play", "--plain", "--continue")):
        result = cli(*command)
        assert result.returncode and not result.stdout, command
    assert "when it is over" in cli("export", 1).stderr
    visit.resign(1)
    assert cli("export", 1).returncode  # The other two play on.
    visit.resign(0)
    assert json.loads(cli("export", 1).stdout) == saves.match(1).game.record()


def test_an_unfinished_match_of_your_own_can_be_exported(saves, cli_json):
    dealt([NORTH, SOUTH], saves=saves)
    assert cli_json("export", 1) == saves.match(1).game.record()


@with_permissions
def test_new_files_are_the_owners_alone(tmp_path):
    saves = Saves(tmp_path / "data/gops.db")
    with saves.kept_open():
        dealt([NORTH, "easy"], saves=saves)
        saves.back_up(tmp_path / "data/copy.db")
        assert [mode(path) for path in (tmp_path / "data").iterdir()] == [0o600] * 4
    assert mode(tmp_path / "data") == 0o700


@with_permissions
@pytest.mark.parametrize(
    ("others", "before", "after"),
    [([], 0o755, 0o700), (["notes"], 0o755, 0o755), ([], 0o1777, 0o1777)],
)
def test_existing_files_become_private(saves, cli, gops_home, others, before, after):
    with saves.kept_open():
        dealt([NORTH, "easy"], saves=saves)
        files = list(gops_home.iterdir())
        for file in files:
            file.chmod(0o644)
        for name in others:
            (gops_home / name).touch()
        gops_home.chmod(before)
        cli("stats")
        assert [mode(file) for file in files] == [0o600] * 3
    assert mode(gops_home) == after


def test_a_save_waits_for_the_disk_itself_on_macos(saves):
    with saves._store.database.writing() as connection:
        assert connection.execute("PRAGMA fullfsync").fetchone()[0] == 1
