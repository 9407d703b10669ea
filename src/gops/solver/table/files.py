"""The files of a table: a manifest, and one file for each layer. See docs/formats.md."""

import json
import mmap
import os
import zlib
from array import array
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from gops._checks import show
from gops.errors import ArgumentError, TableError
from gops.rules import Rules
from gops.solver.induction._layers import Layers
from gops.solver.problem import Problem, check_solvable

FORMAT = "gops-table"
VERSION = 1
MANIFEST = "table.json"
MAX_MANIFEST_BYTES = 100_000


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


def _checksum(body: dict[str, Any]) -> int:
    return zlib.crc32(json.dumps(body, sort_keys=True).encode())


def write_manifest(folder: Path, manifest: Manifest) -> None:
    body = {"format": FORMAT, "version": VERSION, **asdict(manifest)}
    draft = folder / f"{MANIFEST}.new"
    with draft.open("w", encoding="utf-8") as file:
        json.dump(body | {"checksum": _checksum(body)}, file, indent=1)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(folder / MANIFEST)


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    try:
        with path.open("rb") as file:
            body = json.loads(file.read(MAX_MANIFEST_BYTES))
    except OSError as error:
        raise TableError(f"{folder} is not a table: {MANIFEST}: {error.strerror}") from None
    except (ValueError, RecursionError):
        raise TableError(f"{path} is truncated or damaged: it is not valid JSON") from None
    if not isinstance(body, dict) or body.get("format") != FORMAT:
        raise TableError(f"{path} is not the manifest of a gops table")
    if body.get("version") != VERSION:
        version = show(body.get("version"))
        raise TableError(f"{path} has version {version}, and this gops reads {VERSION}: upgrade")
    if body.pop("checksum", None) != _checksum(body):
        raise TableError(f"{path} was edited or damaged: its checksum does not match")
    try:
        problem = Problem(**body["problem"])
        check_solvable(Rules(cards=problem.cards, ties=problem.ties), problem.objective)
        entries = [LayerEntry(**entry) for entry in body["layers"]]
    except (KeyError, TypeError, ArgumentError) as error:
        raise TableError(f"{path} is damaged: {error}") from None
    return Manifest(problem, entries[: problem.cards])


def map_file(path: Path) -> memoryview:
    """The file's bytes, mapped for as long as the view lives."""
    with path.open("rb") as file:
        if os.fstat(file.fileno()).st_size == 0:
            return memoryview(b"")
        return memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))


def attach_file(folder: Path, layers: Layers, left: int, entry: LayerEntry) -> None:
    """Map a finished layer. Its size and index are checked now, and each block on first use."""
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
    layers.attach(left, 0, data, sizes)
