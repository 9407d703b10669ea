"""The solution of a whole game, ready for look-ups."""

import os
from pathlib import Path
from typing import Any, Self

from gops.engine.checks import checked_path, show
from gops.engine.rules import Objective, PrizeOrder, Rules, Ties
from gops.errors import ArgumentError, TableError
from gops.solver.induction._layers import Layers
from gops.solver.problem import Problem
from gops.solver.table.files import Manifest, attach_file, read_manifest


class Table:
    """A table written by `solve(out=...)`. It is mapped, not read, so any size opens at once.

    Raises TableError if it is unfinished, truncated or damaged. The same solve repairs it.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        folder = checked_path("a table", path)
        manifest = read_manifest(folder)
        if len(manifest.layers) < manifest.problem.cards:
            raise TableError(
                f"{folder} is unfinished, with {len(manifest.layers)} of {manifest.problem.cards} "
                "layers: run the same solve again to resume"
            )
        self._problem: Problem = manifest.problem
        self._folder: Path | None = folder
        self._layers: Layers = manifest.problem.empty_layers()
        for left in range(manifest.problem.lowest_layer, manifest.problem.cards):
            attach_file(folder, self._layers, left, manifest.layers[left], sound=False)

    @classmethod
    def _in_memory(cls, manifest: Manifest, layers: Layers) -> Self:
        table = cls.__new__(cls)
        table._problem, table._folder, table._layers = manifest.problem, None, layers
        return table

    @property
    def cards(self) -> int:
        return self._problem.cards

    @property
    def ties(self) -> Ties:
        return self._problem.ties

    @property
    def prize_order(self) -> PrizeOrder:
        return self._problem.prize_order

    @property
    def objective(self) -> Objective:
        return self._problem.objective

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self  # It never changes, so every copy of a bot can share it.

    def __reduce__(self) -> tuple[Any, ...]:
        if self._folder is None:
            raise TableError("a table in memory cannot be pickled: solve it with out=DIR")
        return Table, (self._folder,)

    def __repr__(self) -> str:
        return f"<Table for {self._problem}>"


TableLike = Table | str | os.PathLike[str]


def as_table(table: TableLike) -> Table:
    if not isinstance(table, Table | str | os.PathLike):
        raise ArgumentError(f"table must be a Table or its folder, not {show(table)}")
    return table if isinstance(table, Table) else Table(table)


def layers_for(table: Table, rules: Rules, objective: Objective) -> Layers:
    """The table's layers, if it is for these rules."""
    wanted = Problem.of(rules, objective)
    if (table._problem.rules, table.objective) != (wanted.rules, objective):
        raise TableError(f"the table is for other rules: {table._problem}, not {wanted}")
    return table._layers
