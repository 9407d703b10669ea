"""Stand-ins, resigning, clocks, rematches without someone, and moving a seat."""

from dataclasses import replace

import pytest

import gops
from gops.play import HEAD_START, Person
from gops.play.tables import NoTableError, NotAllowedError
from gops.play.tables.registry import FORSAKEN_SECONDS, IDLE_SECONDS
from gops.play.tables.timing import PATIENCE_SECONDS
from gops.play.tables.transfers import TRANSFER_SECONDS
from sample_clubs import NORTH, SOUTH, WEST, play_out


def bid(table, person, card=None):
    """By default its lowest."""
    seen = table.seen_by(person.account)
    table.bid(person.account, seen["match"], seen["round"], card or min(seen["hand"]))
    return table.seen_by(person.account)


def clinch(table, leader, *others):
    """Of seven cards: it tops theirs by one."""
    while (seen := table.seen_by(leader.account))["clinched"] is None:
        bid(table, leader, seen["round"] + 1)
        for other in others:
            bid(table, other)


def go_on_without(club, table, stayer, seat):
    bid(table, stayer)
    club.wait(PATIENCE_SECONDS)
    table.go_on(stayer.account, 1, seat)


def play_alone(table, person):
    while not (seen := table.seen_by(person.account))["over"]:
        bid(table, person)
    return seen


def test_normal_stands_in_only_after_a_minute_of_waiting(club):
    table = club.open(NORTH, SOUTH, cards=5)
    club.wait(10 * PATIENCE_SECONDS)  # While nobody has laid, nobody is kept waiting.
    bid(table, NORTH)
    assert table.next_tick() == PATIENCE_SECONDS
    club.wait(PATIENCE_SECONDS - 1)
    with pytest.raises(gops.GopsError, match="60 seconds"):
        table.go_on("", 1, 1)
    club.wait(1)
    assert table.overdue() == [1]
    with pytest.raises(gops.GopsError, match="60 seconds"):
        table.go_on("south", 1, 0)
    for _ in range(2):
        table.go_on("", 1, 1)
    seen = club.restarted(table).seen_by("")
    assert (seen["round"], seen["absences"]) == (2, [None, "absent"])


@pytest.mark.parametrize("way", [lambda t: t.come_back("south"), lambda t: bid(t, SOUTH)])
def test_whoever_returns_plays_the_open_round(club, way):
    table = club.open(NORTH, SOUTH, cards=5)
    go_on_without(club, table, NORTH, 1)
    assert bid(table, NORTH)["round"] == 3
    way(table)
    seen = club.restarted(table).seen_by("")
    assert (seen["round"], seen["absences"]) == (3, [None, None])


def test_an_absent_seat_loses_whatever_normal_scores_for_it(club):
    table = club.open(NORTH, SOUTH, cards=13)
    go_on_without(club, table, NORTH, 1)
    seen = play_alone(table, NORTH)
    assert seen["scores"][1] > seen["scores"][0] and seen["results"] == ["win", "loss"]
    assert [club.saves.of(who).history()[0].status for who in ("", "south")] == ["win", "loss"]
    assert table.gone() == [1]
    table.rematch("", 1)
    assert table.seen_by("")["names"] == ["North", "Normal"]


def test_an_absent_seat_wins_if_it_had_clinched(club):
    table = club.open(NORTH, SOUTH, cards=7)
    clinch(table, SOUTH, NORTH)
    go_on_without(club, table, NORTH, 1)
    assert play_alone(club.restarted(table), NORTH)["results"] == ["loss", "win"]


def test_a_losers_resignation_leaves_the_leader_the_win(club):
    table = club.open(NORTH, SOUTH, WEST, cards=7)
    clinch(table, NORTH, SOUTH, WEST)
    for _ in range(2):
        table.resign("west", 1)
    table = club.restarted(table)
    assert not table.seen_by("west")["over"] and club.saves.match(1).results is None
    assert [line.status for line in club.saves.history()] == ["unfinished"]
    with pytest.raises(gops.IllegalBidError, match="resigned"):
        bid(table, WEST)
    table.finish("south", 1)
    seen = club.restarted(table).seen_by("")
    assert (seen["results"], seen["finished_by"]) == (["win", "loss", "loss"], 1)


def test_a_leader_who_resigns_cannot_win_and_the_last_to_remain_does(club):
    table = club.open(NORTH, SOUTH, WEST, cards=7)
    clinch(table, NORTH, SOUTH, WEST)
    table.leave("")
    assert table.seen_by("south")["clinched"] is None
    table.resign("south", 1)
    assert table.seen_by("west")["results"] == ["loss", "loss", "win"]


def test_the_clock_lays_the_lowest_card_and_stands_while_the_server_is_down(club):
    table = club.open(NORTH, SOUTH, cards=5, clock=10)
    table.arrange("south", [5, 4, 3, 2, 1])
    bid(table, NORTH, 4)
    club.wait(9)
    club.time += 1000
    table = club.restarted(table)
    assert (table.seen_by("")["round"], table.seconds_left()) == (1, 10)
    club.wait(10)
    assert table.seen_by("")["last"]["bids"] == [4, 1]
    assert (table.seconds_left(), table.timed_out) == (10 + HEAD_START, (1, 1, [1]))
    with pytest.raises(gops.GopsError, match="clock"):
        table.go_on("", 1, 1)


def test_people_at_one_device_each_have_the_whole_time(club):
    table = club.open(NORTH, Person("South"), cards=5, clock=10)
    club.wait(10)
    assert (table.seen_by("")["laid"], table.seconds_left()) == ([True, False], 10)


