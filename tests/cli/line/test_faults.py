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

from gops_cli import database
from gops_cli.saves import Saves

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
        # A test run that a script put in the background has SIGINT ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    child.sendline("5")
    child.expect("Round 2.*Your bid:")
    assert ("\x1b[" in child.before) == (not no_colour)
    child.send(key)
    assert "Traceback" not in child.read()
    assert child.wait() == code
    assert len(Saves().unfinished().game.rounds) == 1


@posix_only
def test_sigkill_loses_no_revealed_round(cli, cli_json):
    cli(*EASY, stdin=ALL_BIDS)
    cli(*EASY)
    chance = random.Random(1)
    while match := Saves().unfinished():
        played = len(match.game.rounds)
        with launch("play", "--continue") as process:
            process.stdin.write("".join(f"{card}\n" for card in range(played + 1, 14)[:3]))
            process.stdin.flush()
            next(line for line in process.stdout if line.startswith("You bid"))
            time.sleep(chance.uniform(0, 0.004))
            process.send_signal(signal.SIGKILL)
            revealed = played + 1 + process.stdout.read().count("You bid")
        assert revealed <= len(Saves().match(2).game.rounds) <= revealed + 1
    assert cli_json("export", 1) == cli_json("export", 2)
    (tally,) = cli_json("stats", "--json")
    assert tally["wins"] + tally["losses"] + tally["draws"] == 2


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
    assert any("Another gops play" in output for output, _ in outputs)
    (match,) = Saves().history()
    assert match.game.over


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_text("my notes"), "damaged"),
        (lambda path: path.write_text("x"), "damaged"),
        (lambda path: os.truncate(path, 6000), "damaged"),
        (lambda path: overwrite(path, 4096, b"\xff" * 64), "damaged"),
        (lambda path: execute(path, "DROP TABLE matches"), "damaged"),
        (lambda path: execute(path, "PRAGMA application_id = 5"), "not a gops database"),
        (lambda path: execute(path, "UPDATE matches SET record = '{}'"), "damaged (match 1"),
        (lambda path: execute(path, "UPDATE matches SET bot_bids = '[14]'"), "damaged (match 1"),
        (lambda path: execute(path, "UPDATE matches SET memory = '[{}]'"), "damaged (match 1"),
        (lambda path: execute(path, "UPDATE matches SET hand_order = '[]'"), "damaged (match 1"),
        (lambda path: execute(path, "PRAGMA user_version = 2"), "newer gops"),
    ],
)
def test_a_damaged_or_newer_database_is_reported_and_left_intact(cli, saved, spoil, cause):
    spoil(saved)
    before = saved.read_bytes()
    for command in ((*EASY, "--new"), ("history",), ("export", 1)):
        assert_refused(cli(*command, stdin="2\n"), cause)
    assert saved.read_bytes() == before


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
    assert len(Saves().unfinished().game.rounds) == 1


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
    assert [tally["difficulty"] for tally in cli_json("stats", "--json")] == ["easy"]
    assert Saves().setting("sound", default=True) is False
    assert "Round 3 of 13" in cli("play", "--continue", stdin="5\n").stdout
