"""The files of a table: a manifest, and one file for each layer. See docs/formats.md."""

import json
import mmap
import os
import zlib
from array import array
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from gops.errors import TableError
from gops.solver.induction._layers import Layers, damaged
from gops.solver.problem import Problem
from gops.storage.formats import Document, Format

MANIFEST = "table.json"


@dataclass
class LayerEntry:
    """What the manifest says of a finished layer."""

    size: int = 0
    index_checksum: int = 0
    games: int = 0
    gap: float = 0.0

    def __post_init__(self) -> None:
        if min(self.size, self.games) < 0 or not 0 <= self.gap < 1:
            raise ValueError("a layer's size, games or gap is out of range")


@dataclass
class Manifest:
    problem: Problem
    layers: list[LayerEntry] = field(default_factory=list)

    def __post_init__(self) -> None:
        if len(self.layers) > self.problem.cards:
            raise ValueError("it has more layers than cards")


def layer_path(folder: Path, left: int) -> Path:
    return folder / f"layer-{left:02}.bin"


def _crc32(document: Document) -> int:
    return zlib.crc32(json.dumps(document, sort_keys=True).encode())


_FORMAT = Format("gops-table", 3, "table's manifest", TableError, 100_000, _crc32)


def write_manifest(folder: Path, manifest: Manifest) -> None:
    """In the oldest version that can describe it. Version 2 added `slim`, and 3 `prize_order`."""
    body, version = asdict(manifest), 3
    if manifest.problem.prize_order == "shuffled":
        del body["problem"]["prize_order"]
        version = 2
        if not manifest.problem.slim:
            del body["problem"]["slim"]
            version = 1
    replace(_FORMAT, version=version).write(folder / MANIFEST, body)


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    if not path.is_file():
        raise TableError(f"{folder} is not a table: it has no {MANIFEST}")
    return _FORMAT.convert(_FORMAT.read(path), Manifest, path)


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
