"""Opening a run's file of records, without harm to a file that is not that run's."""

import json
import os
import zlib
from pathlib import Path
from typing import IO, Final

from gops.arena.records import LINE
from gops.arena.resuming.checkpoints import Totals
from gops.arena.settings import Settings
from gops.errors import CheckpointError, GopsError
from gops.storage.formats import stored_rules

BLOCK_BYTES: Final = 1 << 20

_OPENING: Final = f'{{"format":"{LINE.name}"'.encode()


def start(path: Path, overwrite: bool) -> IO[bytes]:
    """`overwrite` replaces an earlier run's games, and no other kind of file."""
    _check_holds_games(path)
    if path.is_file() and path.stat().st_size and not overwrite:
        raise GopsError(
            f"{path} holds an earlier run's games: use another file, or replace them with "
            "--overwrite (overwrite=True)"
        )
    return path.open("wb")


def resume(path: Path, checkpoint: Path, settings: Settings, totals: Totals) -> IO[bytes]:
    """Any games after those that the checkpoint has counted are cut off, to be played again."""
    _check_holds_games(path)
    if not path.is_file() and not totals.record_bytes:
        return path.open("wb")
    if not path.is_file() or path.stat().st_size < totals.record_bytes:
        raise CheckpointError(f"{path} lacks games that {checkpoint} has counted")
    with path.open("rb") as file:
        ours = _starts_alike(file, settings, totals) and _goes_on_alike(file, settings, totals)
    if not ours:
        raise CheckpointError(f"{path} holds the games of another run than {checkpoint}")
    os.truncate(path, totals.record_bytes)
    return path.open("ab")


def _check_holds_games(path: Path) -> None:
    if path.is_file():
        with path.open("rb") as file:
            if not _OPENING.startswith(file.read(len(_OPENING))):
                raise GopsError(
                    f"{path} holds something other than the arena's games, and would be "
                    "overwritten: use another file"
                )


def _starts_alike(file: IO[bytes], settings: Settings, totals: Totals) -> bool:
    if totals.games and not _is_game(file.readline(LINE.max_bytes), 0, settings):
        return False
    file.seek(0)
    crc = lines = 0
    while block := file.read(min(BLOCK_BYTES, totals.record_bytes - file.tell())):
        crc, lines = zlib.crc32(block, crc), lines + block.count(b"\n")
    return lines == totals.games and totals.record_crc in (None, crc)


def _goes_on_alike(file: IO[bytes], settings: Settings, totals: Totals) -> bool:
    index = totals.games
    while (line := file.readline(LINE.max_bytes)).endswith(b"\n"):
        if not _is_game(line, index, settings):
            return False
        index += 1
    return len(line) < LINE.max_bytes  # A kill may have cut the last line short.


def _is_game(line: bytes, index: int, settings: Settings) -> bool:
    """Whether this could be the run's line of that index."""
    lineup, number = divmod(index, settings.games)
    try:
        game = json.loads(line)
        return bool(
            set(game["bots"]) == {settings.entrants[e].name for e in settings.lineups[lineup]}
            and game["game"] == number + 1
            and game["record"]["seed"] == settings.seed
            and game["record"]["rules"] == stored_rules(settings.rules)
        )
    except (ValueError, LookupError, TypeError, RecursionError):
        return False
