"""A match as a row of the database, and back. docs/formats.md describes the columns."""

import json
import sqlite3
import zlib
from collections.abc import Mapping
from datetime import datetime
from functools import lru_cache
from typing import Any, Final, NamedTuple, get_args

from gops._core import Game
from gops.engine.rules import MAX_PLAYERS, Rules
from gops.errors import ArgumentError
from gops.play.match import Absence, MatchInPlay, Proxies, Proxy, Result, Status
from gops.play.seats import Person, Seat, checked_seats, level_of, names_of, seats_of, stored_person
from gops.storage.formats import compact_json, restored_rules, stored_rules

Row = sqlite3.Row | Mapping[str, Any]

# What reading a damaged row can raise. Our own errors for bad values are ValueErrors.
DAMAGE: Final = (LookupError, TypeError, ValueError, RecursionError)

# A list of matches trusts these without replaying the record, so the row's checksum covers them.
CHECKED: Final = ("started", "seats", "rules", "record", "rounds", "scores", "results")
# The same test in SQL, which spares a long list from reading each record into Python.
CHECKSUM_MATCHES: Final = (
    "checksum IS crc32(CAST(printf('%s\n%s\n%s\n%s\n%s\n%s\n%s', "
    "started, seats, rules, record, rounds, scores, ifnull(results, 'None')) AS BLOB))"
)
LISTED: Final = (
    "id, status, started, seats, rules, rounds, scores, results, resigned, hinted, "
    f"{CHECKSUM_MATCHES} AS checksum_matches"
)


class Summary(NamedTuple):
    """A line of an account's history. Of a damaged match, only the `id` is sure to be known.

    Attributes:
        status: `win`, `loss` or `draw` for `seat`; `unfinished`, `abandoned`, `imported` or
            `damaged`.
        seat: The account's seat, or the first of them.
        level: As in Statistics.
        rounds: How many were played.
    """

    id: int
    status: str
    started: datetime | None = None
    seat: int = 0
    seats: tuple[Seat, ...] = ()
    names: tuple[str, ...] = ()
    level: str | None = None
    rules: Rules | None = None
    rounds: int = 0
    scores: tuple[int, ...] = ()
    resigned: int | None = None
    hinted: bool = False


def checksum_of(row: Row) -> int:
    return zlib.crc32("\n".join([str(row[column]) for column in CHECKED]).encode())


def to_row(match: MatchInPlay) -> dict[str, Any]:
    game, results = match.game, match.results
    record = game.record()
    row = {
        "status": match.status,
        "started": match.started.isoformat(),
        "seats": stored_seats(match.seats),
        "rules": compact_json(stored_rules(game.rules)),
        "record": compact_json(record),
        "rounds": len(record["rounds"]),
        "scores": compact_json(game.scores),
        "results": compact_json(results) if match.status == "finished" else None,
        "finished_by": match.finished_by,
        "hand_orders": compact_json(match.hand_orders),
        "hinted": match.first_hint,
        "lots": match.lots,
        "seeded": match.seeded,
        "number": match.number,
        "wins": compact_json(match.wins),
        "follows": match.follows,
        "table_path": match.table_path,
    }
    return row | open_round(match) | {"checksum": checksum_of(row)}


def open_round(match: MatchInPlay) -> dict[str, Any]:
    """The columns that can change while a round stays open."""
    by_seat = [match.absences.get(seat) for seat in range(len(match.seats))]
    return {
        "bids": compact_json(match.bids),
        "laid": compact_json(match.order),
        "resigned": match.resigned,
        "absences": compact_json(by_seat) if match.absences else None,
        "proxies": compact_json([[*card, proxy] for card, proxy in match.proxies.items()]),
        "revision": match.revision,
    }


def to_match(row: Row) -> MatchInPlay:
    """Raises one of DAMAGE."""
    absences = {seat: why for seat, why in enumerate(json.loads(row["absences"] or "[]")) if why}
    if row["resigned"] is not None:  # It is all that version 2 kept.
        absences[row["resigned"]] = "resigned"
    match = MatchInPlay(
        game=Game.from_record(json.loads(row["record"])),
        seats=read_seats(row["seats"]),
        status=row["status"],
        id=row["id"],
        started=datetime.fromisoformat(row["started"]),
        resigned=row["resigned"],
        absences=absences,
        finished_by=row["finished_by"],
        first_hint=row["hinted"],
        proxies=read_proxies(row["proxies"]),
        bids=tuple(json.loads(row["bids"])),
        order=tuple(json.loads(row["laid"])),
        hand_orders=tuple(map(tuple, json.loads(row["hand_orders"]))),
        lots=bool(row["lots"]),
        seeded=bool(row["seeded"]),
        number=row["number"],
        wins=tuple(json.loads(row["wins"])),
        follows=row["follows"],
        table_path=row["table_path"],
        revision=row["revision"],
    )
    if row["checksum"] != checksum_of(row):
        raise ValueError("its checksum does not match")
    _check_playable(match)
    results = read_results(row["status"], row["results"], row["resigned"])
    if match.status != "imported" and results != (match.results or ()):
        raise ValueError("its results do not fit its record")
    return match


