"""Seats, invitations, rematches and expiry, without a server."""

from dataclasses import replace

import pytest

import gops
from gops.play import Person, StorageError, Visit
from gops.play.tables import (
    NoTableError,
    NotAllowedError,
    Table,
    announce,
    owner_key,
    sole_server,
)
from gops.play.tables.registry import DAY, GUEST_SECONDS, IDLE_SECONDS, TABLE_SECONDS
from sample_clubs import NORTH, SOUTH, WEST, play_out

FULL_DISK = "CREATE TRIGGER full BEFORE {} BEGIN SELECT RAISE(FAIL, 'full'); END"


def statuses(saves):
    return [line.status for line in saves.history()]


def test_the_last_to_sit_down_deals_and_nobody_sits_twice(club):
    table = club.open(NORTH, None, None)
    table.join(SOUTH)
    table.join(replace(SOUTH, name="Again"))
    assert table.seen_by("south") is None and not club.saves.history()
    table = club.restarted(table)
    table.join(WEST)
    assert table.seen_by("west")["names"] == ["North", "South", "West"]
    with pytest.raises(gops.GopsError, match="every seat"):
        table.join(Person("Late", "late"))
    assert club.tables.of("west") == [table] and not club.tables.of("late")


def test_an_account_acts_only_for_its_own_seat(club):
    table = club.open(NORTH, SOUTH)
    for call in (
        lambda: table.seen_by("west"),
        lambda: table.bid("west", 1, 1, 1),
        lambda: table.bid("south", 1, 1, 1, seat=0),
        lambda: table.resign("south", 1, seat=0),
        lambda: table.arrange("south", [2, 1], seat=0),
        lambda: table.rematch("west", 1),
        lambda: table.hint("south", 1, 1),
        lambda: table.close("south"),
    ):
        with pytest.raises(NotAllowedError):
            call()


def test_the_revision_rises_only_with_news_and_across_restarts(club):
    table = club.open(NORTH, SOUTH)
    table.bid("south", 1, 1, 2)
    table.arrive("south")
    before = table.revision
    table.bid("south", 1, 1, 2)
    table.arrange("", [2, 1])
    table.arrive("south")
    table.depart("south")
    assert table.revision == before
    table.depart("south")
    assert table.revision > before and not table.present
    again = club.restarted(table)
    assert again.seen_by("south")["bid"] == 2 and again.revision > table.revision


def test_a_rematch_waits_for_everyone_and_keeps_every_choice(club):
    table = club.open(NORTH, SOUTH, "crazy", ties="first", lots=True, remember=True)
    first, setup = play_out(table), table.setup
    table.rematch("south", 1)
    table = club.restarted(table)
    assert table.setup.rematch == (1,) and table.seen_by("")["match"] == 1
    for _ in range(2):
        table.rematch("", 1)
    second = table.seen_by("")
    assert (second["match"], second["lots"], second["race"]) == (2, True, None)
    assert all(second[key] == first[key] for key in ("rules", "names", "wins"))
    assert club.saves.match(2).follows == 1
    assert club.restarted(table).setup == replace(setup, match_id=2, openings=1)


@pytest.mark.parametrize("failing", ["INSERT ON tables", "INSERT ON guests", "INSERT ON matches"])
def test_a_deal_is_saved_whole_or_not_at_all(club, failing):
    waiting, finished = club.open(NORTH, None), club.open(NORTH, SOUTH)
    play_out(finished)
    finished.rematch("", 1)
    rows = [club.execute(f"SELECT * FROM {name}") for name in ("tables", "matches", "guests")]
    club.execute(FULL_DISK.format(failing))
    deals = (
        lambda: waiting.join(WEST),
        lambda: finished.rematch("south", 1),
        lambda: club.open(SOUTH, "easy"),
    )
    for deal in deals:
        with pytest.raises(StorageError):
            deal()
    assert rows == [
        club.execute(f"SELECT * FROM {name}") for name in ("tables", "matches", "guests")
    ]
    assert (len(club.tables), waiting.seen_by(""), finished.seen_by("")["match"]) == (2, None, 1)
    club.execute("DROP TRIGGER full")
    for deal in deals:
        deal()
    assert (waiting.seen_by("west")["match"], finished.seen_by("")["match"]) == (1, 2)


