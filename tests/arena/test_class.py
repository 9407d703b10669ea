"""A folder of many people's bots: who is entered, who is left out, and what a check says."""

import re
import sys
from pathlib import Path

import pytest

import gops
import sample_program
from gops.arena import check, tournament
from sample_bots import Faulty, Highest, source
from sample_program import command

SMALL = {"rules": gops.Rules(cards=4), "seed": 1}


@pytest.fixture
def folder(write, tmp_path):
    write("class/José.PY", source("view.hand[_shared.PLACE]", "import _shared"))
    write("class/_shared.py", "PLACE = 0")
    write("class/ben/command.txt", command().removeprefix("cmd:"))
    write("class/cy/bot.py", source("view.hand[9]"))
    write("class/cy/helper.py", "")
    write("class/dee.py", "class Bot(:")
    write("class/eve.c", "int main(void) {}")
    write("class/fay.py", source(above="import gops; gops.Rules(cards=99)"))
    write("class/README.md", "Hand in your bots here.")
    write("class/.hidden.py", "")
    return tmp_path / "class"


def test_with_forfeit_those_that_cannot_load_are_left_out(folder):
    result = tournament([folder, "base=EASY"], games=4, forfeit=True, **SMALL)
    assert {standing.bot for standing in result.standings} == {"José", "ben", "cy", "base"}
    assert [left.bot for left in result.excluded] == ["dee", "eve", "fay"]
    assert [(c.bot, c.reason, c.games) for c in result.forfeit_counts] == [("cy", "error", 12)]


def test_a_check_says_what_is_wrong_and_where(folder):
    reasons = {checked.bot: checked.reason for checked in check(folder, **SMALL)}
    assert (reasons.pop("José"), reasons.pop("ben")) == (None, None)
    expected = {
        "cy": "IndexError: tuple index out of range at bot.py:5 in game 1 of seed 1, round 1",
        "dee": "SyntaxError: invalid syntax (dee.py, line 1)",
        "eve": "compile it",
        "fay": "cannot load fay: RulesError: cards must be a whole number from 1 to 13, not 99 "
        "at fay.py:2",
    }
    assert reasons.keys() == expected.keys()
    assert all(expected[bot] in reason for bot, reason in reasons.items()), reasons


def test_without_forfeit_every_bot_that_cannot_load_is_listed():
    with pytest.raises(gops.UnknownBotError, match=r"2 bots cannot play: .*a.py; .*b.py"):
        tournament(["a.py", "easy", "b.py", "normal"])


@pytest.mark.parametrize("players", [2, 3])
def test_a_check_finds_a_fault_late_in_a_visit(players):
    rules = gops.Rules(cards=4, players=players)
    late, builtin = check([Faulty("raise", game=9), "random"], rules=rules)
    assert (late.ok, builtin.ok, builtin.bot) == (False, True, "random")
    assert "in game 9" in late.reason


def test_a_check_reports_a_built_in_bot_that_refuses_the_rules():
    assert "needs a table" in check(["perfect"])[0].reason


def test_a_bot_that_keeps_timing_out_is_retired_alike_for_any_jobs():
    bots = {"slow": command("silence"), "a": "easy", "b": "random"}
    one, two = (
        tournament(bots, games=200, forfeit=True, move_timeout=0.2, jobs=jobs, **SMALL)
        for jobs in (1, 2)
    )
    assert [(c.reason, c.games) for c in one.forfeit_counts] == [("timeout", 3), ("retired", 397)]
    assert one == two


def test_a_name_that_is_taken_gets_a_number():
    result = tournament(["A=easy", "A=random", Highest], games=2, isolate=False, **SMALL)
    assert {standing.bot for standing in result.standings} == {"A", "A #2", "Highest"}


def test_an_empty_folder_is_refused(tmp_path):
    with pytest.raises(gops.UnknownBotError, match="holds no bots"):
        tournament(tmp_path)


PROGRAM = Path(sample_program.__file__).read_text()
SHELL = """#!/bin/sh
while read word prize pot card rest; do
    case $word in
        gops) echo ready ;;
        bid) echo $card ;;
    esac
done
"""
WEIGHTS = "int(open('weights').read()) if os.path.exists('weights') else 0"


