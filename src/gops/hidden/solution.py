"""The result of a solve, and its file: a line of JSON, then its arrays as raw float64."""

import os
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from io import BufferedReader
from itertools import pairwise
from pathlib import Path
from typing import Any, Final, Self

import msgspec
import numpy as np

from gops.engine.checks import checked_path, whole_number
from gops.engine.notebook import html_table
from gops.engine.rules import Objective
from gops.errors import SolutionError
from gops.hidden.arrays import Mixes, to_mixes
from gops.hidden.game import (
    SEATS,
    HiddenGame,
    Ties,
    check_memory,
    policy_bytes,
    unsettled_tree,
    whole_tree,
)
from gops.hidden.information import Outcome, mix_after
from gops.hidden.methods import Method, array_rows
from gops.hidden.tree import Tree, Weights
from gops.storage.formats import Format, compact_json, replace_file

Curve = tuple[tuple[int, float], ...]  # Rising iterations, each with its exploitability.

MAX_ITERATIONS: Final = 10**9
HEADER: Final = Format(
    "gops-hidden-solution", 3, "hidden-bid solution", SolutionError, max_bytes=100_000
)
STORED_FLOAT: Final = np.dtype("<f8")
LARGEST: Final = 1e100  # Far above what any solve makes, and far below where a sum overflows.


