"""How long a history of 100,000 matches takes to list, beside the statistics of the same file."""

import sqlite3
import sys
from contextlib import closing
from datetime import UTC, datetime, timedelta

from baselines import measured

import gops
from gops.play import Person, Saves, Visit
from gops.play.rows import checksum_of
from gops.play.schema import insert_row

MATCHES, PLAYED = 100_000, 60


def fill(path):
    """A few real matches, over and over, each at a time of its own."""
    visit, rng = Visit(seed=1, saves=Saves(path)), gops.Rng(1)
    for number in range(PLAYED):
        visit.deal([Person(), ("easy", "normal", "hard")[number % 3]])
        while hand := visit.seen_by(0)["hand"]:
            visit.bid(0, rng.choice(hand))
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.row_factory = sqlite3.Row
        played = [dict(row) for row in connection.execute("SELECT * FROM matches")]
        for number in range(PLAYED, MATCHES):
            started = datetime(2020, 1, 1, tzinfo=UTC) + timedelta(minutes=7 * number)
            row = played[number % PLAYED] | {"id": None, "started": started.isoformat()}
            match_id = insert_row(connection, "matches", row | {"checksum": checksum_of(row)})
            connection.execute("INSERT INTO accounts VALUES ('', ?)", (match_id,))


def seconds_and_megabytes(home, *arguments):
    command = (sys.executable, "-m", "gops_cli", *arguments)
    return min(measured(*command, GOPS_HOME=str(home))[1:] for _ in range(3))


def test_a_long_history(figures, tmp_path):
    fill(tmp_path / "gops.db")
    listed = Saves(tmp_path / "gops.db").history()
    assert sum(match.status != "damaged" for match in listed) == MATCHES
    baseline, _ = seconds_and_megabytes(tmp_path, "stats")
    figures.note(f"gops stats with {MATCHES:,} matches, processor seconds", baseline)
    for flags in ((), ("--json",), ("--last", "20")):
        seconds, megabytes = seconds_and_megabytes(tmp_path, "history", *flags)
        figures.at_most(f"gops history {' '.join(flags)}, over gops stats", seconds / baseline, 10)
        figures.note("  peak MB", megabytes)
