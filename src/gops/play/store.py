"""One account's matches in the database: loading them, and saving each change."""

import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any, Final

from gops.engine.checks import whole_number
from gops.errors import ArgumentError, GopsError
from gops.play import rows
from gops.play.database import Database, StorageError
from gops.play.match import MatchInPlay
from gops.play.rows import DAMAGE
from gops.play.schema import insert_row
from gops.play.seats import Person, Seat, seats_of, with_account_moved
from gops.storage.formats import compact_json

MAX_ID: Final = 2**63 - 1
MAX_REMEMBERED: Final = 500  # How many earlier matches Crazy learns from again, at 5 ms each.
VISIT_SECONDS: Final = 30 * 60  # A visit across tables ends after this long without a bid.

OF_ACCOUNT: Final = "accounts JOIN matches ON id = match WHERE account = ?"
_NOTES: Final = ("hand_orders", "hinted")  # Columns that change without a card being played.


class ConflictError(GopsError):
    """Another program changed the match first. Nothing was saved."""


class Store:
    """The matches of one account.

    Attributes:
        with_each_deal: It is given the id of each new match, in the transaction that adds it.
        visit_spans_tables: Whether the account's visit is told by the times of its bids, as in a
            browser, and not by the life of one `Visit`.
    """

    def __init__(self, database: Database, account: str) -> None:
        self.database, self.account = database, account
        self.with_each_deal: Callable[[int], None] | None = None
        self.visit_spans_tables = False

    def load(self, match_id: int, of_anyone: bool = False) -> MatchInPlay:
        values = (whole_number("a match's id", match_id, 0, MAX_ID), of_anyone, self.account)
        query = """SELECT * FROM matches WHERE id = ?
            AND (? OR EXISTS (SELECT 1 FROM accounts WHERE account = ? AND match = id))"""
        with self.database.reading() as connection:
            row = connection.execute(query, values).fetchone()
        if row is None:
            raise GopsError(f"there is no match {match_id} in the history")
        try:
            return rows.to_match(row)
        except DAMAGE as error:
            raise StorageError(
                f"match {match_id} is damaged ({error}). It is kept, and the others are unharmed"
            ) from None

    def newest(
        self, condition: str, *values: object, most: int = MAX_ID, played_out: bool = False
    ) -> list[MatchInPlay]:
        """The undamaged matches that meet an SQL condition, newest first."""
        query = f"SELECT * FROM {OF_ACCOUNT} AND {condition} ORDER BY match DESC"
        with self.database.reading() as connection:
            matches = _undamaged(connection.execute(query, (self.account, *values)))
            return list(islice((m for m in matches if m.game.over or not played_out), most))

    def add(self, match: MatchInPlay) -> MatchInPlay:
        """The match with its id. It joins the history of each account that has a seat."""
        if not seats_of(self.account, match.seats):
            raise ArgumentError("a saved match needs a person of the account that saves it")
        row = rows.to_row(match)
        accounts = {sitter.account for sitter in match.seats if isinstance(sitter, Person)}

        with self.database.writing() as connection:
            match_id = insert_row(connection, "matches", row)
            for account in accounts - {None}:
                connection.execute("INSERT INTO accounts VALUES (?, ?)", (account, match_id))
            if self.with_each_deal:
                self.with_each_deal(match_id)
        return replace(match, id=match_id)

    def save(self, match: MatchInPlay) -> MatchInPlay:
        """Save a laid card, a round or a result, unless another program has saved one since."""
        (saved,) = self.save_all([match])
        if saved is None:
            raise ConflictError(
                f"another gops has changed match {match.id} first, so that was not played"
            )
        return saved

    def save_all(self, matches: Sequence[MatchInPlay]) -> list[MatchInPlay | None]:
        """In one transaction. None stands for a match that another program has changed."""
        saved = [replace(match, revision=match.revision + 1) for match in matches]
        updates = list(map(_update, saved))
        with self.database.writing() as connection:
            counts = [connection.execute(*update).rowcount for update in updates]
        return [match if count else None for match, count in zip(saved, counts, strict=True)]

    def note(self, match: MatchInPlay) -> None:
        """Save the order of the hands, and the round of the first hint."""
        self.database.change(
            "UPDATE matches SET hand_orders = ?, hinted = coalesce(nullif(hinted, 0), ?) "
            "WHERE id = ? AND status = 'unfinished'",
            (compact_json(match.hand_orders), match.first_hint, match.id),
        )

    def hand_over(self, match_id: int, account: str) -> None:
        """Give this account's seats in a match, and its place in the history, to another."""
        match = self.load(match_id)
        seats = with_account_moved(match.seats, self.account, account)
        with self.database.writing() as connection:
            row = rows.to_row(replace(match, seats=seats, revision=match.revision + 1))
            if not connection.execute(*_replacing(row, match.id)).rowcount:
                raise ConflictError(f"another gops has changed match {match.id} first: try again")
            query = "UPDATE accounts SET account = ? WHERE account = ? AND match = ?"
            connection.execute(query, (account, self.account, match.id))

    def unfinished_ids(self) -> set[int]:
        """Of every account."""
        with self.database.reading() as connection:
            query = "SELECT id FROM matches WHERE status = 'unfinished'"
            return {row["id"] for row in connection.execute(query)}

    def forget(self) -> None:
        """Delete the account's settings, and those of its matches that no other account has."""
        with self.database.writing() as connection:
            for query in (
                "DELETE FROM matches WHERE id IN (SELECT match FROM accounts WHERE account = :it) "
                "AND NOT EXISTS (SELECT 1 FROM accounts WHERE match = id AND account != :it)",
                "DELETE FROM accounts WHERE account = :it",
                "DELETE FROM settings WHERE account = :it",
                "DELETE FROM guests WHERE account = :it",
            ):
                connection.execute(query, {"it": self.account})

    def abandon(self, match_id: int) -> None:
        self.database.change(
            "UPDATE matches SET status = 'abandoned', revision = revision + 1 "
            "WHERE id = ? AND status = 'unfinished'",
            (match_id,),
        )

    def last_played(self, seats: tuple[Seat, ...], since: float = 0) -> int | None:
        condition = "status = 'finished' AND seats = ? AND last_bid >= ?"
        found = self.newest(condition, rows.stored_seats(seats), since, most=1, played_out=True)
        return found[0].id if found else None

    def start_of_visit(self) -> float:
        """When the account's last long pause ended, going by each match's deal and last bid."""
        query = (
            f"SELECT CAST(strftime('%s', started) AS REAL), last_bid FROM {OF_ACCOUNT} "
            "AND last_bid ORDER BY match DESC LIMIT ?"
        )
        with self.database.reading() as connection:
            found = connection.execute(query, (self.account, MAX_REMEMBERED)).fetchall()
        start = time.time()
        moments = (moment for row in found for moment in row if isinstance(moment, float))
        for moment in sorted(moments, reverse=True):
            if start - moment > VISIT_SECONDS:
                break
            start = min(start, moment)
        return start

    def matches_up_to(self, last: int | None) -> list[MatchInPlay]:
        """A match and those that it follows, oldest first, without any that are damaged."""
        found: list[sqlite3.Row] = []
        with self.database.reading() as connection:
            query = "SELECT * FROM matches WHERE id = ?"
            while len(found) < MAX_REMEMBERED and (
                row := connection.execute(query, (last,)).fetchone()
            ):
                found.append(row)
                last = row["follows"]
        return [match for match in _undamaged(found[::-1]) if match.game.over]


def _update(match: MatchInPlay) -> tuple[str, dict[str, Any]]:
    """The statement that saves this revision over the one before it."""
    if match.order:  # A card is laid, so the round is still open and the record is unchanged.
        row = rows.open_round(match)
    else:
        row = {key: value for key, value in rows.to_row(match).items() if key not in _NOTES}
    return _replacing(row | {"last_bid": time.time()}, match.id)


def _replacing(row: dict[str, Any], match_id: int) -> tuple[str, dict[str, Any]]:
    changes = ", ".join(f"{column} = :{column}" for column in row)
    query = f"UPDATE matches SET {changes} WHERE id = :id AND revision = :revision - 1"
    return query, row | {"id": match_id}


def _undamaged(found: sqlite3.Cursor | Sequence[sqlite3.Row]) -> Iterator[MatchInPlay]:
    for row in found:
        with suppress(*DAMAGE):
            yield rows.to_match(row)