def to_summary(row: Row, account: str) -> Summary:
    """Of a LISTED row."""
    try:
        if not row["checksum_matches"]:
            return Summary(row["id"], "damaged")
        results = read_results(row["status"], row["results"], row["resigned"])
        seat, seats, names, level = _describe_seats(row["seats"], account)
        return Summary(
            row["id"],
            results[seat] if results else row["status"],
            datetime.fromisoformat(row["started"]),
            seat,
            seats,
            names,
            level,
            read_rules(row["rules"]),
            row["rounds"],
            tuple(map(int, row["scores"][1:-1].split(","))),
            row["resigned"],
            bool(row["hinted"]),
        )
    except DAMAGE:
        return Summary(row["id"], "damaged")


def stored_seats(seats: tuple[Seat, ...]) -> str:
    entries: list[object] = []
    for sitter in seats:
        if isinstance(sitter, Person):
            entries.append({"name": sitter.name, "account": sitter.account})
        elif isinstance(sitter, str):
            entries.append({"bot": sitter})
        else:  # A save must never name code to run.
            raise ArgumentError("only matches against built-in bots, given by name, can be saved")
    return compact_json(entries)


# A long history repeats a few texts in these columns.
@lru_cache(maxsize=256)
def read_seats(text: str) -> tuple[Seat, ...]:
    return checked_seats(
        [entry["bot"] if "bot" in entry else stored_person(entry) for entry in json.loads(text)]
    )


@lru_cache(maxsize=256)
def read_rules(text: str) -> Rules:
    return restored_rules(json.loads(text))


def read_proxies(text: str) -> Proxies:
    proxies = {(int(number), int(seat)): proxy for number, seat, proxy in json.loads(text)}
    if not set(proxies.values()) <= set(get_args(Proxy)):
        raise ValueError("it has an impossible proxy")
    return proxies


@lru_cache(maxsize=256)
def read_results(status: str, text: str | None, resigned: int | None) -> tuple[Result, ...]:
    """The checksum leaves out the status and who resigned, so they must fit the results."""
    results = tuple(json.loads(text or "[]"))
    losers = [seat for seat, result in enumerate(results) if result == "loss"]
    if status not in get_args(Status) or (status == "finished") != bool(results):
        raise ValueError("its status does not fit its results")
    may_have_resigned = losers if results else range(MAX_PLAYERS)
    if not set(results) <= set(get_args(Result)) or resigned not in (None, *may_have_resigned):
        raise ValueError("it has an impossible result")
    return results


@lru_cache(maxsize=256)
def _describe_seats(
    text: str, account: str
) -> tuple[int, tuple[Seat, ...], tuple[str, ...], str | None]:
    seats = read_seats(text)
    return seats_of(account, seats)[0], seats, names_of(seats), level_of(seats)


def _check_playable(match: MatchInPlay) -> None:
    seats = range(match.game.rules.players)
    counts = (match.number, match.revision, match.follows or 0, match.first_hint)
    cards = [card for hand in (*match.hand_orders, match.bids) for card in hand if card is not None]
    numbers = (*counts, *match.wins, *match.order, *cards)
    if not all(type(number) is int and number >= 0 for number in numbers):
        raise ValueError("it holds something other than a whole number")
    if {len(match.seats), len(match.bids), len(match.hand_orders), len(match.wins)} != {len(seats)}:
        raise ValueError("it has the wrong number of seats")
    if any(sorted(order) != sorted(match.game.prizes) for order in match.hand_orders):
        raise ValueError("a hand's order is not the whole suit")
    named = {*match.absences, match.finished_by} - {None}
    if not (named <= set(seats) and set(match.absences.values()) <= set(get_args(Absence))):
        raise ValueError("it names an impossible seat or absence")
    if not isinstance(match.table_path, str | None):
        raise ValueError("a column holds an impossible value")
    if match.status != "unfinished":
        return
    if len(match.remaining) < 2:
        raise ValueError("its status does not fit its record")
    if not match.awaited and any(isinstance(sitter, Person) for sitter in match.seats):
        raise ValueError("its round was laid but not played")
    for seat, bid in enumerate(match.bids):
        waiting = isinstance(match.seats[seat], Person) and seat not in match.order
        if bid not in ((None,) if waiting else match.game.view(seat).hand):
            raise ValueError("a laid card is not in its hand")
    if len(set(match.order) & set(seats)) != len(match.order):
        raise ValueError("its order of laying is impossible")
