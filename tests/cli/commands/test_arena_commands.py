import csv
import json
import shutil
import signal
import subprocess
import sys
import time

import pytest

from gops.arena import match
from sample_bots import source


def test_match_prints_the_librarys_figures(run_gops):
    result = match("normal", "easy", games=200, seed=4)
    text = run_gops("match", "normal", "easy", "--games", 200, "--seed", 4).stdout
    assert f"{result.wins} won, {result.draws} drawn, {result.losses} lost" in text
    assert f"{result.score:.1%}  {result.interval[0]:.1%} to {result.interval[1]:.1%}" in text


def test_a_bot_that_prints_does_not_spoil_json(run_gops, spec, tmp_path):
    shutil.copy(spec("").removesuffix(":"), tmp_path / "mine.py")
    played = run_gops("match", "mine:Chatty", "easy", "--games", 4, "--json", cwd=tmp_path)
    document = json.loads(played.stdout)
    assert {"games", "wins", "losses", "draws", "score", "interval"} <= set(document)
    assert "[mine:Chatty] thinking\n[mine:Chatty] from C" in played.stderr
    searched = run_gops("exploit", spec("Chatty"), "--cards", 3, "--objective", "points", "--json")
    assert json.loads(searched.stdout)["value"] == pytest.approx(14 / 9)


def test_exploit_lists_weak_positions(run_gops):
    text = run_gops("exploit", "mirror", "--worst", 1).stdout
    assert "(5 cards, ties carry)\ngets +1.000000" in text
    assert text.count("it bids") == 1


def test_names_stay_text_in_every_report(run_gops, spec, tmp_path):
    name = "=[red]$x^$\t,.py" if sys.platform != "win32" else "=[red]$x^$,.py"
    shutil.copy(spec("").removesuffix(":"), tmp_path / name)
    bot = f"{name}:Highest"
    outputs = ("--csv", "table.csv", "--plot", "plot.svg")
    text = run_gops("tournament", bot, "easy", "--games", 20, *outputs, cwd=tmp_path).stdout
    bot = bot.replace("\t", "\\t")
    assert bot in text
    with (tmp_path / "table.csv").open(newline="") as file:
        rows = {row["bot"]: row for row in csv.DictReader(file)}
    assert float(rows[f"'{bot}"]["vs easy"]) + float(rows["easy"][f"vs {bot}"]) == pytest.approx(1)
    assert "=[red]$x^$" in (tmp_path / "plot.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        ("match easy hardest", 2, "no bot is called 'hardest'"),
        ("match easy {bots}Faulty:fault=die --seed 3", 1, "in game 3 of seed 3"),
        ("tournament easy random --csv nowhere/table.csv", 2, "no folder nowhere"),
        ("tournament easy random --plot plot.txt", 2, ".png"),
        ("tournament easy random --csv same --records same", 2, "a file of its own"),
        ("tournament easy random --report {file}", 2, "would be overwritten"),
        ("exploit easy --cards 13", 1, "at most 7 cards"),
    ],
)
def test_a_failure_is_one_line(run_gops, spec, tmp_path, arguments, code, cause):
    names = {"bots": spec(""), "file": shutil.copy(spec("").removesuffix(":"), tmp_path)}
    failed = run_gops(*(word.format(**names) for word in arguments.split()), cwd=tmp_path)
    assert (failed.returncode, failed.stdout, failed.stderr.count("\n")) == (code, "", 1)
    assert cause in failed.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_ctrl_c_reports_what_was_played_even_while_a_bot_hangs(spec, tmp_path):
    # The first visit is played, and then the bot hangs for far longer than this test waits.
    (tmp_path / "bot.py").write_text(
        "import pathlib, time\n"
        "class Bot:\n"
        "    def bid(self, view, rng):\n"
        "        while pathlib.Path('games').stat().st_size: time.sleep(1)\n"
        "        return view.hand[0]\n"
    )
    arguments = "match bot.py:Bot easy --json --records games --move-timeout 1000 --games 99999"
    with subprocess.Popen(
        [sys.executable, "-m", "gops_cli", *arguments.split(), "--checkpoint", "run"],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as command:
        run = tmp_path / "run"
        while command.poll() is None and not (run.exists() and (tmp_path / "games").stat().st_size):
            time.sleep(0.02)
        time.sleep(0.2)
        command.send_signal(signal.SIGINT)
        output, errors = command.communicate(timeout=60)  # Ends only when the child has gone too.
    document = json.loads(output)
    assert (command.returncode, errors, document["interrupted"]) == (
        130,
        b"gops: interrupted\n",
        True,
    )
    assert document["games"] == len((tmp_path / "games").read_text().splitlines())


def test_check_lists_every_bot_and_fails_if_one_does(cli):
    checked = cli("check", "easy", "nobody", "--json")
    first, second = json.loads(checked.stdout)
    assert first == {"bot": "easy", "ok": True, "reason": None}
    assert (second["ok"], checked.returncode) == (False, 1)
    assert "FAILED\n  no bot is called 'nobody'" in cli("check", "nobody").stdout
    assert cli("check", "easy").returncode == 0


def test_forfeits_and_exclusions_are_shown_and_no_escape_gets_through(cli, cli_json, write):
    bot = write("bot.py", source("fail()", "def fail(): raise Exception('\\x1b]0;x\\x07')"))
    bots = (f"A\x1b={bot}", "easy", "B\x1b=no\x1b.py", "--games", 2)
    text = cli("tournament", *bots, "--forfeit").stdout
    assert "A\\x1b  error       2" in text
    assert "raised Exception: \\x1b]0;x\\x07 at bot.py:2" in text
    assert "Left out:\n  B\\x1b: there is no file no\\x1b.py" in text
    assert "\x1b" not in text + cli("match", *bots[:2]).stderr
    (excluded,) = cli_json("tournament", "easy", "easy", "B=no.py", "--forfeit", "--json")[
        "excluded"
    ]
    assert excluded == {"bot": "B", "reason": "there is no file no.py"}


@pytest.mark.parametrize(("name", "start"), [("José", b"\xef\xbb\xbfbot,"), ("Jose", b"bot,")])
def test_the_csv_tells_excel_when_it_is_utf_8(cli, tmp_path, name, start):
    cli("tournament", f"{name}=easy", "random", "--games", 2, "--csv", tmp_path / "table.csv")
    data = (tmp_path / "table.csv").read_bytes()
    assert data.startswith(start)
    assert name.encode() in data
