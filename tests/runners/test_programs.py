"""Bots in any language, by the line protocol."""

import shlex
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gops
from extras import missing
from gops.arena import match, read_game, tournament
from gops.runners.processes.pipes import ThreadedPipes
from sample_program import command

EXAMPLES = Path(__file__).parents[2] / "examples"
SMALL = {"rules": gops.Rules(cards=3), "seed": 1, "jobs": 1}


def find_program(name):
    return shutil.which(name) or missing(f"{name} is not installed")


@pytest.mark.parametrize("language", ["JavaScript", "C"])
def test_the_examples_play_as_the_one_in_python(language, tmp_path):
    if language == "C":
        words = [str(tmp_path / "one_up.exe")]
        flags = ("-Wall", "-Wextra", "-Werror", "-o", *words, EXAMPLES / "one_up.c")
        subprocess.run([find_program("cc"), *flags], check=True)
    else:
        words = [find_program("node"), str(EXAMPLES / "one_up.js")]
    python = match(f"A={EXAMPLES / 'one_up.py'}", "easy", games=60, seed=1, isolate=False)
    assert match(f"A=cmd:{shlex.join(words)}", "easy", games=60, seed=1, jobs=2) == python


@pytest.mark.parametrize(
    ("rules", "opening"),
    [
        (gops.Rules(cards=3), "game 3 2 carry 0 {} shuffled open"),
        (
            gops.Rules(players=3, ties="discard", first_to_target=True),
            "game 13 3 discard 31 {} shuffled open",
        ),
        (
            gops.Rules.preset("hidden", players=6, ties="cancel"),
            "game 13 6 cancel 0 {} descending hidden",
        ),
    ],
)
def test_it_hears_its_own_game_and_nothing_else(rules, opening, tmp_path):
    field = [f"it={command('', tmp_path / 'heard')}", *["random"] * (rules.players - 1)]
    tournament(field, games=6, visit=3, rules=rules, seed=1, jobs=1, records=tmp_path / "games")
    expected = ["gops 1"]
    for number in range(1, 7):
        recorded = read_game(tmp_path / "games", number)
        seat, hand = recorded.bots.index("it"), list(range(1, rules.cards + 1))
        expected += ["visit"] * (number % 3 == 1) + [opening.format(seat)]
        for played in recorded.game.rounds:
            expected.append(words("bid", played.prize, played.stake - played.prize, *hand))
            bids = [bid if rules.open_bids or s == seat else 0 for s, bid in enumerate(played.bids)]
            expected.append(words("round", -1 if played.winner is None else played.winner, *bids))
            hand.remove(played.bids[seat])
        if not rules.open_bids:
            expected.append(
                words("shown", *(b for done in recorded.game.rounds for b in done.bids))
            )
        expected.append(words("end", *recorded.game.scores))
    heard = (tmp_path / "heard").read_text().splitlines()
    seeds = {int(line[6:]) for line in heard if line.startswith("visit ")}
    assert len(seeds) == 2 and all(0 <= seed < 2**31 for seed in seeds)
    assert ["visit" if line.startswith("visit ") else line for line in heard] == expected


def words(*items):
    return " ".join(map(str, items))


@pytest.mark.parametrize(
    ("fault", "reason", "text"),
    [
        ("silence", "timeout", "gave no answer within 0.3 s"),
        ("junk", "junk", r"answered '\x1b]0;x\x07 maybe' in place of a card's number"),
        ("endless", "junk", "wrote a line of over 1,000 bytes"),
        ("flood", "flood", "printed over 1 MB in one turn"),
        ("exit", "exit", "ended its process (exit code 3)"),
        ("close", "exit", "closed its output"),
        ("illegal", "illegal bid", "bid 99, but holds 1 2 3"),
        ("twice", "illegal bid", "bid 1, but holds 2 3"),
    ],
)
def test_each_fault_is_named(fault, reason, text):
    timeout = 0.3 if fault == "silence" else 60
    bots = f"it={command(fault)}", "easy"
    result = match(*bots, games=2, forfeit=True, move_timeout=timeout, **SMALL)
    (count,) = result.forfeit_counts
    assert (count.bot, count.reason, count.games, result.losses) == ("it", reason, 2, 2)
    assert text in count.first
    assert "in game 1 of seed 1" in count.first


