import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import gops
from gops.arena import match
from sample_bots import Faulty, Highest

SETTINGS = {"rules": gops.Rules(cards=4), "seed": 9, "jobs": 1}
POSITION = r"in game 3 of seed 9, round 3: seat 0, prize \d, pot \d+, hands 1 2 / \d \d, later"


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("raise", rf"raised ZeroDivisionError: .* at sample_bots.py:\d+ {POSITION}"),
        ("illegal", rf"made an illegal bid \(seat 0 bid 99, but holds 1 2\) {POSITION}"),
        ("exit", rf"raised SystemExit: 3 .* {POSITION}"),
        ("die", rf"ended its process \(exit code 7\) {POSITION}"),
        ("hang", rf"gave no answer within 0.5 s {POSITION}"),
        ("finish", r"raised KeyError: 'forgot' .* in game 3 of seed 9, in finish\(\)"),
    ],
)
def test_a_fault_stops_the_run_and_names_the_bot_seed_and_position(spec, fault, message):
    timeout = 0.5 if fault == "hang" else 60
    with pytest.raises(gops.BotError, match=f"Faulty:fault={fault} {message}"):
        match(spec(f"Faulty:fault={fault}"), "easy", move_timeout=timeout, **SETTINGS)


@pytest.mark.parametrize("fault", ["raise", "die", "hang"])
def test_a_forfeit_is_a_loss_for_the_bot_at_fault(fault, tmp_path):
    records = tmp_path / "games"
    timeout = 0.5 if fault == "hang" else 60
    result = match(
        *(Highest, Faulty(fault)),
        **SETTINGS | {"games": 7, "forfeit": True, "move_timeout": timeout, "records": records},
    )
    assert (result.wins, result.draws, result.losses, result.forfeits) == (2, 5, 0, (0, 2))
    assert result.margin == pytest.approx(2 * 10 / 7)
    forfeits = [json.loads(line)["forfeit"] for line in records.read_text().splitlines()]
    assert [forfeit and forfeit["seat"] for forfeit in forfeits] == [
        *(None, None, 1, None, None, 0, None)
    ]
    assert tuple(forfeit["reason"] for forfeit in forfeits if forfeit) == result.faults


def test_without_a_sandbox_the_error_keeps_its_cause():
    with pytest.raises(gops.BotError) as caught:
        match(Faulty("raise"), "easy", isolate=False, **SETTINGS)
    assert isinstance(caught.value.__cause__, ZeroDivisionError)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("class Bot(:", "SyntaxError"),
        ("import os; os._exit(5)", r"it ended its process \(exit code 5\)"),
        ("input()", "EOFError"),
        ("import time; time.sleep(1000)", "no answer within 0.5 s"),
    ],
)
def test_a_bot_that_cannot_load_is_an_error_before_any_game(source, cause, tmp_path, monkeypatch):
    monkeypatch.setattr(
        "gops.runners.processes.child.LOAD_SECONDS", 0.5 if "sleep" in source else 60
    )
    (tmp_path / "bot.py").write_text(source)
    (tmp_path / "games").write_text("earlier games")
    settings = {"forfeit": True, "move_timeout": 0.01, "records": tmp_path / "games"}
    with pytest.raises(gops.UnknownBotError, match=cause):
        match("easy", f"{tmp_path}/bot.py:Bot", **settings)
    assert (tmp_path / "games").read_text() == "earlier games"


def test_a_built_in_bot_that_refuses_the_rules_forfeits_nothing():
    with pytest.raises(gops.GopsError, match="needs a table"):
        match(Highest, "perfect", forfeit=True)


def test_a_broken_executor_is_one_clear_error():
    with (
        ThreadPoolExecutor(1, initializer=lambda: 1 // 0) as executor,
        pytest.raises(gops.GopsError, match="the executor dropped the games"),
    ):
        match("easy", "random", executor=executor)


def test_a_bot_that_cannot_be_pickled_is_told_what_to_do():
    bot = Highest()
    bot.cards = (card for card in range(3))
    with pytest.raises(gops.UnknownBotError, match="pass its class"):
        match(bot, "easy")
