"""A room: its entrants, its rounds, and the tables at which they are played."""

import json
import sqlite3
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any, Final

import msgspec

from gops.bots import LEVELS
from gops.engine.checks import show
from gops.engine.rules import Rules
from gops.errors import ArgumentError, BotError, GopsError, UnknownBotError
from gops.play import seen
from gops.play.database import StorageError
from gops.play.match import Result
from gops.play.opponents import STAND_IN
from gops.play.rooms import swiss
from gops.play.rooms.standings import ODD_SEAT, Entrant, Pairing, standings
from gops.play.rows import DAMAGE
from gops.play.schema import insert_row
from gops.play.seats import MAX_NAME, Person, is_outside, own_name
from gops.play.tables import NotAllowedError, Table, Tables, TableSetup
from gops.play.tables.registry import new_id
from gops.play.visit import Visit
from gops.storage.formats import compact_json

MAX_PEOPLE: Final = 200

_FILLER: Final = Entrant(ODD_SEAT, own_name(STAND_IN), bot=STAND_IN)
# A result is its match's, so the two cannot differ. A pairing holds only one that no match gave.
_PAIRINGS: Final = """SELECT p.*, m.status, m.rounds,
    coalesce(p.scores, m.scores, '[0,0]') AS known_scores,
    coalesce(p.results, m.results, 'null') AS known_results
    FROM pairings p LEFT JOIN matches m ON m.id = match_id WHERE room = ? ORDER BY round, number"""


class NoRoomError(GopsError):
    """There is no room with that id."""


