"""Saved matches, the statistics that follow from them, and settings."""

import copy
import json
import os
import sqlite3
from collections.abc import Sequence
from contextlib import AbstractContextManager, suppress
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING, Any, Final, Self

from gops._core import Game
from gops.engine.checks import checked_path, show, whole_number
from gops.errors import ArgumentError
from gops.play import rows
from gops.play.database import Database
from gops.play.match import MATCH_POINTS, Match, MatchInPlay, Result, first_aid, is_rated
from gops.play.rows import DAMAGE, Summary
from gops.play.seats import OWNER, Person, Seat, checked_account, checked_seats, people_of, seats_of
from gops.play.statistics import Heading, Statistics, counted, heading_for
from gops.play.store import MAX_ID, OF_ACCOUNT, Store
from gops.storage.formats import compact_json

if TYPE_CHECKING:
    from gops.coach import Rating, Readability

_ALONE: Final = """instr(seats, '{"bot":') AND instr(rules, '"players":2')"""
_OPEN_BIDS: Final = """NOT instr(rules, '"open_bids":false')"""


class Saves:
    """The matches in one SQLite file, as one account sees them. It is created by the first save.

    Any thread or process may use it. A damaged match is marked and kept, and harms no other.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._store = Store(Database(checked_path("path", path)), OWNER)

    def of(self, account: str) -> Self:
        """The same file as another account sees it: only its own matches and settings."""
        other = copy.copy(self)
        other._store = Store(self._store.database, checked_account(account))
        return other

    def kept_open(self) -> AbstractContextManager[None]:
        """For a server: within this `with` block, saving is many times quicker, and as safe."""
        return self._store.database.kept_open()

    def back_up(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Write a whole copy of the file, with every account, even while others are saving."""
        target = checked_path("path", path)
        if target.exists() and not target.is_file():
            raise ArgumentError(f"{target} is not a file: give the name that the copy should have")
        if target.exists() and not overwrite:
            raise ArgumentError(f"{target} exists: name another file, or ask to overwrite it")
        self._store.database.copy_to(target)

    def match(self, match_id: int) -> Match:
        return self._store.load(match_id)

    def history(self, last: int | None = None) -> list[Summary]:
        """Every match, or the last few, oldest first."""
        most = MAX_ID if last is None else whole_number("last", last, 0, MAX_ID)
        with self._store.database.reading() as connection:
            query = f"SELECT {rows.LISTED} FROM {OF_ACCOUNT} ORDER BY match DESC LIMIT ?"
            found = connection.execute(query, (self._store.account, most))
            return [rows.to_summary(row, self._store.account) for row in found][::-1]

    def unfinished(self) -> list[Match]:
        """The matches that this account can continue without anyone else, newest first."""
        return [
            match
            for match in self._store.newest("status = 'unfinished'")
            if seats_of(self._store.account, match.seats) == people_of(match.seats)
        ]

    def latest_played_out(self) -> Match | None:
        """The newest match that was played to its end, here or in an imported record."""
        found = self._store.newest("status IN ('finished', 'imported')", most=1, played_out=True)
        return found[0] if found else None

    def unaided(self, last: int) -> list[Match]:
        """The last matches that were played out against one bot, with open bids and no hint."""
        most = whole_number("last", last, 0, MAX_ID)
        condition = f"status = 'finished' AND NOT hinted AND {_ALONE} AND {_OPEN_BIDS}"
        return [*reversed(self._store.newest(condition, most=most, played_out=True))]

    def series(self, match_id: int, last: int) -> list[Match]:
        """The last matches before this one that were played out at the same seats, oldest first."""
        match, most = self.match(match_id), whole_number("last", last, 0, MAX_ID)
        condition = "status = 'finished' AND seats = ? AND match < ?"
        values = (rows.stored_seats(match.seats), match.id)
        return [*reversed(self._store.newest(condition, *values, most=most, played_out=True))]

    def rating(self, name: str | None = None) -> "Rating | None":
        """From the latest matches that `is_rated` accepts, or those of them played under a name."""
        from gops.coach import ratings  # It loads the solver, which the first screen need not.

        named = "" if name is None else f'"name":{compact_json(Person(name).name)}'
        query = (  # The first tests only spare a long history from being read.
            f"SELECT {rows.LISTED}, proxies FROM {OF_ACCOUNT} AND {_ALONE} AND instr(seats, ?) "
            """AND instr(rules, '"cards":13') AND NOT seeded ORDER BY match DESC"""
        )
        with self._store.database.reading() as connection:
            found = connection.execute(query, (self._store.account, named))
            results = (_rated_result(row, self._store.account) for row in found)
            latest = list(islice(filter(None, results), ratings.MAX_RATED_MATCHES))
        return ratings.rate(latest) if latest else None

    def readability(self) -> "Readability | None":
        """From the `unaided` matches in the seat of the latest. It takes up to a second."""
        from gops import coach

        matches = self.unaided(coach.MAX_HABIT_GAMES)
        seats = people_of(matches[-1].seats) if matches else [0]
        not_own = {m.game: m.laid_for(*seats) for m in matches if people_of(m.seats) == seats}
        return coach.readability(list(not_own), *seats, not_own=not_own)

    def number_of(self, match_id: int) -> int:
        """What to call a match. The owner's go by their ids, and a guest's are counted from 1."""
        values = (self._store.account, whole_number("a match's id", match_id, 0, MAX_ID))
        if self._store.account == OWNER:
            return values[1]
        with self._store.database.reading() as connection:
            query = "SELECT count(*) FROM accounts WHERE account = ? AND match <= ?"
            return int(connection.execute(query, values).fetchone()[0])

    def statistics(self) -> list[Statistics]:
        """Counted from the history's own rows, so a damaged match counts for nothing."""
        found: dict[Heading, list[Result]] = {}

        @cache  # A long history has few kinds of match.
        def entries(
            seats: bytes, rules: bytes, results: bytes, resigned: int | None
        ) -> list[tuple[list[Result], Result]]:
            try:
                sitters, played_by = (
                    rows.read_seats(seats.decode()),
                    rows.read_rules(rules.decode()),
                )
                by_seat = rows.read_results("finished", results.decode(), resigned)
                return [
                    (found.setdefault(heading_for(seat, sitters, played_by), []), by_seat[seat])
                    for seat in seats_of(self._store.account, sitters)
                ]
            except DAMAGE:
                return []

        query = (  # As bytes, so that only each kind of match is decoded, and not each row.
            "SELECT CAST(seats AS BLOB), CAST(rules AS BLOB), CAST(results AS BLOB), resigned "
            f"FROM {OF_ACCOUNT} AND status = 'finished' AND results IS NOT NULL "
            f"AND {rows.CHECKSUM_MATCHES} ORDER BY match"
        )
        with self._store.database.reading() as connection:
            for row in connection.execute(query, (self._store.account,)):
                for so_far, result in entries(*row):
                    so_far.append(result)
        return [counted(heading, results) for heading, results in found.items()]

    def statistics_of(self, match_id: int, seat: int) -> Statistics:
        """Those in which this seat's result in this match counts."""
        match = self.match(match_id)
        seat = whole_number("seat", seat, 0, len(match.seats) - 1)
        heading = heading_for(seat, match.seats, match.game.rules)
        same = (
            s for s in self.statistics() if (s.player, s.opponents, s.level, s.rules) == heading
        )
        return next(same, Statistics(*heading))

    def abandon(self, match_id: int) -> None:
        """Give up an unfinished match without a result. After a bid, a rating counts it as lost."""
        self._store.abandon(self._store.load(match_id).id)

    def add_imported(self, game: Game, seats: Sequence[Seat] | None = None) -> tuple[int, bool]:
        """Put a game in the history, outside the statistics. Gives its id, and whether it is new.

        By default it was played from seat 0, against people of no account.
        """
        if not isinstance(game, Game):
            raise ArgumentError(f"game must be a gops.Game, not {show(game)}")
        players = game.rules.players
        rivals = [Person("Rival", None)] * (players - 1)
        sitters = checked_seats(
            [Person(account=self._store.account), *rivals] if seats is None else seats
        )
        if len(sitters) != players or not seats_of(self._store.account, sitters):
            raise ArgumentError(f"seats must list {players} players, one of them of this account")
        suits = (tuple(sorted(game.prizes)),) * players
        match = MatchInPlay(
            game,
            sitters,
            "imported",
            bids=(None,) * players,
            hand_orders=suits,
            wins=(0,) * players,
        )
        mine = seats_of(self._store.account, sitters)
        for same in self._store.newest("record = ?", compact_json(game.record())):
            if seats_of(self._store.account, same.seats) == mine:
                return same.id, False
        return self._store.add(match).id, True

    def setting(self, name: str, default: Any = None) -> Any:
        return self.settings().get(_checked_name(name), default)

    def settings(self) -> dict[str, Any]:
        """Every setting that can be read, by name."""
        found = {}
        with self._store.database.reading() as connection:
            query = "SELECT name, value FROM settings WHERE account = ?"
            for name, value in connection.execute(query, (self._store.account,)):
                with suppress(*DAMAGE):
                    found[name] = json.loads(value)
        return found

    def change_setting(self, name: str, value: Any) -> None:
        """Keep any value that JSON can hold."""
        try:
            entry = (self._store.account, _checked_name(name), compact_json(value))
        except DAMAGE:
            raise ArgumentError(f"cannot keep {show(value)} as the setting {show(name)}") from None
        self._store.database.change("INSERT OR REPLACE INTO settings VALUES (?, ?, ?)", entry)

    def remove_setting(self, name: str) -> None:
        query = "DELETE FROM settings WHERE account = ? AND name = ?"
        self._store.database.change(query, (self._store.account, _checked_name(name)))

    def forget(self) -> None:
        """Delete a guest account's settings, and those of its matches that no other account has."""
        if self._store.account == OWNER:
            raise ArgumentError("the owner's saves are never deleted: call this on of(account)")
        self._store.forget()


def _rated_result(row: sqlite3.Row, account: str) -> tuple[str, float] | None:
    """The level and the score, if the match counts. Abandoning after a bid is a loss."""
    line = rows.to_summary(row, account)
    result = "loss" if line.status == "abandoned" and line.rounds else line.status
    with suppress(*DAMAGE):
        aided = first_aid(row["hinted"], rows.read_proxies(row["proxies"]))
        if result in MATCH_POINTS and is_rated(line.seats, line.rules, result, aided):
            return str(line.level), MATCH_POINTS[result]
    return None


def _checked_name(name: str) -> str:
    if not (isinstance(name, str) and name.isprintable()):
        raise ArgumentError(f"a setting's name must be printable text, not {show(name)}")
    return name