def test_bids_that_cannot_be_saved_together_are_undone(club):
    tables = [club.open(NORTH, SOUTH) for _ in range(2)]
    for table in tables:
        table.bid("", 1, 1, 1, save=False)
    club.execute(FULL_DISK.format("UPDATE ON matches"))
    with pytest.raises(StorageError):
        Table.save_together(tables)
    assert [table.seen_by("south")["laid"] for table in tables] == [[False, False]] * 2


def test_a_table_says_when_a_bot_will_lay_and_only_a_lone_person_can_pause(club):
    alone, pair = (club.open(*seats, "easy", ties="first") for seats in ([NORTH], [NORTH, SOUTH]))
    assert 3 <= alone.next_tick() <= 5
    for table in (alone, pair):
        table.pause("", 1, 1)
    assert (alone.seen_by("")["race"], alone.next_tick()) == ([1], None)
    assert pair.seen_by("")["race"] == []
    club.time += pair.next_tick()
    assert pair.seen_by("")["race"] == [2]


def test_only_an_undealt_table_can_be_closed(club):
    waiting, dealt = club.open(NORTH, None), club.open(NORTH, SOUTH)
    waiting.close("")
    with pytest.raises(gops.GopsError, match="the table stays"):
        dealt.close("")
    for call in (lambda: waiting.join(SOUTH), lambda: club.restarted(waiting)):
        with pytest.raises(NoTableError):
            call()


def test_an_idle_table_leaves_memory_and_an_old_one_expires(club):
    shared, alone, watched = (club.open(NORTH, other) for other in (SOUTH, "easy", WEST))
    guided = club.tables.new(alone.setup, "guided")
    guided.begin(Visit.guided)
    watched.arrive("west")
    club.wait(IDLE_SECONDS + 1)
    assert [table.is_open for table in club.tables] == [False, False, True] and guided.is_removed
    assert (club.tables.spare(), club.tables.spare("")) == ([alone], [alone])
    club.wait(TABLE_SECONDS - DAY)
    assert not shared.is_removed
    club.wait(DAY)
    assert statuses(club.saves) == ["abandoned", "unfinished", "unfinished"]
    club.restart()
    assert [table.id for table in club.tables] == [watched.id]


def test_a_guest_who_stays_away_is_forgotten_and_the_owner_never(club):
    for person in (NORTH, SOUTH):
        play_out(club.open(person, "easy"))
    club.wait(2 * DAY)
    play_out(club.open(WEST, "easy"))
    club.wait(GUEST_SECONDS - DAY)
    assert [len(club.saves.of(who).history()) for who in ("", "south", "west")] == [1, 0, 1]
    assert club.execute("SELECT account FROM guests") == [("west",)]


def test_a_damaged_table_is_kept_and_harms_no_other(club):
    sound = club.open(NORTH, None)
    columns = [row[1] for row in club.execute("PRAGMA table_info(tables)") if row[1] != "id"]
    for column in columns:
        club.execute(f"UPDATE tables SET {column} = '?' WHERE id = ?", club.open(NORTH, None).id)
    club.restart()
    assert [table.setup for table in club.tables] == [sound.setup]
    assert len(club.execute("SELECT * FROM tables")) == 1 + len(columns)


def test_a_second_server_is_told_where_the_first_is(saves):
    with sole_server(saves):
        announce(saves, "http://127.0.0.1:1")
        with pytest.raises(gops.GopsError, match=r"at http://127\.0\.0\.1:1\."), sole_server(saves):
            pass
    with sole_server(saves):
        key = owner_key(saves)
        assert owner_key(saves) == key != owner_key(saves, renew=True)
