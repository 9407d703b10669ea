"""Where a whole solve puts its layers: in memory, or in a folder that it can resume or repair."""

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
from gops.storage.locks import locked

NOTHING = memoryview(b"")


class SolvedBlocks(NamedTuple):
    """The blocks of some consecutive patterns."""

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
        self.left = 0  # The layer being solved.
        self.entry = LayerEntry()
        self.sizes = array("I")

    @property
    def patterns_done(self) -> int:
        return len(self.sizes)

    def begin_layer(self) -> None:
        self.entry, self.sizes = LayerEntry(), array("I")

    def add(self, chunk: SolvedBlocks) -> None:
        self.layers.attach(self.left, self.patterns_done, chunk.data, chunk.sizes, sound=True)
        self.count(chunk.sizes, chunk.games, chunk.gap)

    def skip_solved(self) -> bool:
        """Pass over the next patterns, if an earlier solve left them, and say whether it did."""
        return False

    def end_stretch(self) -> None:
        """Called every few seconds, while no thread is solving."""

    def count(self, sizes: list[int], games: int, gap: float) -> None:
        self.sizes.extend(sizes)
        self.entry.size += sum(sizes)
        self.entry.games += games
        self.entry.gap = max(self.entry.gap, gap)

    def end_layer(self) -> None:
        if self.left and not self.keep:
            self.layers.detach(self.left - 1)
        self.manifest.layers[self.left : self.left + 1] = [self.entry]
        self.left += 1


class FolderStore(MemoryStore):
    """Writes each layer to its file, and maps it for the next.

    Resuming and repairing are one job: keep each block whose checksum holds, and solve the others.
    A block's size does not depend on rounding, so a new one takes exactly the place of the old.
    """

    def __init__(self, manifest: Manifest, layers: Layers, folder: Path) -> None:
        super().__init__(manifest.problem, layers, keep=False)
        self.manifest, self.folder = manifest, folder
        self.found = NOTHING  # What the layer's file held at first.
        self.skipped = self.written = False
        # A slim table deletes its low layers, so it starts from the highest of them that is sound.
        highest = min(manifest.problem.lowest_layer, len(manifest.layers) - 1)
        self.left = next(filter(self._is_sound, range(highest, 0, -1)), 0)

    @property
    def path(self) -> Path:
        return layer_path(self.folder, self.left)

    def _is_sound(self, left: int) -> bool:
        path, entry = layer_path(self.folder, left), self.manifest.layers[left]
        sizes = array("I", self.layers.scan(left, 0, map_file(path))[0] if path.exists() else [])
        return bool(sizes) and zlib.crc32(sizes) == entry.index_checksum

    def begin_layer(self) -> None:
        super().begin_layer()
        if not self.path.exists():  # A sound table may be read-only.
            self.path.touch()
        self.found, self.skipped, self.written = map_file(self.path), False, False

    def add(self, chunk: SolvedBlocks) -> None:
        with self.path.open("r+b") as file:
            file.seek(self.entry.size)
            file.write(chunk.data)
        self.written = True
        self.count(chunk.sizes, chunk.games, chunk.gap)

    def skip_solved(self) -> bool:
        rest = self.found[self.entry.size :]
        sizes, games, gap = self.layers.scan(self.left, self.patterns_done, rest)
        self.count(sizes, games, gap)
        self.skipped |= bool(sizes)
        return bool(sizes)

    def end_stretch(self) -> None:
        """Map the layer below afresh, so that what has been read of it does not stay resident."""
        if self.left:
            below = self.left - 1
            self.layers.detach(below)
            attach_file(self.folder, self.layers, below, self.manifest.layers[below], sound=True)

    def end_layer(self) -> None:
        self._write_index()
        if self.left < len(self.manifest.layers):
            listed = self.manifest.layers[self.left]
            if self.skipped and self.entry.index_checksum != listed.index_checksum:
                # The blocks that were kept came from another table, so solve the layer again.
                self.path.unlink()
                return
            # The layers above were solved from the old values, so their gap still counts.
            self.entry.gap = max(self.entry.gap, listed.gap)
        attach_file(self.folder, self.layers, self.left, self.entry, sound=True)
        super().end_layer()
        write_manifest(self.folder, self.manifest)
        for left in range(min(self.left - 1, self.manifest.problem.lowest_layer)):
            layer_path(self.folder, left).unlink(missing_ok=True)

    def _write_index(self) -> None:
        index = self.sizes.tobytes()
        in_place = self.found[self.entry.size :] == index
        self.found = NOTHING  # Windows neither shortens nor deletes a file that is mapped.
        listed = self.left < len(self.manifest.layers)  # If so, it was flushed to disk.
        if self.written or not (in_place and listed):
            with self.path.open("r+b") as file:
                if not in_place:
                    file.seek(self.entry.size)
                    file.write(index)
                    file.truncate()
                os.fsync(file.fileno())
        self.entry.size += len(index)
        self.entry.index_checksum = zlib.crc32(index)


def bytes_written(folder: Path, problem: Problem) -> int:
    paths = (layer_path(folder, left) for left in range(problem.cards))
    return sum(path.stat().st_size for path in paths if path.exists())


def stored_manifest(folder: Path, problem: Problem) -> Manifest:
    """What the folder has of this problem, which may be nothing yet."""
    if not (folder / MANIFEST).exists():
        if bytes_written(folder, problem):
            raise TableError(f"{folder} holds layers but no {MANIFEST}: choose an empty folder")
        return Manifest(problem)
    try:
        manifest = read_manifest(folder)
    except TableError as error:
        raise TableError(
            f"{error}. Without it the layers cannot be checked: choose an empty folder"
        ) from None
    if manifest.problem != problem:
        raise TableError(f"{folder} holds a table for {manifest.problem}, not for {problem}")
    return manifest


@contextmanager
def open_folder(folder: Path, problem: Problem, layers: Layers) -> Iterator[FolderStore]:
    """The folder's store, locked against a second solve."""
    busy, advice = TableError(f"another solve is writing to {folder}"), ""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with locked(folder / "solve.lock", busy):
            manifest = stored_manifest(folder, problem)
            write_manifest(folder, manifest)
            store = FolderStore(manifest, layers, folder)
            advice = ". What is solved is kept: run the same solve again to resume"
            yield store
    except OSError as error:
        raise TableError(f"cannot write to {folder}: {error.strerror}{advice}") from None
