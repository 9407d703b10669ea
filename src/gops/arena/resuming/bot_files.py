"""Keeps one score from covering two versions of a bot: none of its files may change in a run."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from gops.errors import BotError
from gops.runners.files import MISSING, WRITTEN, Files, digest

STDOUT, STDERR = 1, 2
CACHE_VERSIONS = 4  # A file that is made once may be read missing, empty, half written and whole.


class BotFiles:
    """The files that a run's bots consist of, by their absolute paths.

    `outputs` are the run's own files, which may lie in a bot's folder and are no part of it.
    """

    def __init__(self, outputs: Iterable[Path] = ()) -> None:
        self.folder = Path.cwd()
        self._outputs = [Path(_canonical(str(path))) for path in outputs]
        self._seen: Files = set()
        self._read: dict[str, set[str]] = defaultdict(set)  # The digest of each version.
        self._written: set[str] = set()
        self._listed: dict[str, str] = {}  # Named by a bot, which may or may not read them.

    def add(self, files: Files) -> None:
        """What the bots have opened. Raises BotError if someone else has changed one."""
        unseen = {(_canonical(file), version) for file, version in files - self._seen}
        self._seen |= files
        self._written |= {f for f, v in unseen if v == WRITTEN or self.is_output(Path(f))}
        for file, version in unseen:
            if version != WRITTEN and not self.is_output(Path(file)):
                self._read[file].add(version)
                if len(self._read[file] - {MISSING}) > 1 and file not in self._written:
                    raise BotError(f"{file} was edited during the run, which would mix two bots")

    def add_listed(self, paths: Iterable[Path]) -> None:
        for file in (_canonical(str(path)) for path in paths if not self.is_output(path)):
            self._listed[file] = digest(file)

    def add_made(self, paths: Iterable[Path]) -> None:
        """Any of these that is not known yet is the run's own, such as a program's log."""
        files = {_canonical(str(path)) for path in paths}
        self._written |= files - self._listed.keys() - self._read.keys()

    def add_changed(self) -> None:
        """For the first moments of a run, when it can only be a bot that has changed a file."""
        self._written.update(self._changed())

    def digests(self) -> dict[str, str]:
        """A file that a bot writes counts only if the bot reads it too, and it has settled."""
        digests = self._listed | {
            f: min(read - {MISSING} or read) for f, read in self._read.items()
        }
        for file in self._written:
            settled = 0 < len(self._read.get(file, ())) <= CACHE_VERSIONS
            digests[file] = digest(file) if settled else WRITTEN
        return digests

    def first_change(self, earlier: dict[str, str]) -> str | None:
        """A file that differs from these digests, or is new. If none does, they are taken in."""
        now = self.digests()
        for file in sorted(earlier.keys() | now.keys()):
            old, new = earlier.get(file), now.get(file)
            if old is None:
                changed = new not in (MISSING, WRITTEN)
            else:
                changed = old not in (WRITTEN, digest(file) if new in (None, WRITTEN) else new)
            if changed and not self.is_output(Path(file)):
                return file
        self._written |= {file for file in earlier if earlier[file] == WRITTEN}
        self._listed |= {file: old for file, old in earlier.items() if old != WRITTEN}
        return None

    def notes(self) -> tuple[str, ...]:
        learned = (
            f"A bot reads back {file}, which it keeps rewriting. If it learns there, its visits "
            "are not independent: the result will not repeat, and its intervals are too narrow."
            for file in sorted(self._read)
            if len(self._read[file]) > CACHE_VERSIONS
        )
        changed = (
            f"{file} changed during the run. If a bot reads it, this result mixes two bots."
            for file in self._changed()
        )
        return (*learned, *changed)

    def _changed(self) -> list[str]:
        """Nothing tells which files a program reads, or who has changed them."""
        unknown = sorted(self._listed.keys() - self._written - self._read.keys())
        return [file for file in unknown if self._listed[file] != digest(file)]

    def is_output(self, path: Path) -> bool:
        """With their locks and drafts, and any file that the shell sends the report to."""
        path = Path(_canonical(str(path)))
        for output in self._outputs:
            name = re.escape(output.name)
            if path.parent == output.parent and re.fullmatch(
                rf"{name}(\.\d+\.tmp)?|\.{name}\.lock", path.name
            ):
                return True
        for stream in (STDOUT, STDERR):
            with suppress(OSError, ValueError):
                if os.path.samestat(os.fstat(stream), path.stat()):
                    return True
        return False


def _canonical(file: str) -> str:
    """A link to a file keeps its own name, so that pointing it elsewhere is a change."""
    folder, name = os.path.split(os.path.abspath(file))  # noqa: PTH100
    return os.path.join(os.path.realpath(folder), name)  # noqa: PTH118
