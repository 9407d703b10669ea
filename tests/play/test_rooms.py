"""A room without a server: what is cut short, who sits out, and expiry."""

import sqlite3
from contextlib import closing

import pytest

from gops import Rules
from gops.play import Person, Saves, StorageError
from gops.play.rooms import NoRoomError, Rooms
from gops.play.tables import Tables


class Evening:
    def __init__(self, path, clock=None, cards=3):
        self.path, self.time = path, 0.0
        self.restart()
        self.room = self.rooms.load(self.rooms.new("Club", Rules(cards=cards), 3, clock))
        for account in "abcd":
            self.room.join(Person(account.upper(), account))
        self.room.start(1)

    def restart(self):
        self.tables = Tables(Saves(self.path), clock=lambda: self.time, now=lambda: self.time)
        self.rooms = Rooms(self.tables)

    def sql(self, statement):
        with closing(sqlite3.connect(self.path)) as connection, connection:
            return connection.execute(statement).fetchall()


def test_a_deal_that_the_disk_refuses_leaves_nothing_and_is_made_after_a_restart(tmp_path):
    evening = Evening(tmp_path / "gops.db")
    evening.sql(
        "CREATE TRIGGER full BEFORE INSERT ON matches WHEN (SELECT count(*) FROM matches) "
        "BEGIN SELECT RAISE(ABORT, 'full'); END"
    )
    with pytest.raises(StorageError):
        evening.room.deal_to_people()
    assert not len(evening.tables)
    assert not evening.sql("SELECT * FROM matches")
    evening.sql("DROP TRIGGER full")
    evening.restart()
    room = evening.rooms.load(evening.room.id)
    room.deal_to_people()
    assert [table.id for table in evening.tables] == [p.table_id for p in evening.room.current]
    assert not room.undealt


@pytest.mark.parametrize("clock", [None, 5])
@pytest.mark.parametrize("is_back", [False, True])
def test_whoever_went_missing_sits_out_until_they_are_back(tmp_path, clock, is_back):
    evening = Evening(tmp_path / "gops.db", clock)
    room = evening.room
    room.deal_to_people()
    missing = room.seated(room.current[0])[1]
    for table in evening.tables:
        for round in (1, 2, 3):
            for account in table.setup.accounts - {missing.account}:
                table.bid(account, 1, round, round)
            if missing.account in table.setup.accounts:
                evening.time += 61
                table.tick() if clock else table.go_on(table.setup.host, 1, 1)
    room.start(2, [missing.account] if is_back else [])
    paired = {number for pairing in room.current for number in pairing.entrants}
    assert paired == ({1, 2, 3, 4} if is_back else {0, 1, 2, 3, 4} - {missing.number})


def test_a_closed_page_holds_up_its_round_for_about_a_minute(tmp_path):
    evening = Evening(tmp_path / "gops.db", clock=20, cards=13)
    evening.room.deal_to_people()
    closed, idle = evening.tables
    for table in (closed, idle):
        for person in table.setup.people.values():
            table.arrive(person.account)
    leaver = closed.setup.people[1].account
    closed.depart(leaver)
    for round in (1, 2, 3):
        assert closed.seen_by(leaver)["absences"] == [None, None]
        evening.time += 22
        for table in (closed, idle):
            table.bid(table.setup.host, 1, round, round)
            table.tick()
    assert idle.seen_by(idle.setup.host)["absences"] == [None, None]
    closed.bid(closed.setup.host, 1, 4, 4)
    seen = closed.seen_by(leaver)
    assert (seen["round"], seen["absences"]) == (5, [None, "absent"])
    closed.come_back(leaver)
    assert closed.seen_by(leaver)["absences"] == [None, None]


def test_a_room_is_forgotten_after_thirty_days(tmp_path):
    evening = Evening(tmp_path / "gops.db")
    evening.time = 30 * 24 * 60 * 60
    evening.rooms.forget_old()
    assert evening.rooms.of("a") == [(evening.room.id, "Club")]
    evening.time += 1
    evening.rooms.forget_old()
    with pytest.raises(NoRoomError):
        evening.rooms.load(evening.room.id)
    assert not evening.sql("SELECT room FROM entrants UNION SELECT room FROM pairings")
