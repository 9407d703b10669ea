"""Tables without a server."""

import sqlite3
from contextlib import closing

import gops
from gops.play import Person
from gops.play.tables import Tables, TableSetup

NORTH, SOUTH, WEST = Person("North", ""), Person("South", "south"), Person("West", "west")


class Club:
    """Tables, with a clock that a test sets, and a way to read them from the saves again."""

    def __init__(self, saves):
        self.saves, self.time = saves, 0.0
        self.restart()

    def restart(self):
        self.tables = Tables(self.saves, seed=1, clock=self.now, now=self.now)

    def now(self):
        return self.time

    def open(self, *seats, ties="carry", cards=2, open_bids=True, **choices):
        host = next(sitter.account for sitter in seats if isinstance(sitter, Person))
        rules = gops.Rules(cards=cards, players=len(seats), ties=ties, open_bids=open_bids)
        table = self.tables.new(TableSetup(host, seats, rules, **choices))
        table.begin()
        return table

    def restarted(self, table):
        self.restart()
        return self.tables.find(table.id)

    def wait(self, seconds):
        self.time += seconds
        for table in self.tables:
            if table.next_tick() == 0:
                table.tick()
            self.tables.tidy(table)
        self.tables.forget_old_guests()

    def execute(self, statement, *values):
        with closing(sqlite3.connect(self.saves._store.database.path)) as connection, connection:
            return connection.execute(statement, values).fetchall()


def play_out(table):
    while not (seen := table.seen_by(table.setup.host))["over"]:
        for seat, person in table.setup.people.items():
            card = seen["hands"][seat][-1 if seat else 0]
            table.bid(person.account, seen["match"], seen["round"], card, seat)
    return seen
