"""Game records: versioned JSON that loads by replay."""

import hashlib
import json
import os
from collections.abc import Mapping
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any

from gops._checks import show
from gops._core import Game
from gops.errors import ArgumentError, RecordError
from gops.rules import Round, Rules

FORMAT = "gops-record"
VERSION = 1
MAX_BYTES = 1_000_000

_KEYS = ("format", "version", "rules", "seed", "prizes", "rounds", "scores", "winner", "checksum")
_ROUND_KEYS = ("prize", "bids", "order", "winner")


def to_record(game: Game) -> dict[str, Any]:
    record = {
        "format": FORMAT,
        "version": VERSION,
        "rules": asdict(game.rules),
        "seed": game.seed,
        "prizes": list(game.prizes),
        "rounds": [_round_entry(played) for played in game.rounds],
        "scores": list(game.scores),
        "winner": game.winner,
    }
    # Replay cannot notice an edit that leaves a legal game with the same result; this does.
    canonical = json.dumps(record, sort_keys=True, separators=(",", ":"))
    return record | {"checksum": hashlib.sha256(canonical.encode()).hexdigest()[:16]}


def from_record(record: Mapping[str, Any]) -> Game:
    _check_version(record)
    _check_keys("the record", record, _KEYS)
    _check_keys("the record's rules", record["rules"], tuple(f.name for f in fields(Rules)))
    for key in ("prizes", "rounds"):
        if not isinstance(record[key], list):
            raise RecordError(f"the record's {key} must be a list, not {show(record[key])}")
    try:
        game = Game(Rules(**record["rules"]), seed=record["seed"], prizes=record["prizes"])
    except ArgumentError as error:
        raise RecordError(f"the record is invalid: {error}") from None
    for number, entry in enumerate(record["rounds"], 1):
        _replay_round(game, f"round {number} of the record", entry)
    replayed = to_record(game)
    _check_agrees("the record", record, replayed, ("scores", "winner"))
    if record["checksum"] != replayed["checksum"]:
        raise RecordError("the record was edited: its checksum does not match its contents")
    return game


def read_record(path: str | os.PathLike[str]) -> Game:
    """Load the record in a JSON file of at most 1 MB. Raises RecordError."""
    if not isinstance(path, str | os.PathLike):
        raise RecordError(f"path must name a file, not {show(path)}")
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, TypeError, ValueError) as error:
        raise RecordError(f"cannot read {path}: {getattr(error, 'strerror', error)}") from None
    if len(data) > MAX_BYTES:
        raise RecordError(f"{path} is over 1 MB, too large for a game record")
    if not data.strip():
        raise RecordError(f"{path} is empty")
    try:
        # Given bytes, json detects UTF-8 and UTF-16, with or without a byte order mark.
        record = json.loads(data, object_pairs_hook=_unique_keys)
    except RecursionError:
        raise RecordError(f"{path} is nested too deeply for a game record") from None
    except ValueError as error:
        raise RecordError(f"{path} is not one valid JSON document: {error}") from None
    return from_record(record)


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    entries: dict[str, Any] = {}
    for key, value in pairs:
        if key in entries:
            raise ValueError(f"the key {show(key)} appears twice")
        entries[key] = value
    return entries


def _round_entry(played: Round) -> dict[str, Any]:
    order = None if played.order is None else list(played.order)
    values = (played.prize, list(played.bids), order, played.winner)
    return dict(zip(_ROUND_KEYS, values, strict=True))


def _replay_round(game: Game, where: str, entry: Any) -> None:
    _check_keys(where, entry, _ROUND_KEYS)
    if not isinstance(entry["bids"], list):
        raise RecordError(f"{where} must list its bids, not {show(entry['bids'])}")
    try:
        played = game.play(*entry["bids"], order=entry["order"])
    except ArgumentError as error:
        raise RecordError(f"{where} is illegal: {error}") from None
    _check_agrees(where, entry, _round_entry(played), _ROUND_KEYS)


def _check_version(record: object) -> None:
    if not isinstance(record, Mapping) or record.get("format") != FORMAT:
        raise RecordError(f'not a game record: expected a JSON object with "format": "{FORMAT}"')
    version = record.get("version")
    if type(version) is not int or version < 1:
        raise RecordError(f"the record has no valid version: {show(version)}")
    if version > VERSION:
        raise RecordError(f"the record has version {show(version)}, from a newer gops: upgrade")


def _check_keys(where: str, entry: object, keys: tuple[str, ...]) -> None:
    if not isinstance(entry, Mapping):
        raise RecordError(f"{where} must be a JSON object, not {show(entry)}")
    if missing := [key for key in keys if key not in entry]:
        raise RecordError(f"{where} lacks {', '.join(missing)}")
    if unknown := [key for key in entry if key not in keys]:
        raise RecordError(f"{where} has an unknown key, {show(unknown[0])}")


def _check_agrees(
    where: str, stated: Mapping[str, Any], replayed: Mapping[str, Any], keys: tuple[str, ...]
) -> None:
    for key in keys:
        if stated[key] != replayed[key]:
            raise RecordError(
                f"{where} was edited: it gives {key} as {show(stated[key])}, "
                f"but replaying it gives {replayed[key]}"
            )