@pytest.mark.skipif(sys.platform == "win32", reason="needs a shell")
def test_what_is_plainly_runnable_plays_however_it_was_saved(write, tmp_path):
    run = command().removeprefix("cmd:")
    files = {
        "no_run_bit": f"#!{sys.executable}\n{PROGRAM}",
        "elsewhere.sh": SHELL.replace("/bin/sh", "/opt/nowhere/sh"),
        "crlf_script": f"#!{sys.executable}\n{PROGRAM}".replace("\n", "\r\n"),
        "crlf_shell.sh": "\ufeff" + SHELL.replace("/sh", "/env sh").replace("\n", "\r\n"),
        "notepad.py.txt": source(),
        "tools/tools.py": source(),
        "tools/train.sh": "#!/bin/sh",
        "tools/setup.py": "",
        "windowed.pyw": source(),
        "nested/nested/bot.py": source(),
        "nested/__MACOSX/nested/bot.py": "",
        "commented/command.txt": f"# It's my bot.\r\n\r\n{run}  # Don't change it\r\n\r\n",
        "by_command/command.txt": "./run.sh",
        "by_command/run.sh": SHELL.replace("\n", "\r\n"),
    }
    for name, text in files.items():
        Path(write(f"class/{name}", "")).write_bytes(text.encode())
    Path(write("class/notepad.py.txt", "")).write_text(source(), "utf-16")
    result = tournament(tmp_path / "class", gauntlet=True, games=2, **SMALL)
    assert {s.bot for s in result.standings} == {re.split("[./]", name)[0] for name in files}
    assert all(standing.draws == standing.games for standing in result.standings)


def test_everything_else_is_excluded_with_its_cause_or_noted(write, tmp_path):
    causes = {
        "ana.zip": "archive",
        "ben.tar.gz": "archive",
        "cy.jar": "cy",
        "dee/main.c": "compile it",
        "eve/command.txt": "must hold one command",
        "fay/notes.txt": "it has nothing",
        "gus/one.py": "it has one.py, two.py",
    }
    skipped = ["README.md", "_shared.py", "hal.zip", "weights.json"]
    for name in [*causes, *skipped, "gus/two.py"]:
        write(f"class/{name}", "javac Bot.java\njava Bot")
    write("class/hal/bot.py", source())
    result = tournament([tmp_path / "class", "easy"], games=2, forfeit=True, **SMALL)
    assert {standing.bot for standing in result.standings} == {"hal", "easy"}
    for left, (name, cause) in zip(result.excluded, causes.items(), strict=True):
        assert name.startswith(left.bot) and cause in left.reason, left
    assert [Path(note.split(": ")[0]).name for note in result.notes] == skipped
    assert gops.arena.skipped([tmp_path / "class"]) == result.notes


@pytest.mark.skipif(sys.platform == "win32", reason="has no run bit")
def test_a_compiled_program_without_its_run_bit_is_excluded(tmp_path):
    (tmp_path / "ana").write_bytes(Path(sys.executable).read_bytes()[:100])
    assert "chmod +x" in check(tmp_path)[0].reason


@pytest.mark.parametrize("isolate", [True, False])
def test_a_bot_that_is_entered_by_a_folder_runs_there(isolate, write, tmp_path):
    write("class/ana/bot.py", source("view.hand[PLACE]", f"PLACE = {WEIGHTS}"))
    write("class/ben/ben/bot.py", source(f"view.hand[{WEIGHTS}]"))
    write(
        "class/cy.py", f"import os\nclass Bot: bid = staticmethod(lambda v, r: v.hand[{WEIGHTS}])"
    )
    for folder in ("", "ana", "ben/ben"):
        write(f"class/{folder}/weights", "-1")
    here = Path.cwd()
    result = tournament([tmp_path / "class", Highest], games=4, isolate=isolate, **SMALL)
    assert all(standing.draws == standing.games for standing in result.standings)
    assert gops.create_bot(str(tmp_path / "class/ben")).bid(gops.Game().view(0), None) == 13
    assert Path.cwd() == here


def test_a_large_class_starts_each_bot_once(tmp_path):
    bots = {str(number): command("", tmp_path / "heard") for number in range(40)}
    tournament(bots, games=1, rules=gops.Rules(cards=1), jobs=1)
    assert (tmp_path / "heard").read_text().count("gops 1") == 40


def test_a_class_that_outgrows_the_memory_still_plays(tmp_path, monkeypatch):
    free = iter([100])
    monkeypatch.setattr("gops.arena.running.pool.free_memory", lambda: next(free, 1))
    bots = {str(number): command("", tmp_path / "heard") for number in range(11)}
    assert tournament(bots, games=1, rules=gops.Rules(cards=1), jobs=1).games == 55
    assert (tmp_path / "heard").read_text().count("gops 1") > 11
