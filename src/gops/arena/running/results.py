"""What a run has played so far, and the two files that keep it: the checkpoint and the records."""

import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, Final, NamedTuple

from gops._checks import checked_path
from gops._formats import Format, stored_rules
from gops.arena.running.settings import Settings, Traits
from gops.arena.statistics.tally import Tally
from gops.errors import ArgumentError, CheckpointError, GopsError

CHECKPOINT: Final = Format("gops-checkpoint", 1, "checkpoint", CheckpointError, 200_000_000)
TALLY_KEYS: Final = ("products", "outcomes", "bids", "forfeits", "faults")
SAVE_SECONDS: Final = 1.0

FilePath = str | os.PathLike[str]


class _Totals(NamedTuple):
    """Replaced whole, so that Ctrl-C at any moment leaves them in step."""

    tallies: tuple[Tally, ...]
    games: int
    record_bytes: int


class Results:
    def __init__(self, checkpoint: FilePath | None, records: FilePath | None) -> None:
        self._checkpoint = None if checkpoint is None else checked_path("checkpoint", checkpoint)
        self._records = None if records is None else checked_path("records", records)
        if self._checkpoint and self._records and self._checkpoint == self._records:
            raise ArgumentError("the checkpoint and the records need a file each")
        self._saved = _read(self._checkpoint) if self._checkpoint else None
        self._totals = _Totals((), 0, 0)
        self._described: dict[str, Any] | None = None
        self._file: IO[bytes] | None = None
        self._next_save = 0.0

    @property
    def saved_seed(self) -> int | None:
        return self._saved["settings"].get("seed") if self._saved else None

    @property
    def tallies(self) -> tuple[Tally, ...]:
        return self._totals.tallies

    @property
    def games(self) -> int:
        return self._totals.games

    def open(self, settings: Settings, traits: list[Traits]) -> None:
        """Take up the checkpoint if there is one, and make sure that both files can be written."""
        described = json.loads(json.dumps(_describe(settings, traits)))
        if self._saved:
            for key, value in described.items():
                if self._saved["settings"].get(key) != value:
                    what = "bots' source code" if key == "code" else key
                    raise CheckpointError(
                        f"{self._checkpoint} is from a run that differs in its {what}: "
                        "repeat that run's arguments, or use another file"
                    )
            tallies = tuple(Tally(**tally) for tally in self._saved["tallies"])
            totals = _Totals(tallies, sum(t.games for t in tallies), self._saved["record_bytes"])
        else:
            totals = _Totals((Tally(),) * len(settings.lineups), 0, 0)
        if self._records:
            with _writing(self._records, GopsError):
                self._open_records(self._records, totals.record_bytes)
        self._totals, self._described = totals, described
        self._save()

    def add(self, lineup: int, tally: Tally, records: bytes) -> None:
        tallies, games, record_bytes = self._totals
        if self._file:
            with _writing(self._records, GopsError):
                self._file.write(records)
                self._file.flush()
        merged = (*tallies[:lineup], tallies[lineup] + tally, *tallies[lineup + 1 :])
        self._totals = _Totals(merged, games + tally.games, record_bytes + len(records))
        if time.monotonic() >= self._next_save:
            self._save()

    def close(self) -> None:
        try:
            self._save()
        finally:
            if self._file:
                with suppress(OSError):  # Anything left unwritten has been reported already.
                    self._file.close()

    def _open_records(self, path: Path, length: int) -> None:
        if not length:
            self._file = path.open("wb")
        elif path.is_file() and path.stat().st_size >= length:
            os.truncate(path, length)  # Games after the checkpoint will be played again.
            self._file = path.open("ab")
        else:
            raise CheckpointError(f"{path} lacks games that {self._checkpoint} has counted")

    def _save(self) -> None:
        if self._checkpoint is None or self._described is None:
            return
        started = time.monotonic()
        tallies = [{key: getattr(t, key) for key in TALLY_KEYS} for t in self._totals.tallies]
        body = {
            "settings": self._described,
            "tallies": tallies,
            "record_bytes": self._totals.record_bytes,
        }
        with _writing(self._checkpoint, CheckpointError):
            CHECKPOINT.write(self._checkpoint, body)
        # A huge tournament or a slow disk saves less often, to keep to a twentieth of the time.
        self._next_save = started + max(SAVE_SECONDS, 20 * (time.monotonic() - started))


@contextmanager
def _writing(path: Path | None, kind: type[GopsError]) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise kind(f"cannot write {path}: {error.strerror}") from None


def _describe(settings: Settings, traits: list[Traits]) -> dict[str, Any]:
    """All that the results depend on."""
    return {
        "bots": [entrant.name for entrant in settings.entrants],
        "code": [found.fingerprint for found in traits],
        "pairings": settings.lineups,
        "rules": stored_rules(settings.rules),
        "games": settings.games,
        "seed": settings.seed,
        "visit": settings.visit,
        "sprt": settings.sprt,
        "kind": "tournament" if settings.count_bids else "match",
        "records": settings.keep_records,
    }


def _read(path: Path) -> dict[str, Any] | None:
    """The checkpoint in a file, or None if the file is missing or empty."""
    if path.exists() and not path.is_file():
        raise CheckpointError(f"{path} is not a checkpoint")
    return CHECKPOINT.read(path) if path.exists() and path.stat().st_size else None
