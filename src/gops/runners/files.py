"""The files that make a bot what it is, so that a run can tell when one has changed."""

import hashlib
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from stat import S_ISREG
from typing import Any, Final

from gops.errors import LimitError
from gops.runners.commands import Command
from gops.runners.faults import GOPS_FOLDER, library_folders
from gops.runners.folders import LITTER
from gops.runners.names import Spec

MISSING: Final = "missing"  # In place of a digest, for a file that a bot looked for in vain,
WRITTEN: Final = "written"  # and for one that it opened for writing.
MAX_FILES: Final = 20_000
MAX_DIGESTED_BYTES: Final = 100_000_000  # A larger file would take too much of a bot's turn.
BLOCK_BYTES: Final = 1 << 20

_EVENTS: Final = frozenset({"open", "sqlite3.connect", "os.rename", "ctypes.dlopen", "import"})
_DEVICES: Final = ("/dev/", "/proc/", "/sys/")

Files = set[tuple[str, str]]  # An absolute path and a digest, for each version that was met.

_digests: dict[str, tuple[object, str]] = {}  # With the state of the file when it was read.
_digesting: ContextVar[bool] = ContextVar("digesting", default=False)
_log: ContextVar["FileLog | None"] = ContextVar("log", default=None)


def digest(path: str) -> str:
    try:
        stat = os.stat(path)  # noqa: PTH116 - A bot may open a file at every bid.
        state = stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns
        if not S_ISREG(stat.st_mode):
            return MISSING
        if stat.st_size > MAX_DIGESTED_BYTES:
            return f"{stat.st_size} bytes at {int(stat.st_mtime * 1000)}"
        if path not in _digests or _digests[path][0] != state:
            _digests[path] = state, content_digest(Path(path))
    except (OSError, ValueError):
        return MISSING
    return _digests[path][1]


def files_named(found: Spec | Command, path: Path | None, folder: Path) -> list[Path]:
    """The bot's own file or all of its folder, and any file among its parameters or arguments."""
    if isinstance(found, Spec):
        files = _among(found.parameters.values(), found.folder or folder)
    else:
        files = files_in(found)
    return [*files, *(_all_in(path) if path.is_dir() else [path])] if path else files


def files_in(command: Command) -> list[Path]:
    values = (word.partition("=")[2] for word in command.words)  # As in --weights=FILE.
    return _among([*command.words, *values], command.folder)


class FileLog:
    """The files, outside any library, that Python opens while this is watching."""

    def __init__(self) -> None:
        self.files: Files = set()
        self._ignored = (GOPS_FOLDER, *library_folders(), *_DEVICES)

    def watch_all_threads(self) -> None:
        _add_hook(lambda: self)

    @contextmanager
    def watching_this_thread(self) -> Iterator[None]:
        _watch_by_thread()
        token = _log.set(self)
        try:
            yield
        finally:
            _log.reset(token)

    def notice(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            access = arguments[2] & (os.O_WRONLY | os.O_RDWR)
            reads = access != os.O_WRONLY and not arguments[2] & os.O_TRUNC
            self._add(arguments[0], reads, writes=bool(access))
        elif event == "sqlite3.connect":
            self._add(arguments[0], reads=True, writes=True)
        elif event == "os.rename":
            self._add(arguments[1], reads=False, writes=True)
        else:  # An import has a file only if the module is compiled.
            self._add(arguments[1 if event == "import" else 0], reads=True, writes=False)

    def _add(self, file: object, reads: bool, writes: bool) -> None:
        if isinstance(file, str | bytes | os.PathLike) and not _digesting.get():
            path = os.path.abspath(os.fsdecode(file))  # noqa: PTH100
            if not path.startswith(self._ignored) and "__pycache__" not in path:
                if reads:
                    self.files.add((path, digest(path)))
                if writes:
                    self.files.add((path, WRITTEN))


@cache
def _watch_by_thread() -> None:
    """Only once, as a hook cannot be removed."""
    _add_hook(_log.get)


def _add_hook(current_log: Callable[[], FileLog | None]) -> None:
    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event in _EVENTS and (log := current_log()):
            log.notice(event, arguments)

    sys.addaudithook(hook)


def content_digest(path: Path) -> str:
    """Windows' line endings count as no change."""
    total, token = hashlib.sha256(), _digesting.set(True)
    try:
        with path.open("rb") as file:
            while block := file.read(BLOCK_BYTES):
                block += file.read(1) if block.endswith(b"\r") else b""
                total.update(block.replace(b"\r\n", b"\n"))
    finally:
        _digesting.reset(token)
    return total.hexdigest()[:16]


def _among(values: Any, folder: Path) -> list[Path]:
    paths = (folder / value for value in values if isinstance(value, str))
    return [path for path in paths if os.path.isfile(path)]  # noqa: PTH113 - Path's may raise.


def _all_in(top: Path) -> list[Path]:
    files: list[Path] = []
    for folder, subfolders, names in os.walk(top, followlinks=True):
        subfolders[:] = [name for name in subfolders if name not in LITTER]
        files += [Path(folder, name) for name in names if name not in LITTER]
        if len(files) > MAX_FILES:
            raise LimitError(f"{top} has over {MAX_FILES:,} files, too many to watch for changes")
    return files
