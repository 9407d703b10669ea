"""A solution on disk: one line of JSON, and then the regrets and the sums as raw float64."""

import json
import zlib
from itertools import pairwise
from pathlib import Path
from typing import Any, BinaryIO, Final

import numpy as np

from gops.engine.checks import show
from gops.errors import RulesError, SolutionError
from gops.hidden.game import SEATS, HiddenGame
from gops.hidden.memory import check_memory, policy_bytes
from gops.hidden.methods import MAX_ITERATIONS, METHODS, Curve, Method
from gops.hidden.tree import Weights, sequence_count
from gops.storage.formats import Document, Format, check_keys, compact_json, replace_file

HEADER: Final = Format(
    "gops-hidden-solution", 1, "hidden-bid solution", SolutionError, max_bytes=100_000
)
KEYS: Final = ("format", "version", "cards", "prizes", "objective", "method", "curve", "crc32")
STORED_FLOAT: Final = np.dtype("<f8")
LARGEST: Final = 1e100  # Far above what any solve makes, and far below where a sum overflows.


def write(
    path: Path, game: HiddenGame, method: Method, curve: Curve, regrets: Weights, sums: Weights
) -> None:
    arrays = [weights.astype(STORED_FLOAT, copy=False).data for weights in (regrets, sums)]
    header = {
        "cards": game.cards,
        "prizes": game.prizes,
        "objective": game.objective,
        "method": method,
        "curve": curve,
        "crc32": [zlib.crc32(array) for array in arrays],
    }
    if path.exists() and not path.is_file():  # Replacing a pipe or a device would destroy it.
        raise SolutionError(f"cannot write {path}: it is not a regular file")
    try:
        replace_file(path, f"{compact_json(HEADER.seal(header))}\n".encode(), *arrays)
    except OSError as error:
        raise SolutionError(f"cannot write {path}: {error.strerror}") from None


def read(path: Path) -> tuple[HiddenGame, Method, Curve, Weights, Weights]:
    """What `write` was given."""
    try:
        with path.open("rb") as file:
            header = _read_header(file, path)
            game = _game_in(header, path)
            check_memory(game, 2 * policy_bytes(game))
            regrets, sums = (_read_weights(file, game, path) for _ in range(2))
            if file.read(1):
                raise SolutionError(f"{path} is damaged: it goes on after its end")
    except OSError as error:
        raise SolutionError(f"cannot read {path}: {error.strerror}") from None
    if header["crc32"] != [zlib.crc32(regrets.data), zlib.crc32(sums.data)]:
        raise SolutionError(f"{path} is damaged: its numbers do not match their checksum")
    if not all(-LARGEST < each.min() <= each.max() < LARGEST for each in (regrets, sums)):
        raise SolutionError(f"{path} holds a number that is out of range")
    curve = tuple(map(tuple, header["curve"]))
    return game, header["method"], curve, np.asarray(regrets, float), np.asarray(sums, float)


def _read_header(file: BinaryIO, path: Path) -> Document:
    line = file.readline(HEADER.max_bytes)
    if not line:
        raise SolutionError(f"{path} is empty")
    try:
        parsed = json.loads(line)
    except (ValueError, RecursionError):
        raise SolutionError(
            f"{path} is damaged or is not a {HEADER.noun}: its first line is not valid JSON"
        ) from None
    header = HEADER.unseal(parsed, path)
    check_keys(str(path), header, KEYS, SolutionError)
    if header["method"] not in METHODS:
        raise SolutionError(f"{path} has an unknown method, {show(header['method'])}")
    if not _is_curve(header["curve"]):
        raise SolutionError(f"{path} has no valid curve: {show(header['curve'])}")
    return header


def _is_curve(points: Any) -> bool:
    if not isinstance(points, list) or not points:
        return False
    for point in points:
        match point:
            case [done, float(value)] if type(done) is int and 0 <= value < LARGEST:
                pass
            case _:
                return False
    iterations = [0, *(iteration for iteration, _ in points), MAX_ITERATIONS + 1]
    return all(earlier < later for earlier, later in pairwise(iterations))


def _game_in(header: Document, path: Path) -> HiddenGame:
    try:
        return HiddenGame(header["cards"], header["prizes"], header["objective"])
    except RulesError as error:
        raise SolutionError(f"{path} has no valid game: {error}") from None


def _read_weights(file: BinaryIO, game: HiddenGame, path: Path) -> Weights:
    data = file.read(policy_bytes(game))
    if len(data) < policy_bytes(game):
        raise SolutionError(f"{path} is damaged: it ends too soon")
    return np.frombuffer(data, STORED_FLOAT).reshape(len(SEATS), sequence_count(game.cards))