class Room:
    """One thread at a time may change it. The caller checks who is the host.

    The saves hold all of it. Its attributes are as of the last `refresh`, which ends each change.

    Attributes:
        round: The last that was started, or 0.
        entrants: By number. It includes the bot for the odd seat.
        current: The pairings of this round.
    """

    def __init__(self, id: str, tables: Tables) -> None:
        self.id, self._tables = id, tables
        self._store = tables.saves._store
        self._database = self._store.database
        self.refresh()

    def refresh(self) -> None:
        """Call this when something has happened at one of its tables."""
        with self._database.reading() as connection:
            room, entrants, pairings = (
                connection.execute(query, (self.id,)).fetchall()
                for query in (
                    "SELECT * FROM rooms WHERE id = ?",
                    "SELECT * FROM entrants WHERE room = ? ORDER BY number",
                    _PAIRINGS,
                )
            )
        if not room:
            raise NoRoomError("there is no such room: it may have expired")
        try:
            (row,) = room
            self.name, self.rounds, self.clock = row["name"], row["rounds"], row["clock"]
            self.rules, self.ended = Rules(**json.loads(row["rules"])), bool(row["ended"])
            listed = msgspec.convert(list(map(dict, entrants)), list[Entrant])
            self.entrants = {entrant.number: entrant for entrant in (_FILLER, *listed)}
            self.pairings = list(map(self._read_pairing, pairings))
            self.standings = standings(listed, self.pairings)
        except (*DAMAGE, msgspec.ValidationError) as error:
            raise StorageError(f"room {self.id} is damaged ({error}), and is kept") from None
        self.round = self.pairings[-1].round if self.pairings else 0
        self.current = [pairing for pairing in self.pairings if pairing.round == self.round]

    # What there is to see.

    @property
    def undecided(self) -> list[Pairing]:
        return [pairing for pairing in self.current if pairing.results is None]

    @property
    def over(self) -> bool:
        return self.ended or (self.round == self.rounds and not self.undecided)

    def entrant_of(self, *accounts: str) -> Entrant | None:
        return next((each for each in self.entrants.values() if each.account in accounts), None)

    def pairings_of(self, entrant: Entrant) -> list[Pairing]:
        return [pairing for pairing in self.pairings if entrant.number in pairing.entrants]

    def seated(self, pairing: Pairing) -> list[Entrant]:
        return [self.entrants[number] for number in pairing.entrants]

    def table_at(self, pairing: Pairing) -> Table | None:
        return self._tables._tables.get(pairing.table_id)

    def watch(self, number: int) -> dict[str, Any]:
        """What anyone in the room may know of the table with that number in this round."""
        pairing = next((pairing for pairing in self.current if pairing.number == number), None)
        if not (pairing and pairing.match_id):
            raise GopsError("there is no match to watch at that table")
        return seen.seen_by_all(self._store.load(pairing.match_id, of_anyone=True))

    # What people do.

    def join(self, person: Person) -> None:
        """From the next round on. Whoever comes back keeps their name and their points."""
        entrant = self.entrant_of(person.account or "")
        if entrant and entrant.status == "removed":
            raise NotAllowedError("the host has removed you from this room")
        if entrant and entrant.status == "in":
            return
        people = sum(not self.entrants[number].bot for number in self.standings)
        if not entrant and people >= MAX_PEOPLE:
            raise GopsError(f"this room is full: it holds {MAX_PEOPLE} people")
        self._enter(entrant or self._newcomer(person.name, account=person.account))

    def add_bot(self, bot: str) -> None:
        if bot not in (bots := (*LEVELS, *self._tables.bots)):
            raise ArgumentError(f"a bot is one of {', '.join(bots)}, not {show(bot)}")
        entered = (self.entrants[number] for number in self.standings)
        entrant = next((each for each in entered if each.bot == bot), None)
        self._enter(entrant or self._newcomer(own_name(bot), bot=bot))

    def rename(self, number: int, name: str) -> None:
        name = self._free_name(Person(name).name, self._entrant(number).number)
        with self._changing() as connection:
            query = "UPDATE entrants SET name = ? WHERE room = ? AND number = ?"
            connection.execute(query, (name, self.id, number))

    def leave(self, number: int, for_good: bool = False) -> None:
        """It loses any match that it is playing, and is paired no more."""
        self.refresh()
        entrant = self._entrant(number)
        if entrant.status == "removed" or (self.over and not for_good):
            return
        row = asdict(entrant) | {"room": self.id, "status": "removed" if for_good else "left"}
        with self._changing() as connection:
            insert_row(connection, "entrants", row)
            if not (for_good or self.pairings_of(entrant)):  # Its place is free for another.
                query = "DELETE FROM entrants WHERE room = ? AND number = ?"
                connection.execute(query, (self.id, number))
            for pairing in self.undecided:
                if number in pairing.entrants:
                    self._decide(pairing, _lost_by(pairing, [number]))

    def start(self, round: int, here: Collection[str] = ()) -> None:
        """Pair a round, unless it has begun. Its tables are then to be dealt.

        Whoever went missing from their last match sits out, unless their account is `here`.
        """
        self.refresh()
        if 1 <= round <= self.round:
            return
        if not 1 <= round <= self.rounds:
            raise ArgumentError(f"this room has rounds 1 to {self.rounds}, not {show(round)}")
        self._check_not_over()
        if round != self.round + 1:
            raise GopsError(f"the next round is {self.round + 1}")
        if self.undecided:
            raise GopsError(f"round {self.round} is still being played")
        points = {
            number: standing.points
            for number, standing in self.standings.items()
            if self._is_ready(self.entrants[number], here)
        }
        if not points:
            raise GopsError("nobody is in the room to play")
        if len(points) % 2:
            points[ODD_SEAT] = min(points.values()) - 1  # So it meets one of the last.
        pairs = swiss.pair(points, [pairing.entrants for pairing in self.pairings], round)
        with self._changing() as connection:
            for number, pair in enumerate(pairs, 1):
                first, second = sorted(pair, key=lambda each: bool(self.entrants[each].bot))
                row = {"room": self.id, "round": round, "number": number, "table_id": new_id()}
                insert_row(connection, "pairings", row | {"first": first, "second": second})

    def end(self) -> None:
        """Matches that are still being played count for nobody."""
        self.refresh()
        with self._changing() as connection:
            connection.execute("UPDATE rooms SET ended = 1 WHERE id = ?", (self.id,))
            for pairing in self.undecided:
                self._decide(pairing, ())

    # Dealing. A pairing is saved first, so a deal that is cut short can be made again.

    @property
    def undealt(self) -> list[Pairing]:
        return [pairing for pairing in self.undecided if not pairing.match_id]

    def deal_to_people(self) -> None:
        """All the tables at which no entered bot sits, with one wait for the disk."""
        tables = [
            self.new_table(pairing)
            for pairing in self.undealt
            if not any(each.bot for each in self.seated(pairing) if each is not _FILLER)
        ]
        if not tables:
            return
        try:
            with self._database.writing():
                for table in tables:
                    table.begin()
        except BaseException:
            for table in tables:
                table._leave_house()
            raise
        self.refresh()

    def new_table(self, pairing: Pairing) -> Table:
        """For a pairing with a person. Its `begin` deals, and saves its match in the pairing."""
        first, second = self.seated(pairing)
        seats = (first.sitter, second.sitter)
        setup = TableSetup(first.account or "", seats, self.rules, clock=self.clock, room=self.id)
        return self._tables.new(setup, table_id=pairing.table_id)

    def play_bots(self, pairing: Pairing) -> None:
        """The whole match of two bots. Others may use the room meanwhile, and refresh it after."""
        seats = [entrant.sitter for entrant in self.seated(pairing)]
        visit = Visit(seats, self.rules, bots=self._tables.bots)
        try:
            visit.deal()
            visit.finish()
        finally:
            visit.close()
        outcome = visit.seen_by(0)
        if not outcome["results"]:
            raise BotError(outcome["failure"])
        self._decide(pairing, outcome["results"], outcome["scores"])

    def forfeit(self, pairing: Pairing, error: BotError | UnknownBotError) -> None:
        """The outside bot that the error names loses. If it names none, each outside bot does."""
        outside = [each for each in self.seated(pairing) if is_outside(each.sitter)]
        named = [each for each in outside if str(error).startswith(f"{each.bot} failed ")]
        self._decide(pairing, _lost_by(pairing, [each.number for each in named or outside]))

    def _decide(
        self, pairing: Pairing, results: Sequence[Result], scores: Sequence[int] | None = None
    ) -> None:
        self._database.change(
            "UPDATE pairings SET results = ?, scores = ? WHERE table_id = ? AND results IS NULL",
            (compact_json(results), compact_json(scores or pairing.scores), pairing.table_id),
        )

    def _read_pairing(self, row: sqlite3.Row) -> Pairing:
        results, opponent = json.loads(row["known_results"]), self.entrants[row["second"]]
        if results is None and row["status"] == "abandoned":  # As when an outside bot fails.
            results = ("win", "loss") if is_outside(opponent.sitter) else ()
        return Pairing(
            row["round"],
            row["number"],
            (self.entrants[row["first"]].number, opponent.number),
            row["table_id"],
            row["match_id"],
            tuple(json.loads(row["known_scores"])),
            None if results is None else tuple(results),
            row["rounds"] or 0,
            row["status"] == "unfinished",
        )

    def _is_ready(self, entrant: Entrant, here: Collection[str]) -> bool:
        if entrant.status != "in":
            return False
        if is_outside(entrant.sitter) and entrant.bot not in self._tables.bots:
            raise GopsError(f"{entrant.name} cannot play: remove it, or give it with --bot again")
        if entrant.bot or entrant.account in here:
            return True
        last = next(reversed(self.pairings_of(entrant)), None)
        if not (last and last.match_id):
            return True
        seat, table = last.entrants.index(entrant.number), self.table_at(last)
        _, round, late = table.timed_out if table else (0, 0, [])
        missed_the_end = seat in late and round >= last.played - 1  # The last card plays itself.
        absence = self._store.load(last.match_id, of_anyone=True).absences.get(seat)
        return not missed_the_end and absence in (None, "resigned")

    def _entrant(self, number: int) -> Entrant:
        if number == ODD_SEAT or number not in self.entrants:
            raise ArgumentError(f"this room has no player {show(number)}")
        return self.entrants[number]

    def _newcomer(self, name: str, account: str | None = None, bot: str | None = None) -> Entrant:
        number = max(self.entrants) + 1
        return Entrant(number, self._free_name(name, number), account, bot)

    def _free_name(self, name: str, number: int) -> str:
        """A second Sam is Sam 2."""
        taken = {self.entrants[each].name.casefold() for each in self.standings if each != number}
        free, count = name, 1
        while free.casefold() in taken:
            count += 1
            free = Person(f"{name[: MAX_NAME - len(f' {count}')]} {count}").name
        return free

    def _enter(self, entrant: Entrant) -> None:
        self._check_not_over()
        with self._changing() as connection:
            insert_row(connection, "entrants", asdict(entrant) | {"room": self.id, "status": "in"})

    def _check_not_over(self) -> None:
        if self.over:
            raise GopsError("this tournament is over")

    @contextmanager
    def _changing(self) -> Iterator[sqlite3.Connection]:
        with self._database.writing() as connection:
            yield connection
            used = self._tables._house.now()
            connection.execute("UPDATE rooms SET used = ? WHERE id = ?", (used, self.id))
        self.refresh()


def _lost_by(pairing: Pairing, losers: Collection[int]) -> list[Result]:
    return ["loss" if number in losers else "win" for number in pairing.entrants]
