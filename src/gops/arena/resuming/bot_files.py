"""Keeps one score from covering two versions of a bot: none of its files may change in a run."""

import os
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from gops.errors import BotError
from gops.runners.files import MISSING, WRITTEN, Files, digest

STDOUT, STDERR = 1, 2
CACHE_VERSIONS = 4  # A file that is made once is seen missing, written, half written and whole.


class BotFiles:
    """The digest of each file that a run's bots consist of, by its absolute path.

    `outputs` are the run's own files, which may lie in a bot's folder and are no part of it.
    """

    def __init__(self, outputs: Iterable[Path] = ()) -> None:
        self.digests: dict[str, str] = {}
        self.folder = Path.cwd()
        self._seen: Files = set()
        self._versions: Counter[str] = Counter()
        self._outputs = [Path(_canonical(str(path))) for path in outputs]

    def add(self, files: Files) -> None:
        """Raises BotError if a file is not as it was."""
        unseen = files - self._seen
        self._seen |= unseen
        for file, new in sorted(unseen, key=lambda entry: entry[1] != WRITTEN):
            old = self.digests.get(file := _canonical(file))
            self._versions[file] += 1
            if old is None and self.is_output(Path(file)):
                self.digests[file] = WRITTEN
            elif old in (None, MISSING) or new == WRITTEN:
                self.digests[file] = new
            elif old not in (new, WRITTEN) and new != MISSING:
                raise BotError(f"{file} was edited during the run, which would mix two bots' games")

    def notes(self) -> tuple[str, ...]:
        return tuple(
            f"A bot reads back {file}, which it keeps rewriting. If it learns there, its visits "
            "are not independent: the result will not repeat, and its intervals are too narrow."
            for file in sorted(self._versions)
            if self._versions[file] > CACHE_VERSIONS and not self.is_output(Path(file))
        )

    def add_as_written(self, paths: Iterable[Path]) -> None:
        """Those that are not known yet, as when a program has made a log in its folder."""
        for path in paths:
            self.digests.setdefault(_canonical(str(path)), WRITTEN)

    def first_change(self, earlier: dict[str, str]) -> str | None:
        """A file that differs from these digests, or is new. If none does, they are taken in."""
        for file in sorted(earlier.keys() | self.digests.keys()):
            old, new = earlier.get(file, MISSING), self.digests.get(file) or digest(file)
            if old != new and WRITTEN not in (old, new) and not self.is_output(Path(file)):
                return file
        self.add(set(earlier.items()))
        return None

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
