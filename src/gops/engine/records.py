"""Game records: versioned JSON that loads by replay."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from gops._core import Game
from gops.engine.checks import show
from gops.engine.rules import Round
from gops.errors import ArgumentError, RecordError
from gops.storage.formats import Format, check_keys, restored_rules, stored_rules

FORMAT = "gops-record"
VERSION = 1
MAX_BYTES = 1_000_000

_RECORD = Format(FORMAT, VERSION, "game record", RecordError, MAX_BYTES)
_KEYS = ("format", "version", "rules", "seed", "prizes", "rounds", "scores", "winner", "checksum")
_ROUND_KEYS = ("prize", "bids", "order", "winner")


def to_record(game: Game) -> dict[str, Any]:
    return _RECORD.seal(
        {
            "rules": stored_rules(game.rules),
            "seed": game.seed,
            "prizes": list(game.prizes),
            "rounds": [_round_entry(played) for played in game.rounds],
            "scores": list(game.scores),
            "winner": game.winner,
        }
    )


def from_record(record: Mapping[str, Any]) -> Game:
    check_keys("the record", _RECORD.check_version(record, "the data"), _KEYS, RecordError)
    for key in ("prizes", "rounds"):
        if not isinstance(record[key], list):
            raise RecordError(f"the record's {key} must be a list, not {show(record[key])}")
    try:
        game = Game(restored_rules(record["rules"]), seed=record["seed"], prizes=record["prizes"])
    except ArgumentError as error:
        raise RecordError(f"the record is invalid: {error}") from None
    for number, entry in enumerate(record["rounds"], 1):
        _replay_round(game, f"round {number} of the record", entry)
    replayed = to_record(game)
    _check_agrees("the record", record, replayed, ("scores", "winner"))
    # Replay cannot notice an edit that leaves a legal game with the same result; this does.
    if record["checksum"] != replayed["checksum"]:
        raise RecordError("the record was edited: its checksum does not match its contents")
    return game


def read_record(path: str | os.PathLike[str]) -> Game:
    """Load the record in a JSON file of at most 1 MB. Raises RecordError."""
    if not isinstance(path, str | os.PathLike):
        raise RecordError(f"path must name a file, not {show(path)}")
    try:
        document = _RECORD.parse(Path(path))
    except RecordError:
        raise
    except (TypeError, ValueError) as error:
        raise RecordError(f"cannot read {show(path)}: {error}") from None
    return from_record(_RECORD.check_version(document, str(path)))


def _round_entry(played: Round) -> dict[str, Any]:
    order = None if played.order is None else list(played.order)
    values = (played.prize, list(played.bids), order, played.winner)
    return dict(zip(_ROUND_KEYS, values, strict=True))


def _replay_round(game: Game, where: str, entry: Any) -> None:
    check_keys(where, entry, _ROUND_KEYS, RecordError)
    if not isinstance(entry["bids"], list):
        raise RecordError(f"{where} must list its bids, not {show(entry['bids'])}")
    try:
        played = game.play(*entry["bids"], order=entry["order"])
    except ArgumentError as error:
        raise RecordError(f"{where} is illegal: {error}") from None
    _check_agrees(where, entry, _round_entry(played), _ROUND_KEYS)


def _check_agrees(
    where: str, stated: Mapping[str, Any], replayed: Mapping[str, Any], keys: tuple[str, ...]
) -> None:
    for key in keys:
        if stated[key] != replayed[key]:
            raise RecordError(
                f"{where} was edited: it gives {key} as {show(stated[key])}, "
                f"but replaying it gives {replayed[key]}"
            )
