"""How long Crazy remembers, where a visit spans tables."""

from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

import gops
from gops.play import Person, store
from gops.play.tables import Tables, TableSetup


@pytest.fixture
def minutes(monkeypatch):
    """Bids are made this long after the start. Every deal is dated before it."""
    clock, start = SimpleNamespace(passed=0), datetime.now(UTC) + timedelta(days=1)
    time = SimpleNamespace(time=lambda: start.timestamp() + 60 * clock.passed)
    monkeypatch.setattr(store, "time", time)
    return clock


def play_out(table):
    while not (seen := table.seen_by(""))["over"]:
        table.bid("", seen["match"], seen["round"], seen["hand"][0])
    return table


def new_table(saves, level="crazy", remember=False):
    setup = TableSetup("", (Person(), level), gops.Rules(cards=3), remember=remember)
    table = Tables(saves).new(setup)
    table.begin()
    return play_out(table)


def test_bids_against_anyone_keep_the_visit_going(saves, minutes):
    for minutes.passed, level in ((0, "crazy"), (29, "easy"), (58, "crazy"), (89, "crazy")):
        new_table(saves, level)
    assert [saves.match(number).follows for number in (1, 3, 4)] == [None, 1, None]


@pytest.mark.parametrize(("remember", "follows"), [(False, None), (True, 1)])
def test_after_a_break_only_the_switch_keeps_the_memory(saves, minutes, remember, follows):
    table = new_table(saves, remember=remember)
    minutes.passed = 31
    table.rematch("", 1)
    new_table(saves, "easy")
    new_table(saves, remember=remember)
    assert [saves.match(number).follows for number in (2, 4)] == [follows, follows]
