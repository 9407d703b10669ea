"""A bot that the user names: it runs in a child, and a save never starts it."""

import functools
import os

import pytest

import gops
from gops import runners
from gops.play import Person, Visit
from sample_visits import RULES, dealt, play_out, play_round, resumed

SEATS = [Person(), "Ana"]
BOT = """
import os, pathlib, time

LOG = pathlib.Path(__file__).with_name("log")

class Bot:
    def __init__(self):
        self.note(os.getpid())

    def note(self, word):
        with LOG.open("a") as log:
            print(word, file=log)

    def bid(self, view, rng):
        if len(view.rounds) == {round} - 1:
            {fault}
        return rng.choice(view.hand)

    def finish(self, view):
        self.note("finished")
        {at_finish}
"""


@pytest.fixture
def ana(tmp_path):
    def write(fault="pass", round=3, at_finish="pass"):
        path = tmp_path / "ana.py"
        path.write_text(BOT.format(fault=fault, round=round, at_finish=at_finish))
        return {"Ana": str(path)}

    return write


@pytest.fixture
def log(tmp_path):
    return lambda: (tmp_path / "log").read_text().split()


def test_it_plays_a_whole_visit_in_one_child_and_counts_under_its_name(ana, log, saves):
    visit = Visit(SEATS, RULES, saves=saves, bots=ana())
    for _ in range(2):
        visit.deal()
        visit.rest()
        seen = play_out(visit)
    visit.close()
    (child,) = set(log()) - {"finished"}
    assert (int(child) != os.getpid(), log().count("finished")) == (True, 2)
    assert (seen["names"], seen["bots"], seen["failure"]) == (["You", "Ana"], [None, "Ana"], None)
    (statistics,) = saves.statistics()
    assert (statistics.level, statistics.wins + statistics.losses + statistics.draws) == ("Ana", 2)


def test_a_seed_repeats_its_bids(ana):
    first, second = (play_out(dealt(SEATS, seed=5, bots=ana())) for _ in range(2))
    assert first == second


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("return 99", "99"),
        ("os._exit(3)", "3"),
        ("time.sleep(60)", "1 s"),
    ],
)
def test_a_failure_ends_the_match_without_a_result(ana, saves, monkeypatch, fault, cause):
    if "sleep" in fault:
        monkeypatch.setattr(
            runners, "ChildBot", functools.partial(runners.ChildBot, move_timeout=1)
        )
    visit = dealt(SEATS, saves=saves, bots=ana(fault))
    play_round(visit)
    assert play_round(visit).bids[0] == 2
    seen = visit.seen_by(0)
    assert (seen["over"], seen["status"], seen["results"]) == (True, "abandoned", None)
    assert seen["failure"].startswith("Ana failed in round 3: it ")
    assert cause in seen["failure"].removeprefix("Ana failed in round 3: ")
    assert [(line.status, line.rounds) for line in saves.history()] == [("abandoned", 2)]
    assert saves.statistics() == []

    ana()  # It is mended, and the rematch loads it again.
    visit.deal()
    assert play_out(visit)["status"] == "finished"


def test_a_failure_at_the_deal_saves_nothing(ana, saves):
    with pytest.raises(gops.BotError, match=r"Ana failed in round 1: .*ZeroDivisionError"):
        dealt(SEATS, saves=saves, bots=ana("1 / 0", round=1))
    assert saves.history() == []


def test_a_failure_after_the_match_leaves_its_result(ana, saves):
    seen = play_out(dealt(SEATS, saves=saves, bots=ana(at_finish="1 / 0")))
    assert seen["failure"].startswith("Ana failed after the match: ")
    assert saves.history()[0].status == seen["results"][0]


def test_a_save_holds_no_path_and_runs_nothing_unless_the_bot_is_named_again(
    ana, log, saves, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    bots = {"ana.py": ana()["Ana"]}  # Even a name that is a path is only a name.
    visit = dealt([Person(), "ana.py"], saves=saves, bots=bots)
    play_round(visit)
    visit.close()
    before = log()
    assert not any(tmp_path.name.encode() in db.read_bytes() for db in tmp_path.rglob("*.db"))
    with pytest.raises(gops.UnknownBotError, match=r"Add --bot ana\.py=BOT"):
        resumed(saves)
    with pytest.raises(gops.UnknownBotError):
        Visit.play_on(visit.seats, saves.match(1).game, 1)
    assert log() == before
    assert play_out(resumed(saves, bots=bots))["status"] == "finished"

    later = Visit(saves=saves)
    later.resume(1)
    with pytest.raises(gops.UnknownBotError):
        later.deal()
    assert log().count("finished") == 1


@pytest.mark.parametrize("name", ["Hard", "you", "", "a" * 25, "a\x1b"])
def test_its_name_must_be_free_short_and_printable(name):
    with pytest.raises(gops.ArgumentError, match="name"):
        Visit(bots={name: "ana.py"})
