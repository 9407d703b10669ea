"""A solution on disk: one line of JSON, and then the regrets and the sums as raw float64."""

import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import pairwise
from pathlib import Path
from typing import BinaryIO, Final

import msgspec
import numpy as np

from gops.engine.objectives import Objective
from gops.errors import SolutionError
from gops.hidden.game import SEATS, HiddenGame
from gops.hidden.memory import check_memory, policy_bytes
from gops.hidden.methods import MAX_ITERATIONS, Curve, Method
from gops.hidden.tree import Weights, sequence_count
from gops.storage.formats import Format, compact_json, replace_file
from gops.storage.locks import locked

HEADER: Final = Format(
    "gops-hidden-solution", 1, "hidden-bid solution", SolutionError, max_bytes=100_000
)
STORED_FLOAT: Final = np.dtype("<f8")
LARGEST: Final = 1e100  # Far above what any solve makes, and far below where a sum overflows.


class Header(msgspec.Struct, forbid_unknown_fields=True):
    cards: int
    prizes: tuple[int, ...]
    objective: Objective
    method: Method
    curve: Curve
    crc32: list[int]

    def __post_init__(self) -> None:
        self.game()
        iterations = [0, *(iteration for iteration, _ in self.curve), MAX_ITERATIONS + 1]
        if not self.curve or any(earlier >= later for earlier, later in pairwise(iterations)):
            raise ValueError("its curve must have rising iterations")
        if not all(0 <= exploitability < LARGEST for _, exploitability in self.curve):
            raise ValueError("its curve has an exploitability that is out of range")

    def game(self) -> HiddenGame:
        return HiddenGame(self.cards, self.prizes, self.objective)


@contextmanager
def claimed(path: Path) -> Iterator[None]:
    """Keep other solves from saving to this file."""
    busy = SolutionError(f"another solve is writing to {path}")
    if not path.parent.is_dir():
        raise SolutionError(f"cannot write {path}: there is no folder {path.parent}")
    with ExitStack() as stack:
        try:
            stack.enter_context(locked(path.with_name(f".{path.name}.lock"), busy))
        except OSError as error:
            raise SolutionError(f"cannot write {path}: {error.strerror}") from None
        yield


def write(
    path: Path, game: HiddenGame, method: Method, curve: Curve, regrets: Weights, sums: Weights
) -> None:
    arrays = [weights.astype(STORED_FLOAT, copy=False).data for weights in (regrets, sums)]
    checksums = [zlib.crc32(array) for array in arrays]
    header = Header(game.cards, game.prizes, game.objective, method, curve, checksums)
    line = compact_json(HEADER.seal(msgspec.structs.asdict(header)))
    if path.exists() and not path.is_file():  # Replacing a pipe or a device would destroy it.
        raise SolutionError(f"cannot write {path}: it is not a regular file")
    try:
        replace_file(path, f"{line}\n".encode(), *arrays)
    except OSError as error:
        raise SolutionError(f"cannot write {path}: {error.strerror}") from None


def read(path: Path) -> tuple[HiddenGame, Method, Curve, Weights, Weights]:
    """What `write` was given."""
    try:
        with path.open("rb") as file:
            header = _read_header(file, path)
            game = header.game()
            check_memory(game, 2 * policy_bytes(game))
            regrets, sums = (_read_weights(file, game, path) for _ in range(2))
            if file.read(1):
                raise SolutionError(f"{path} is damaged: it goes on after its end")
    except OSError as error:
        raise SolutionError(f"cannot read {path}: {error.strerror}") from None
    if header.crc32 != [zlib.crc32(regrets.data), zlib.crc32(sums.data)]:
        raise SolutionError(f"{path} is damaged: its numbers do not match their checksum")
    if not all(-LARGEST < each.min() <= each.max() < LARGEST for each in (regrets, sums)):
        raise SolutionError(f"{path} holds a number that is out of range")
    return game, header.method, header.curve, np.asarray(regrets, float), np.asarray(sums, float)


def _read_header(file: BinaryIO, path: Path) -> Header:
    document = HEADER.unseal(HEADER.decode(file.readline(HEADER.max_bytes), path), path)
    del document["format"], document["version"]
    return HEADER.convert(document, Header, path)


def _read_weights(file: BinaryIO, game: HiddenGame, path: Path) -> Weights:
    data = file.read(policy_bytes(game))
    if len(data) < policy_bytes(game):
        raise SolutionError(f"{path} is damaged: it ends too soon")
    return np.frombuffer(data, STORED_FLOAT).reshape(len(SEATS), sequence_count(game.cards))
