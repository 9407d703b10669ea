"""The files of a table: a manifest, and one file for each layer. See docs/formats.md."""

import json
import mmap
import os
import zlib
from array import array
from dataclasses import dataclass, field
from pathlib import Path

from gops._formats import Document, Format
from gops.errors import ArgumentError, TableError
from gops.rules import Rules
from gops.solver.induction._layers import Layers
from gops.solver.problem import Problem, check_solvable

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


_FORMAT = Format("gops-table", 1, "table's manifest", TableError, 100_000, _crc32)
_PROBLEM_KEYS = ("cards", "ties", "objective", "compact")
_LAYER_KEYS = ("size", "index_checksum", "games", "gap")


def write_manifest(folder: Path, manifest: Manifest) -> None:
    problem = {key: getattr(manifest.problem, key) for key in _PROBLEM_KEYS}
    layers = [{key: getattr(entry, key) for key in _LAYER_KEYS} for entry in manifest.layers]
    _FORMAT.write(folder / MANIFEST, {"problem": problem, "layers": layers})


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    if not path.is_file():
        raise TableError(f"{folder} is not a table: it has no {MANIFEST}")
    document = _FORMAT.read(path)
    try:
        problem = Problem(**{key: document["problem"][key] for key in _PROBLEM_KEYS})
        check_solvable(Rules(cards=problem.cards, ties=problem.ties), problem.objective)
        entries = [
            LayerEntry(**{key: entry[key] for key in _LAYER_KEYS}) for entry in document["layers"]
        ]
    except (KeyError, TypeError, ArgumentError) as error:
        raise TableError(f"{path} is damaged: {error}") from None
    return Manifest(problem, entries[: problem.cards])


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
    except OSError as error:
        raise TableError(f"cannot read {path}: {error.strerror}") from None
    if len(data) != entry.size:
        fault = (
            "too long" if isinstance(entry.size, int) and len(data) > entry.size else "truncated"
        )
        raise TableError(f"{path} is {fault}: it has {len(data)} bytes, not {entry.size}")
    sizes = array("I")
    index_bytes = sizes.itemsize * len(layers.streaks(left))
    index = data[-index_bytes:]
    if len(index) != index_bytes or zlib.crc32(index) != entry.index_checksum:
        raise TableError(f"{path} is damaged: the checksum of its index does not match")
    sizes.frombytes(index)
    layers.attach(left, 0, data, sizes, sound=sound)
