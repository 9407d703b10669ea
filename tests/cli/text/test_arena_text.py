"""Whatever a bot is called or says stays text, in the terminal, the CSV and the report."""

import csv
from dataclasses import replace

import pytest

import gops
from gops.arena import tournament
from gops_cli.text.arena import echo_tournament, echo_troubles, write_csv
from gops_cli.text.report import write_report

OBEYED = "\x1b[2J\x07\r\x9b\u202e\udcff"
SPELLED = r"\x1b[2J\x07\r\x9b\u202e\udcff"


class Rude:
    def bid(self, view, rng):
        raise ValueError("\x1b[2J")


@pytest.fixture(scope="module")
def result():
    bots = {f"a{OBEYED}": "easy", "=1+1": "normal", "李": "mirror", "rude": Rude()}
    found = tournament(
        bots | {f"lost{OBEYED}": "no\x1b.py"},
        games=4,
        rules=gops.Rules(cards=3),
        seed=1,
        forfeit=True,
        isolate=False,
    )
    return replace(found, notes=(f"note{OBEYED}",))


def is_plain(text):
    return all(line.isprintable() for line in text.split("\n"))


def test_in_the_csv(result, tmp_path):
    write_csv(result, tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        headings, *rows = csv.reader(file)
    assert {row[0] for row in rows} == {f"a{SPELLED}", "'=1+1", "李", "rude"}
    assert f"vs a{SPELLED}" in headings


def test_in_the_terminal(result, capsys):
    echo_tournament(result, interrupted=False)
    echo_troubles(result)
    text = capsys.readouterr().out
    assert is_plain(text)
    assert all(f"{word}{SPELLED}" in text for word in ("a", "lost", "note"))


def test_in_the_report(result, tmp_path):
    write_report(result, False, tmp_path / "out.html")
    text = (tmp_path / "out.html").read_bytes().decode().replace("\r\n", "\n")
    assert is_plain(text)
    assert all(f"{word}{SPELLED}" in text for word in ("a", "lost", "note"))
