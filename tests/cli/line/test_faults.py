"""Signals, rival processes, and bad disks and databases."""

import os
import random
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from gops.play import database
from gops_cli.commands.options import open_saves

EASY = ("play", "--difficulty", "easy", "--seed", "7")
ALL_BIDS = "".join(f"{card}\n" for card in range(1, 14))
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")


def launch(*arguments):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([sys.executable, "-m", "gops_cli", *arguments], text=True, **pipes)


def execute(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(statement)


def overwrite(path, offset, data):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(data)


@pytest.fixture
def saved(cli, gops_home):
    """The database, holding a match with one round played."""
    cli(*EASY, stdin="1\n")
    return gops_home / "gops.db"


def assert_refused(result, cause):
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert cause in result.stderr
    assert "You bid" not in result.stdout


@posix_only
@pytest.mark.parametrize(("key", "code"), [("\x03", 130), ("\x04", 0)])
@pytest.mark.parametrize("no_colour", ["", "1"])
def test_ctrl_c_and_end_of_input_save_and_leave(key, code, no_colour):
    import pexpect

    environment = os.environ | {"TERM": "xterm", "NO_COLOR": no_colour}
    arguments = ["-m", "gops_cli", *EASY, "--plain"]
    child = pexpect.spawn(
        sys.executable,
        arguments,
        env=environment,
        encoding="utf-8",
        timeout=60,
    )
    child.sendline("5")
    child.expect("Round 2.*Your bid:")
    assert ("\x1b[" in child.before) == (not no_colour)
    child.send(key)
    assert "Traceback" not in child.read()
    assert child.wait() == code
    assert len(open_saves().unfinished()[0].game.rounds) == 1


@posix_only
def test_sigkill_loses_no_revealed_round(cli, cli_json):
    cli(*EASY, stdin=ALL_BIDS)
    cli(*EASY)
    chance = random.Random(1)
    while unfinished := open_saves().unfinished():
        played = len(unfinished[0].game.rounds)
        with launch("play", "--continue") as process:
            process.stdin.write("".join(f"{card}\n" for card in range(played + 1, 14)[:3]))
            process.stdin.flush()
            next(line for line in process.stdout if line.startswith("You bid"))
            time.sleep(chance.uniform(0, 0.004))
            process.send_signal(signal.SIGKILL)
            revealed = played + 1 + process.stdout.read().count("You bid")
        assert revealed <= len(open_saves().match(2).game.rounds) <= revealed + 1
    assert cli_json("export", 1) == cli_json("export", 2)
    (entry,) = cli_json("stats", "--json")
    assert entry["wins"] + entry["losses"] + entry["draws"] == 2


def test_two_plays_at_once_corrupt_nothing(saved):
    rivals = [launch("play", "--continue") for _ in range(2)]
    for process in rivals:
        next(line for line in process.stdout if "You hold" in line)
    for process in rivals:
        process.stdin.write(ALL_BIDS * 2)
        process.stdin.flush()
    outputs = [process.communicate(timeout=60) for process in rivals]
    assert [errors for _, errors in outputs] == ["", ""]
    assert sum(output.count("You bid") for output, _ in outputs) == 12
    assert any("Another gops has changed" in output for output, _ in outputs)
    assert [match.rounds for match in open_saves().history()] == [13]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_text("my notes"), "damaged"),
        (lambda path: os.truncate(path, 6000), "damaged"),
        (lambda path: overwrite(path, 4096, b"\xff" * 64), "damaged"),
        (lambda path: execute(path, "DROP TABLE matches"), "damaged"),
        (lambda path: execute(path, "PRAGMA application_id = 5"), "not a gops database"),
        (lambda path: execute(path, "PRAGMA user_version = 999"), "newer gops"),
    ],
)
def test_a_damaged_or_newer_database_is_reported_and_left_intact(cli, saved, spoil, cause):
    spoil(saved)
    before = saved.read_bytes()
    for command in ((*EASY, "--new"), ("history",), ("export", 1)):
        assert_refused(cli(*command, stdin="2\n"), cause)
    assert saved.read_bytes() == before


def test_a_database_of_one_byte_is_a_new_one(cli, gops_home):
    gops_home.mkdir()
    (gops_home / "gops.db").write_text("S")
    assert "Round 2" in cli(*EASY, stdin="1\n").stdout


@pytest.mark.parametrize(
    "damage", ['record = replace(record, \'"checksum":"\', \'"checksum":"0\')', "seats = 7"]
)
def test_a_damaged_match_is_marked_and_the_rest_work(cli, cli_json, gops_home, damage):
    cli(*EASY, "--cards", 2, stdin="1\n2\ny\n1\n2\ny\n1\n")
    execute(gops_home / "gops.db", f"UPDATE matches SET {damage} WHERE id = 1")
    assert cli("history").stdout.splitlines()[1].split()[:4] == ["1", "-", "-", "damaged"]
    first, second, third = cli_json("history", "--json")
    assert (first["status"], second["rounds"], third["status"]) == ("damaged", 2, "unfinished")
    assert first.keys() == second.keys()
    for command in ("review", "export"):
        assert_refused(cli(command, 1), "match 1 is damaged")
    assert cli_json("review", "--json")["id"] == 2
    for command in (("stats",), ("stats", "--json"), ("export", 2)):
        assert cli(*command).returncode == 0
    assert "win rate" in cli("play", "--continue", stdin="2\n").stdout


def test_a_read_only_database_can_be_read_but_not_played(cli, saved):
    # Permissions do not bind root. SQLite will not write to a file with a later write version.
    overwrite(saved, 18, b"\x03")
    assert_refused(cli("play", "--continue", stdin="2\n"), "read-only")
    assert "unfinished" in cli("history").stdout


def test_a_home_that_is_a_file_is_reported(cli, gops_home):
    gops_home.write_text("")
    assert_refused(cli(*EASY), "its folder is a file")


@posix_only
def test_a_full_disk_is_reported_before_the_round_is_shown(run_gops, saved):
    import resource

    def leave_no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1024, 1024))

    result = run_gops("play", "--continue", stdin="2\n", preexec_fn=leave_no_room)
    assert_refused(result, "the disk is full")
    assert len(open_saves().unfinished()[0].game.rounds) == 1


def test_a_locked_database_is_reported(cli, saved, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.01)
    with closing(sqlite3.connect(saved, isolation_level=None)) as rival:
        rival.execute("BEGIN IMMEDIATE")
        assert_refused(cli("play", "--continue", stdin="2\n"), "locked")


def test_a_version_1_database_still_opens(cli, cli_json, gops_home):
    gops_home.mkdir()
    with closing(sqlite3.connect(gops_home / "gops.db")) as connection:
        connection.executescript((Path(__file__).parents[2] / "data/saves-v1.sql").read_text())
    statuses = [match["status"] for match in cli_json("history", "--json")]
    assert statuses[1:] == ["abandoned", "unfinished"]
    assert [entry["difficulty"] for entry in cli_json("stats", "--json")] == ["easy"]
    assert open_saves().setting("sound", default=True) is False
    assert "Round 3 of 13" in cli("play", "--continue", stdin="5\n").stdout