@dataclass(frozen=True, eq=False, repr=False)
class Solution:
    """The average policy of a solve, with all that is needed to resume it.

    Attributes:
        curve: Pairs of an iteration and the exploitability after it: about ten for each tenfold
            rise in the iterations (three with 9 cards), and the last.
    """

    game: HiddenGame
    method: Method
    curve: Curve
    _regrets: Weights
    _sums: Weights
    _predicted: Weights | None = None  # A method with foresight bids by these, and not the regrets.

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Older pickles lack the last field, and hold the settled states too."""
        if "_predicted" not in state:
            tree, whole = unsettled_tree(state["game"]), whole_tree(state["game"])
            state |= {name: tree.moved_from(whole, state[name]) for name in ("_regrets", "_sums")}
        vars(self).update(state)

    def __deepcopy__(self, memo: object) -> Self:
        """It never changes, so the copies of a bot can share it."""
        return self

    @property
    def _arrays(self) -> list[Weights]:
        return [each for each in (self._regrets, self._sums, self._predicted) if each is not None]

    @property
    def _average(self) -> Weights:
        """Each seat's weights, even if they share one row of sums."""
        return np.broadcast_to(self._sums, self._regrets.shape)

    @property
    def iterations(self) -> int:
        return self.curve[-1][0]

    @property
    def exploitability(self) -> float:
        return self.curve[-1][1]

    @property
    def first_bids(self) -> tuple[tuple[float, ...], ...]:
        """The chance of each first bid: `first_bids[seat][bid - 1]`."""
        return tuple(tuple(self.mix(seat).values()) for seat in SEATS)

    def mix(
        self, seat: int, bids: Iterable[int] = (), outcomes: Iterable[Outcome] = ()
    ) -> dict[int, float]:
        """The chance of each card that the seat holds, after its own bids and their outcomes."""
        weights = self._average[whole_number("seat", seat, 0, 1)]
        return mix_after(unsettled_tree(self.game), weights, bids, outcomes)

    def to_array(self) -> Mixes:
        """A row for each of `states(game)`, with the chance of each card."""
        return to_mixes(self.game, unsettled_tree(self.game), self._average)

    def to_openspiel(self) -> Any:
        """An OpenSpiel `Policy`, whose `game` is the turn-based form of this game."""
        from gops.hidden.openspiel import SpielPolicy

        tree = whole_tree(self.game)
        check_memory(self.game, policy_bytes(tree))
        return SpielPolicy(self.game, tree.moved_from(unsettled_tree(self.game), self._average))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write one file, in the oldest version that can hold it, whole or not at all."""
        path, game = checked_path("path", path), self.game
        arrays = [each.astype(STORED_FLOAT, copy=False).data for each in self._arrays]
        checksums = [zlib.crc32(array) for array in arrays]
        header = Header(
            game.cards, game.prizes, game.objective, self.method, self.curve, checksums, game.ties
        )
        oldest = HEADER if self.method == "wpdcfr" else replace(HEADER, version=2)
        line = compact_json(oldest.seal(msgspec.structs.asdict(header)))
        if path.exists() and not path.is_file():  # Replacing a pipe or a device would destroy it.
            raise SolutionError(f"cannot write {path}: it is not a regular file")
        try:
            replace_file(path, f"{line}\n".encode(), *arrays)
        except OSError as error:
            raise SolutionError(f"cannot write {path}: {error.strerror}") from None

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        path = checked_path("path", path)
        try:
            with path.open("rb") as file:
                version, header = _read_header(file, path)
                game, rows = header.game(), array_rows(header.method)
                # Version 1 holds the settled states too, where every number is 0.
                stored = whole_tree(game) if version == 1 else unsettled_tree(game)
                check_memory(game, policy_bytes(stored, sum(rows)))
                arrays = [_read_weights(file, count, stored, path) for count in rows]
                if file.read(1):
                    raise SolutionError(f"{path} is damaged: it goes on after its end")
        except OSError as error:
            raise SolutionError(f"cannot read {path}: {error.strerror}") from None
        if header.crc32 != [zlib.crc32(each.data) for each in arrays]:
            raise SolutionError(f"{path} is damaged: its numbers do not match their checksum")
        if not all(-LARGEST < each.min() <= each.max() < LARGEST for each in arrays):
            raise SolutionError(f"{path} holds a number that is out of range")
        weights = [unsettled_tree(game).moved_from(stored, np.asarray(a, float)) for a in arrays]
        return cls(game, header.method, header.curve, *weights)

    def __str__(self) -> str:
        iterations = "1 iteration" if self.iterations == 1 else f"{self.iterations:,} iterations"
        return (
            f"{self.game}: exploitability {self.exploitability:.3g} "
            f"after {iterations} of {self.method.upper()}"
        )

    def __repr__(self) -> str:
        return f"<Solution for {self}>"

    def _repr_html_(self) -> str:
        rows = [
            (f"Seat {seat}", *(f"{chance:.1%}" for chance in mix))
            for seat, mix in enumerate(self.first_bids)
        ]
        return html_table(str(self), ("First bid", *range(1, self.game.cards + 1)), rows)


class Header(msgspec.Struct, forbid_unknown_fields=True):
    cards: int
    prizes: tuple[int, ...]
    objective: Objective
    method: Method
    curve: Curve
    crc32: list[int]
    ties: Ties = "discard"  # Version 1 has no other.

    def __post_init__(self) -> None:
        self.game()
        iterations = [0, *(iteration for iteration, _ in self.curve), MAX_ITERATIONS + 1]
        if not self.curve or any(earlier >= later for earlier, later in pairwise(iterations)):
            raise ValueError("its curve must have rising iterations")
        if not all(0 <= exploitability < LARGEST for _, exploitability in self.curve):
            raise ValueError("its curve has an exploitability that is out of range")

    def game(self) -> HiddenGame:
        return HiddenGame(self.cards, self.prizes, self.objective, self.ties)


def _read_header(file: BufferedReader, path: Path) -> tuple[int, Header]:
    document = HEADER.unseal(HEADER.decode(file.readline(HEADER.max_bytes), path), path)
    del document["format"]
    return document.pop("version"), HEADER.convert(document, Header, path)


def _read_weights(file: BufferedReader, rows: int, tree: Tree, path: Path) -> Weights:
    weights = np.empty((rows, tree.sequence_count), STORED_FLOAT)
    if file.readinto(weights.data) < weights.nbytes:
        raise SolutionError(f"{path} is damaged: it ends too soon")
    return weights
