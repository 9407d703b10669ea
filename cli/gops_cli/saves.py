"""Saved matches, the statistics that follow from them, and settings."""

import json
import sqlite3
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime
from typing import Literal

import gops
from gops_cli.database import Database

Status = Literal["unfinished", "abandoned", "imported", "win", "loss", "draw"]

_HAS_RESULT = "status IN ('win', 'loss', 'draw')"


class ConflictError(gops.GopsError):
    """Another `gops play` got there first. Nothing was saved."""


@dataclass(frozen=True)
class Match:
    """A game with the person in seat 0, and all that it takes to continue it.

    Attributes:
        difficulty: The bot in the other seats. None for an imported game.
        table_path: The solution table that `perfect` plays from.
        bot_bids: The cards that the bots have chosen for the round in progress.
        memory: The ids of the finished matches that the bots had learned from at the deal.
        number: How many matches its visit had dealt before it.
        hand_order: The whole suit, in the order the person keeps it.
    """

    game: gops.Game
    status: Status
    difficulty: str | None = None
    table_path: str | None = None
    bot_bids: tuple[int, ...] = ()
    memory: tuple[int, ...] = ()
    number: int = 0
    hand_order: tuple[int, ...] = ()
    hinted: bool = False
    started: datetime = field(default_factory=lambda: datetime.now(UTC).replace(microsecond=0))
    id: int = 0


@dataclass
class Tally:
    """The results at one difficulty under one set of rules. A streak is a run of wins."""

    difficulty: str
    rules: gops.Rules
    wins: int = 0
    losses: int = 0
    draws: int = 0
    streak: int = 0
    best_streak: int = 0

    @property
    def win_rate(self) -> float:
        return self.wins / max(1, self.wins + self.losses + self.draws)

    def count(self, status: Status) -> None:
        self.wins += status == "win"
        self.losses += status == "loss"
        self.draws += status == "draw"
        self.streak = self.streak + 1 if status == "win" else 0
        self.best_streak = max(self.best_streak, self.streak)


