"""What a run has played so far, and the two files that keep it: the checkpoint and the records."""

import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, Final, Self

from gops.arena.records import FilePath
from gops.arena.resuming import checkpoints, fingerprints, record_file
from gops.arena.resuming.bot_files import BotFiles
from gops.arena.resuming.checkpoints import Totals
from gops.arena.settings import Settings
from gops.arena.statistics.tally import Tally
from gops.engine.checks import checked_path, show
from gops.errors import ArgumentError, CheckpointError, GopsError, UnknownBotError
from gops.runners.files import Files
from gops.runners.runner import Conditions, Entrant
from gops.storage.formats import Document
from gops.storage.locks import locked

SAVE_SECONDS: Final = 1.0
LAST_SAVE_TRIES: Final = 20
RETRY_SECONDS: Final = 0.1
HELD_OPEN: Final = (5, 32)  # Windows' errors for replacing a file that a reader has open.


class Results:
    """Its files are locked for the length of a `with` block.

    Attributes:
        files: Those of the bots.
        notes: What a reader of the result must be told.
    """

    def __init__(
        self,
        checkpoint: FilePath | None,
        records: FilePath | None,
        overwrite: bool,
        outputs: Iterable[FilePath] = (),
    ) -> None:
        self._checkpoint = None if checkpoint is None else checked_path("checkpoint", checkpoint)
        self._records = None if records is None else checked_path("records", records)
        if self._checkpoint and self._records and self._checkpoint == self._records:
            raise ArgumentError("the checkpoint and the records need a file each")
        if isinstance(outputs, str) or not isinstance(outputs, Iterable):
            raise ArgumentError(f"outputs must be a list of paths, not {show(outputs)}")
        others = [checked_path("an output", path) for path in outputs]
        self.files = BotFiles(filter(None, [self._checkpoint, self._records, *others]))
        self._overwrite = overwrite
        self._files_before: set[Path] = set()
        self._named_files: Callable[[], list[Path]] = list
        self.notes: tuple[str, ...] = ()
        self._saved: Document | None = None
        self._totals = Totals(())
        self._described: Document | None = None
        self._file: IO[bytes] | None = None
        self._playing = False
        self._next_save = 0.0

    def __enter__(self) -> Self:
        with ExitStack() as locks:
            for path, error in ((self._checkpoint, CheckpointError), (self._records, GopsError)):
                if path and (path.is_file() or not path.exists()):  # A pipe may be shared.
                    locks.enter_context(_locked(path, error))
            self._saved = checkpoints.read(self._checkpoint) if self._checkpoint else None
            self._locks = locks.pop_all()
        return self

    def __exit__(self, *error: object) -> None:
        self._locks.close()

    @property
    def saved_seed(self) -> int | None:
        seed = self._saved["settings"].get("seed") if self._saved else None
        return seed if type(seed) is int else None

    @property
    def has_every_lineup(self) -> bool:
        """A checkpoint of version 1 or 2 has every trio, however large its field."""
        return self._saved is not None and self._saved["version"] < 3

    @property
    def tallies(self) -> tuple[Tally, ...]:
        return self._totals.tallies

    @property
    def games(self) -> int:
        return self._totals.games

    def list_files(self, given: list[Entrant], conditions: Conditions) -> None:
        """Call this before any bot runs, as a file that then appears is one that it has written."""
        for entrant in given if self._checkpoint else ():
            with suppress(UnknownBotError):  # That is reported when it is examined.
                self._files_before.update(fingerprints.file_lister([entrant], conditions)())

    def open(self, settings: Settings, given: list[Entrant], loaded: Files) -> None:
        """Take up the checkpoint if there is one, and make sure that both files can be written."""
        checkpoint, totals = self._checkpoint, Totals((Tally(),) * len(settings.lineups))
        described = checkpoints.describe(settings, given) if checkpoint else None
        self.files.add(loaded)
        if checkpoint and described:
            self._named_files = fingerprints.file_lister(given, settings.conditions)
            earlier = self._files_before.intersection(self._named_files())
            self.files.add_listed(earlier)
            if self._saved:
                totals, self.notes = checkpoints.resume(
                    checkpoint, self._saved, described, settings, given, self.files
                )
        if self._records:
            with _writing(self._records, GopsError):
                if checkpoint and self._saved:
                    self._file = record_file.resume(self._records, checkpoint, settings, totals)
                else:
                    self._file = record_file.start(self._records, self._overwrite)
        self._totals, self._described = totals, described
        self._save()

    def add(self, lineup: int, tally: Tally, records: bytes, files: Files) -> None:
        self.files.add(files)
        if not self._playing:
            self._playing = True
            self.files.add_changed()
        if self._file:
            with _writing(self._records, GopsError):
                self._file.write(records)
                self._file.flush()
        tallies, crc = self._totals.tallies, self._totals.record_crc
        self._totals = Totals(
            (*tallies[:lineup], tallies[lineup] + tally, *tallies[lineup + 1 :]),
            self._totals.games + tally.games,
            self._totals.record_bytes + len(records),
            None if crc is None else zlib.crc32(records, crc),
        )
        if time.monotonic() >= self._next_save:
            self._save()

    def close(self) -> None:
        self.notes = tuple(dict.fromkeys(self.notes + self.files.notes()))
        try:
            for _ in range(LAST_SAVE_TRIES):
                if self._save():
                    return
                time.sleep(RETRY_SECONDS)
            self.notes += (f"{self._checkpoint} is out of date: another program holds it open.",)
        finally:
            if self._file:
                with suppress(OSError):  # Anything left unwritten has been reported already.
                    self._file.close()

    def _save(self) -> bool:
        """False if it must wait for a reader. The older checkpoint is still a sound one."""
        if self._checkpoint is None or self._described is None:
            return True
        started = time.monotonic()
        with _writing(self._checkpoint, CheckpointError):
            try:
                with suppress(GopsError):  # A bot's folder has gone, which a resume will report.
                    self.files.add_made(self._named_files())
                checkpoints.write(
                    self._checkpoint, self._described, self._totals, self.files, self.notes
                )
            except PermissionError as error:
                if getattr(error, "winerror", None) not in HELD_OPEN:
                    raise
                return False
            finally:
                # A huge tournament or a slow disk saves less often: a twentieth of the time.
                self._next_save = started + max(SAVE_SECONDS, 20 * (time.monotonic() - started))
        return True


@contextmanager
def _locked(path: Path, kind: type[GopsError]) -> Iterator[None]:
    """The lock is a file of its own, as a checkpoint is replaced at each save."""
    lock = path.with_name(f".{path.name}.lock")
    busy = kind(f"{path} is in use by another run: wait for it, or use another file")
    with ExitStack() as held:
        with _writing(path, kind):
            held.enter_context(locked(lock, busy))
        try:
            yield
        finally:
            with suppress(OSError):
                lock.unlink()


@contextmanager
def _writing(path: Path | None, kind: type[GopsError]) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise kind(f"cannot write {path}: {error.strerror}") from None
