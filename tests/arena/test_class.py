"""A folder of many people's bots: who is entered, who is left out, and what a check says."""

import pytest

import gops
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
