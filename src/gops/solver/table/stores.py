"""Where a whole solve puts its layers: in memory, or in a folder that it can resume from."""

import os
import zlib
from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from gops.errors import TableError
from gops.solver.induction._layers import Layers
from gops.solver.problem import Problem
from gops.solver.table.files import (
    MANIFEST,
    LayerEntry,
    Manifest,
    attach_file,
    layer_path,
    map_file,
    read_manifest,
    write_manifest,
)


class SolvedBlocks(NamedTuple):
    """The blocks of neighbouring patterns."""

    data: bytes
    sizes: list[int]
    games: int
    gap: float


class MemoryStore:
    """Holds the last two layers, or all of them to `keep` a table."""

    def __init__(self, problem: Problem, layers: Layers, *, keep: bool) -> None:
        self.manifest = Manifest(problem)
        self.layers = layers
        self.keep = keep
        self.entry = LayerEntry()
        self.sizes = array("I")

    @property
    def left(self) -> int:
        """The layer being solved."""
        return len(self.manifest.layers)

    def begin_layer(self) -> int:
        """Returns how many of the layer's patterns are solved already."""
        self.entry, self.sizes = LayerEntry(), array("I")
        return 0

    def add(self, chunk: SolvedBlocks) -> None:
        self.layers.attach(self.left, len(self.sizes), chunk.data, chunk.sizes, sound=True)
        self.count(chunk.sizes, chunk.games, chunk.gap)

    def count(self, sizes: list[int], games: int, gap: float) -> None:
        self.sizes.extend(sizes)
        self.entry.games += games
        self.entry.gap = max(self.entry.gap, gap)

    def end_layer(self) -> None:
        if self.left and not self.keep:
            self.layers.detach(self.left - 1)
        self.manifest.layers.append(self.entry)


class FolderStore(MemoryStore):
    """Appends each layer to its file, and maps it for the next.

    Blocks carry their own checksums, so the sound start of a file is all that a resume needs.
    """

    def __init__(self, manifest: Manifest, layers: Layers, folder: Path) -> None:
        super().__init__(manifest.problem, layers, keep=False)
        self.manifest, self.folder = manifest, folder
        for left, entry in enumerate(manifest.layers):
            attach_file(folder, layers, left, entry, sound=False)
            if left:
                layers.detach(left - 1)

    def begin_layer(self) -> int:
        super().begin_layer()
        path = layer_path(self.folder, self.left)
        path.touch()
        self.count(*self.layers.scan(self.left, 0, map_file(path)))
        os.truncate(path, sum(self.sizes))
        return len(self.sizes)

    def add(self, chunk: SolvedBlocks) -> None:
        with layer_path(self.folder, self.left).open("ab") as file:
            file.write(chunk.data)
        self.count(chunk.sizes, chunk.games, chunk.gap)

    def end_layer(self) -> None:
        with layer_path(self.folder, self.left).open("ab") as file:
            file.write(self.sizes)
            file.flush()
            os.fsync(file.fileno())
            self.entry.size, self.entry.index_checksum = file.tell(), zlib.crc32(self.sizes)
        attach_file(self.folder, self.layers, self.left, self.entry, sound=True)
        super().end_layer()
        write_manifest(self.folder, self.manifest)


def bytes_written(folder: Path, problem: Problem) -> int:
    paths = (layer_path(folder, left) for left in range(problem.cards))
    return sum(path.stat().st_size for path in paths if path.exists())


def _resume_or_begin(folder: Path, problem: Problem) -> Manifest:
    if not (folder / MANIFEST).exists():
        if bytes_written(folder, problem):
            raise TableError(f"{folder} holds layers but no {MANIFEST}: choose an empty folder")
        write_manifest(folder, Manifest(problem))
    manifest = read_manifest(folder)
    if manifest.problem != problem:
        raise TableError(f"{folder} holds a table for {manifest.problem}, not for {problem}")
    return manifest


@contextmanager
def open_folder(folder: Path, problem: Problem, layers: Layers) -> Iterator[FolderStore]:
    """The folder's store, locked against a second solve."""
    import filelock

    advice = ""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with filelock.FileLock(folder / "solve.lock", timeout=0):
            store = FolderStore(_resume_or_begin(folder, problem), layers, folder)
            advice = ". What is solved is kept: run the same solve again to resume"
            yield store
    except filelock.Timeout:
        raise TableError(f"another solve is writing to {folder}") from None
    except OSError as error:
        raise TableError(f"cannot write to {folder}: {error.strerror}{advice}") from None
