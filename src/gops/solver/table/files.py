"""The files of a table: a manifest, and one file for each layer. See docs/formats.md."""

import json
import mmap
import os
import zlib
from array import array
from dataclasses import dataclass, field, replace
from pathlib import Path

from gops.engine.checks import show
from gops.engine.rules import Rules
from gops.errors import TableError
from gops.solver.induction._layers import Layers
from gops.solver.induction._solution import damaged
from gops.solver.problem import Problem, check_solvable
from gops.storage.formats import Document, Format

MANIFEST = "table.json"


@dataclass
class LayerEntry:
    """What the manifest says of a finished layer."""

    size: int = 0
    index_checksum: int = 0
    games: int = 0
    gap: float = 0.0


@dataclass
class Manifest:
    problem: Problem
    layers: list[LayerEntry] = field(default_factory=list)


def layer_path(folder: Path, left: int) -> Path:
    return folder / f"layer-{left:02}.bin"


def _crc32(document: Document) -> int:
    return zlib.crc32(json.dumps(document, sort_keys=True).encode())


_FORMAT = Format("gops-table", 2, "table's manifest", TableError, 100_000, _crc32)
_PROBLEM_KEYS = {
    1: ("cards", "ties", "objective", "compact"),
    2: ("cards", "ties", "objective", "compact", "slim"),
}
_LAYER_KEYS = ("size", "index_checksum", "games", "gap")


def write_manifest(folder: Path, manifest: Manifest) -> None:
    version = 2 if manifest.problem.slim else 1  # The oldest that can describe it.
    problem = {key: getattr(manifest.problem, key) for key in _PROBLEM_KEYS[version]}
    layers = [{key: getattr(entry, key) for key in _LAYER_KEYS} for entry in manifest.layers]
    body = {"problem": problem, "layers": layers}
    replace(_FORMAT, version=version).write(folder / MANIFEST, body)


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    if not path.is_file():
        raise TableError(f"{folder} is not a table: it has no {MANIFEST}")
    document = _FORMAT.read(path)
    try:
        problem = _restored_problem(document["problem"], document["version"])
        entries = [_restored_entry(entry) for entry in document["layers"]]
    except (KeyError, TypeError, ValueError) as error:
        raise TableError(f"{path} is damaged: {error}") from None
    return Manifest(problem, entries[: problem.cards])


def _restored_problem(stored: Document, version: int) -> Problem:
    problem = Problem(**{key: stored[key] for key in _PROBLEM_KEYS[version]})
    check_solvable(Rules(cards=problem.cards, ties=problem.ties), problem.objective)
    if (type(problem.cards), type(problem.compact), type(problem.slim)) != (int, bool, bool):
        raise TypeError(f"{show(stored)} is not a problem")
    return problem


def _restored_entry(stored: Document) -> LayerEntry:
    entry = LayerEntry(**{key: stored[key] for key in _LAYER_KEYS})
    counts = entry.size, entry.index_checksum, entry.games
    if not all(type(count) is int and count >= 0 for count in counts) or not 0 <= entry.gap < 1:
        raise ValueError(f"{show(stored)} is not a layer")
    return entry


def map_file(path: Path) -> memoryview:
    """The file's bytes, mapped for as long as the view lives."""
    with path.open("rb") as file:
        if os.fstat(file.fileno()).st_size == 0:
            return memoryview(b"")
        return memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))


def attach_file(folder: Path, layers: Layers, left: int, entry: LayerEntry, *, sound: bool) -> None:
    """Map a finished layer. Its size and index are checked now; see `Layers.attach` for blocks."""
    path = layer_path(folder, left)
    try:
        data = map_file(path)
    except FileNotFoundError as error:
        raise damaged(f"cannot read {path}: {error.strerror}") from None
    except OSError as error:
        raise TableError(f"cannot read {path}: {error.strerror}") from None
    if len(data) != entry.size:
        fault = "too long" if len(data) > entry.size else "truncated"
        raise damaged(f"{path} is {fault}: it has {len(data)} bytes, not {entry.size}")
    sizes = array("I")
    index_bytes = sizes.itemsize * len(layers.streaks(left))
    index = data[-index_bytes:]
    if len(index) != index_bytes or zlib.crc32(index) != entry.index_checksum:
        raise damaged(f"{path} is damaged: the checksum of its index does not match")
    sizes.frombytes(index)
    layers.attach(left, 0, data, sizes, sound=sound)