def test_a_tie_between_two_who_ran_out_of_time_favours_neither(club):
    table = club.open(NORTH, SOUTH, ties="first", cards=13, clock=5)
    for _ in range(12):
        club.wait(5 + HEAD_START)
    assert {played["winner"] for played in table.seen_by("")["rounds"]} == {0, 1}


@pytest.mark.parametrize("seconds", [4, 121, 0, -1])
def test_a_clock_is_of_5_to_120_seconds(club, seconds):
    with pytest.raises(gops.ArgumentError, match="5 to 120"):
        club.open(NORTH, SOUTH, clock=seconds)


def test_the_last_card_plays_itself(club):
    table = club.open(NORTH, SOUTH)
    bid(table, NORTH), bid(table, SOUTH)
    club.wait(HEAD_START)
    assert table.seen_by("")["over"]
    table.bid("south", 1, 2, 2)  # It was on its way.


def test_a_rematch_can_be_withdrawn_and_goes_on_without_a_host_who_left(club):
    table = club.open(NORTH, SOUTH, WEST)
    play_out(table)
    table.rematch("south", 1)
    table.withdraw("south", 1)
    table.rematch("west", 1)
    table.leave("")
    table = club.restarted(table)
    assert table.seen_by("west")["match"] == 1
    table.rematch("south", 1)
    seen = club.restarted(table).seen_by("west")
    assert (seen["match"], seen["names"]) == (2, ["Normal", "South", "West"])
    assert (table.setup.host, len(club.saves.history())) == ("south", 1)


@pytest.mark.parametrize("clock", [None, 10])
def test_a_rematch_waits_a_minute_and_deals_nobody_a_bot_unasked(club, clock):
    table = club.open(NORTH, SOUTH, clock=clock)
    play_out(table)
    table.rematch("", 1)
    with pytest.raises(gops.GopsError, match="60 seconds"):
        table.go_on("", 1, 1)
    club.wait(PATIENCE_SECONDS)
    table.go_on("", 1, 1)
    assert (table.seen_by("")["match"], table.setup.rematch, table.gone()) == (1, (), [1])
    table.rematch("", 1)
    assert table.seen_by("")["bots"] == [None, "normal"]


def test_two_may_go_on_to_a_rematch_at_once(club):
    table = club.open(NORTH, SOUTH, WEST)
    play_out(table)
    for account in ("", "south"):
        table.rematch(account, 1)
    club.wait(PATIENCE_SECONDS)
    for account in ("", "south"):
        table.go_on(account, 1, 2)
    assert table.seen_by("")["names"] == ["North", "South", "Normal"]


def test_in_the_waiting_room_people_get_up_and_the_host_changes_seats(club):
    table = club.open(NORTH, None, None)
    table.join(SOUTH)
    token = table.offer_transfer("south")
    with pytest.raises(NotAllowedError):
        table.reseat("south", 2, "easy")
    table.reseat("", 1)
    with pytest.raises(NotAllowedError):
        table.transfer(token, "phone")
    table.join(WEST)
    for _ in range(2):
        table.leave("")
    table = club.restarted(table)
    for seat in (0, 2, 2):
        table.reseat("west", seat, "easy")
    assert table.seen_by("west")["bots"] == ["easy", None, "easy"]
    with pytest.raises(gops.GopsError, match="dealt"):
        table.reseat("west", 0)

    empty = club.open(NORTH, None)
    empty.leave("")
    with pytest.raises(NoTableError, match="was closed"):
        club.tables.find(empty.id)


def test_a_seat_moves_once_with_its_card_and_its_match(club):
    table = club.open(SOUTH, NORTH, cards=5, clock=10)
    bid(table, SOUTH, 3)
    token = table.offer_transfer("south")
    assert table.offer_transfer("south") == token
    with pytest.raises(gops.GopsError, match="another seat"):
        table.transfer(token, "")
    club.wait(4)
    for _ in range(2):
        table.transfer(token, "phone")
    assert table.seconds_left() == 6
    for account in ("south", "west"):
        with pytest.raises(NotAllowedError):
            table.transfer(token, account)
    table = club.restarted(table)
    assert (table.seen_by("phone")["bid"], table.setup.host) == (3, "phone")
    assert [len(club.saves.of(who).history()) for who in ("south", "phone", "")] == [0, 1, 1]
    assert bid(table, NORTH)["last"]["bids"] == [3, 1]


def test_a_token_lasts_a_few_minutes(club):
    table = club.open(NORTH, None)
    token = table.offer_transfer("")
    club.wait(TRANSFER_SECONDS)
    with pytest.raises(NotAllowedError, match="too old"):
        table.transfer(token, "phone")


def test_finished_tables_make_room_first_and_then_idle_ones(club):
    playing, waiting, finished = (club.open(NORTH, other) for other in (SOUTH, None, WEST))
    play_out(finished)
    assert club.tables.spare() == [finished]
    club.wait(IDLE_SECONDS + 1)
    assert club.tables.spare() == [finished, waiting]
    club.wait(FORSAKEN_SECONDS)
    assert (club.tables.spare(), club.tables.spare("")) == (
        [finished, waiting, playing],
        [finished],
    )


def test_a_saved_name_that_shows_as_nothing_still_opens(club):
    blank = Person("x", "south")
    object.__setattr__(blank, "name", "\u3164")
    table = club.restarted(club.open(NORTH, blank))
    assert table.seen_by("")["names"] == ["North", "Nameless"]


def test_three_who_drew_by_an_earlier_releases_resignation_still_did(club):
    table = club.open(NORTH, SOUTH, WEST)
    table.resign("west", 1)
    match = replace(club.saves.match(1), status="finished")
    club.saves._store.save(match)
    club.execute("UPDATE matches SET absences = NULL")
    assert club.saves.match(1).results == ("draw", "draw", "loss")