class Saves:
    """Every method is one transaction."""

    def __init__(self) -> None:
        self._database = Database()

    def unfinished(self) -> Match | None:
        return next(iter(self._select("status = 'unfinished'")), None)

    def match(self, match_id: int) -> Match:
        for match in self._select("id = ?", match_id):
            return match
        raise gops.GopsError(f"there is no match {match_id}: gops history lists them")

    def history(self) -> list[Match]:
        """Every match, oldest first."""
        return self._select("1")

    def latest_finished(self) -> Match:
        """The newest match that was played out, here or in an imported record."""
        since = f"id >= (SELECT coalesce(max(id), 0) FROM matches WHERE {_HAS_RESULT})"
        for match in reversed(self._select(since)):
            if match.game.over:
                return match
        raise gops.GopsError("there is no finished match yet: start one with gops play")

    def unaided_duels(self, most: int) -> list[Match]:
        """The latest two-player matches that were finished without a hint, oldest first."""
        return self._select(
            f"id IN (SELECT id FROM matches WHERE {_HAS_RESULT} AND NOT hinted "
            "AND json_extract(rules, '$.players') = 2 ORDER BY id DESC LIMIT ?)",
            most,
        )

    def statistics(self) -> list[Tally]:
        """Counted from the matches themselves, so no result can be missed or counted twice."""
        tallies: dict[tuple[str, str], Tally] = {}
        with self._database.reading() as connection:
            for difficulty, rules, status in connection.execute(
                f"SELECT difficulty, rules, status FROM matches WHERE {_HAS_RESULT} ORDER BY id"
            ):
                if (difficulty, rules) not in tallies:
                    try:
                        tally = Tally(str(difficulty), gops.Rules(**json.loads(rules)))
                    except (TypeError, ValueError) as error:
                        raise self._database.damaged(f"unreadable rules: {error}") from None
                    tallies[difficulty, rules] = tally
                tallies[difficulty, rules].count(status)
        return list(tallies.values())

    def begin(self, match: Match, abandon: Match | None) -> Match:
        """Add a match in play. Only the unfinished match named by `abandon` makes way for it."""
        with self._database.writing() as connection:
            row = connection.execute(
                "SELECT id FROM matches WHERE status = 'unfinished'"
            ).fetchone()
            if row:
                if abandon is None or abandon.id != row["id"]:
                    raise ConflictError(f"another gops play has just begun match {row['id']}")
                connection.execute("UPDATE matches SET status = 'abandoned' WHERE id = ?", (*row,))
            return _insert(connection, match)

    def advance(self, match: Match) -> None:
        """Save one more round, with the bots' next bids or the result, unless that was done."""
        with self._database.writing() as connection:
            row = connection.execute(
                "SELECT * FROM matches WHERE id = ? AND status = 'unfinished'", (match.id,)
            ).fetchone()
            if not row or len(self._decode(row).game.rounds) + 1 != len(match.game.rounds):
                raise ConflictError(
                    f"another gops play has changed match {match.id}, so that bid was not played"
                )
            record, bot_bids = _encode(match.game.record()), _encode(match.bot_bids)
            connection.execute(
                "UPDATE matches SET status = ?, record = ?, bot_bids = ?, table_path = ? "
                "WHERE id = ?",
                (match.status, record, bot_bids, match.table_path, match.id),
            )

    def arrange(self, match: Match) -> None:
        with self._database.writing() as connection:
            connection.execute(
                "UPDATE matches SET hand_order = ? WHERE id = ?",
                (_encode(match.hand_order), match.id),
            )

    def mark_hinted(self, match: Match) -> None:
        with self._database.writing() as connection:
            connection.execute(
                "UPDATE matches SET hinted = 1 WHERE id = ? AND status = 'unfinished'", (match.id,)
            )

    def add_imported(self, game: gops.Game) -> tuple[Match, bool]:
        """The game's entry in the history, and whether it is new there."""
        with self._database.writing() as connection:
            record = _encode(game.record())
            row = connection.execute("SELECT * FROM matches WHERE record = ?", (record,)).fetchone()
            if row:
                return self._decode(row), False
            return _insert(connection, Match(game, "imported")), True

    def setting(self, name: str, default: bool) -> bool:
        with self._database.reading() as connection:
            row = connection.execute(
                "SELECT value FROM settings WHERE name = ?", (name,)
            ).fetchone()
        return bool(row["value"]) if row else default

    def change_setting(self, name: str, value: bool) -> None:
        with self._database.writing() as connection:
            connection.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (name, value))

    def _select(self, condition: str, *values: object) -> list[Match]:
        with self._database.reading() as connection:
            query = f"SELECT * FROM matches WHERE {condition} ORDER BY id"
            rows = connection.execute(query, values).fetchall()
        return [self._decode(row) for row in rows]

    def _decode(self, row: sqlite3.Row) -> Match:
        try:
            match = Match(
                game=gops.Game.from_record(json.loads(row["record"])),
                status=row["status"],
                difficulty=row["difficulty"],
                table_path=row["table_path"],
                bot_bids=_numbers(json.loads(row["bot_bids"])),
                memory=_numbers(json.loads(row["memory"])),
                number=int(row["number"]),
                hand_order=_numbers(json.loads(row["hand_order"])),
                hinted=bool(row["hinted"]),
                started=datetime.fromisoformat(row["started"]),
                id=row["id"],
            )
            if match.status == "unfinished":
                _check_playable(match)
        except (IndexError, TypeError, ValueError, RecursionError) as error:
            raise self._database.damaged(f"match {row[0]}: {error}") from None
        return match


def _encode(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _numbers(items: Iterable[object]) -> tuple[int, ...]:
    numbers = [item for item in items if isinstance(item, int) and 0 < item < 2**63]
    if numbers != items:
        raise ValueError("expected a list of positive whole numbers")
    return tuple(numbers)


def _check_playable(match: Match) -> None:
    game = match.game
    if game.over or match.difficulty is None:
        raise ValueError("it is not a match in play")
    hands = game.view(0).hands[1:]
    if len(match.bot_bids) != len(hands) or any(
        bid not in hand for bid, hand in zip(match.bot_bids, hands, strict=True)
    ):
        raise ValueError("the bot's bid is not in its hand")
    if sorted(match.hand_order) != sorted(game.prizes):
        raise ValueError("the hand's order is not the whole suit")


def _insert(connection: sqlite3.Connection, match: Match) -> Match:
    columns = {
        "status": match.status,
        "started": match.started.isoformat(),
        "difficulty": match.difficulty,
        "table_path": match.table_path,
        "rules": _encode(asdict(match.game.rules)),
        "record": _encode(match.game.record()),
        "bot_bids": _encode(match.bot_bids),
        "memory": _encode(match.memory),
        "number": match.number,
        "hand_order": _encode(match.hand_order),
        "hinted": match.hinted,
    }
    placeholders = ", ".join(f":{name}" for name in columns)
    query = f"INSERT INTO matches ({', '.join(columns)}) VALUES ({placeholders})"
    return replace(match, id=connection.execute(query, columns).lastrowid or 0)
