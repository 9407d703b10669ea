"""The file of a run's games, in JSON Lines: writing a line, and reading games back."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Final, NamedTuple, TypedDict

from gops._core import Game
from gops.engine.checks import checked_path, show, whole_number
from gops.errors import LimitError, RecordError
from gops.storage.formats import Format, compact_json
from gops.storage.text import open_text

LINE: Final = Format("gops-arena-game", 2, "game from the arena", RecordError, 100_000_000)
HEAD_LENGTH: Final = 8192
MAX_ROWS: Final = 3_000_000  # About 1.5 GB of dicts.
MAX_NUMBER: Final = 2**63 - 1

FilePath = str | os.PathLike[str]


class Forfeit(NamedTuple):
    seat: int
    reason: str


@dataclass(frozen=True)
class RecordedGame:
    """A game that the arena played.

    Attributes:
        game: After a forfeit, it stops where the fault came.
        number: Its number within its pairing, from 1.
        bots: The names, in seat order.
        exchanges: Each request to a language model: its `seat`, `round`, `prompt`, `reply`,
            `input_tokens` and `output_tokens`.
    """

    game: Game
    number: int
    bots: tuple[str, ...]
    forfeit: Forfeit | None
    exchanges: tuple[dict[str, Any], ...] = ()


class _StoredForfeit(TypedDict):
    seat: int
    reason: str


@dataclass
class _Line:
    game: int
    bots: tuple[str, ...]
    forfeit: _StoredForfeit | None
    record: dict[str, Any]
    exchanges: tuple[dict[str, Any], ...] = ()


def read_game(path: FilePath, number: int = 1) -> RecordedGame:
    """The game on line `number`, from 1, of a file written by `records=`. Raises RecordError."""
    path, number = checked_path("path", path), whole_number("number", number, 1, MAX_NUMBER)
    count = 0
    for count, line in _lines(path):
        if count == number:
            return _parse(line, f"line {count} of {path}")
    raise RecordError(f"{path} has no game {number:,}: it ends at line {count:,}")


def read_games(path: FilePath) -> list[dict[str, Any]]:
    """A row for each round in a file written by `records=`, ready for `pandas.DataFrame`.

    The keys are `line`, `game`, `round`, `prize`, `stake`, `winner` (a seat or None) and `forfeit`
    (the seat that went on to forfeit the game, or None), and for each seat S, `bot_S`, `bid_S` and
    `score_S` after the round. Raises RecordError, or LimitError beyond 3,000,000 rows.
    """
    path = checked_path("path", path)
    rows: list[dict[str, Any]] = []
    for count, line in _lines(path):
        if line.strip():
            rows += _rows(count, _parse(line, f"line {count} of {path}"))
        if len(rows) > MAX_ROWS:
            raise LimitError(f"{path} has over {MAX_ROWS:,} rounds: split it between lines")
    return rows


def holds_arena_games(path: Path) -> bool:
    """Only a regular file is looked into, because a pipe can be read just once."""
    with suppress(OSError, ValueError):
        if path.is_file():
            with open_text(path) as file:
                return LINE.name in file.read(HEAD_LENGTH)
    return False


def to_line(recorded: RecordedGame) -> str:
    line = {
        "format": LINE.name,
        "version": 1,
        "game": recorded.number,
        "bots": recorded.bots,
        "forfeit": recorded.forfeit and recorded.forfeit._asdict(),
        "record": recorded.game.record(),
    }
    if recorded.exchanges:  # Any other game can still be read by an older gops.
        line |= {"version": 2, "exchanges": recorded.exchanges}
    return compact_json(line) + "\n"


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    count = 0
    try:
        with open_text(path) as text:
            while line := text.readline(LINE.max_bytes):
                count += 1
                if len(line) == LINE.max_bytes:
                    raise RecordError(f"line {count} of {path} is too long for a {LINE.noun}")
                yield count, line
    except OSError as error:
        raise RecordError(f"cannot read {path}: {error.strerror}") from None
    except UnicodeError:
        raise RecordError(f"{path} does not hold the arena's games: it is not UTF-8 text") from None
    if not count:
        raise RecordError(f"{path} is empty")


def _parse(line: str, where: str) -> RecordedGame:
    if line.strip() in ("{", "["):
        raise RecordError(f"{where} is not a whole game: keep a game to a line, as jq -c does")
    stored = LINE.convert(LINE.check_version(LINE.decode(line, where), where), _Line, where)
    try:
        game = Game.from_record(stored.record)
        whole_number("game", stored.game, 1, MAX_NUMBER, RecordError)
        if len(stored.bots) != (players := game.rules.players):
            raise RecordError(f"bots must list {players} names, not {show(stored.bots)}")
        if stored.forfeit:
            whole_number("a forfeit's seat", stored.forfeit["seat"], 0, players - 1, RecordError)
        elif not game.over:
            raise RecordError("the game is unfinished, yet nobody forfeited it")
    except RecordError as error:
        raise RecordError(f"{where}: {error}") from None
    forfeit = Forfeit(**stored.forfeit) if stored.forfeit else None
    return RecordedGame(game, stored.game, stored.bots, forfeit, stored.exchanges)


def _rows(line: int, recorded: RecordedGame) -> Iterator[dict[str, Any]]:
    rounds = zip(recorded.game.rounds, recorded.game.positions()[1:], strict=True)
    for number, (played, after) in enumerate(rounds, 1):
        yield {
            "line": line,
            "game": recorded.number,
            "round": number,
            "prize": played.prize,
            "stake": played.stake,
            **_by_seat("bot", recorded.bots),
            **_by_seat("bid", played.bids),
            "winner": played.winner,
            **_by_seat("score", after.scores),
            "forfeit": recorded.forfeit and recorded.forfeit.seat,
        }


def _by_seat(name: str, values: Sequence[object]) -> dict[str, object]:
    """The keys are interned, so that millions of rows share them."""
    return {sys.intern(f"{name}_{seat}"): value for seat, value in enumerate(values)}