def test_a_fault_is_not_laid_at_the_other_program():
    bots = f"sound={command('windows')}", f"faulty={command('exit')}"
    assert match(*bots, games=4, forfeit=True, **SMALL).forfeits == (0, 4)


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        (command("mute"), "before it said `ready`: is its output flushed"),
        ("cmd:no-such-program-here", "cannot run no-such-program-here"),
        ("cmd:", "the command is empty"),
        ("cmd:node 'bot.js", "No closing quotation"),
    ],
)
def test_a_program_that_cannot_start(bot, cause, monkeypatch):
    monkeypatch.setattr("gops.runners.programs.LOAD_SECONDS", 0.3)
    with pytest.raises(gops.UnknownBotError, match=cause):
        match(bot, "easy", move_timeout=0.3, **SMALL)


def test_no_shell_reads_the_command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    match(f"{command('')} $HOME;x", "easy", games=1, **SMALL)
    assert [path.name for path in tmp_path.iterdir()] == ["$HOME;x"]


def test_jobs_change_nothing_between_two_outside_bots(spec):
    def play(jobs):
        return match(command(), spec("AnyCard"), games=90, **SMALL | {"jobs": jobs})

    assert play(1) == play(2)


def test_create_bot_runs_a_program_and_catches_it_up_in_mid_game():
    game, bot = gops.Game(seed=1), gops.create_bot(command())
    game.play(1, 5)
    game.play(2, 6)
    assert [bot.bid(game.view(seat), gops.Rng(1)) for seat in range(2)] == [3, 1]
    with pytest.raises(gops.BotError, match="exit code 3"):
        gops.create_bot(command("exit")).bid(game.view(0), gops.Rng(1))


@settings(max_examples=25)
@given(st.binary(max_size=12) | st.text("0123456789 +-_.\t\r\n\0٣", max_size=6).map(str.encode))
def test_any_answer_is_the_card_that_it_says_or_a_fault(answer):
    with suppress(gops.BotError):
        card = gops.create_bot(command(f"0x{answer.hex()}")).bid(gops.Game().view(0), gops.Rng(1))
        assert 1 <= card <= 13
        assert answer.partition(b"\n")[0].strip().lstrip(b"+0") == b"%d" % card


def test_pipes_that_cannot_be_polled_as_on_windows_change_nothing(spec, monkeypatch):
    def play():
        return match(command(), spec("Faulty:fault=die,game=9"), games=10, forfeit=True, **SMALL)

    expected = play()
    monkeypatch.setattr("gops.runners.processes.child.NativePipes", ThreadedPipes)
    assert play() == expected


@pytest.mark.parametrize("habit", ["quits", "says goodbye"])
def test_what_a_program_does_after_a_visit_costs_it_no_game(habit):
    def play(bot, jobs):
        return match(f"A={bot}", "easy", games=6, visit=1, **SMALL | {"jobs": jobs})

    assert play(command(habit), 1) == play(command(habit), 2) == play(command(), 1)


def test_a_program_that_quits_after_each_game_plays_them_all():
    def play(bot):
        return match(f"A={bot}", "easy", games=6, visit=3, **SMALL)

    assert play(command("quits")) == play(command())


def test_a_program_that_crashes_after_a_game_forfeits_alike_for_any_jobs():
    one, two = (
        match(command("crashes"), "easy", games=9, visit=3, forfeit=True, **SMALL | {"jobs": jobs})
        for jobs in (1, 2)
    )
    assert (one, one.forfeits) == (two, (3, 0))


@pytest.mark.parametrize(("length", "forfeits"), [(1000, 0), (1001, 1), (2000, 1)])
def test_the_limit_on_a_line_holds(length, forfeits):
    bot = command(f"padded to {length}")
    result = match(bot, "easy", games=1, forfeit=True, **SMALL | {"rules": gops.Rules(cards=1)})
    assert result.forfeits == (forfeits, 0)
    assert all("over 1,000 bytes" in fault for fault in result.faults)
