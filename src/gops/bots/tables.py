"""The tables that Perfect plays from, shared by every Perfect in the process."""

import threading
from functools import lru_cache
from pathlib import Path

from gops.engine.checks import checked_path
from gops.engine.rules import Rules, Ties
from gops.errors import LimitError
from gops.solver.induction._layers import Layers
from gops.solver.problem import check_solvable
from gops.solver.table import Table, TableLike, layers_for
from gops.solver.table.files import MANIFEST
from gops.solver.whole import shared_layers, solve

MAX_CARDS_ON_THE_SPOT = 10  # A few seconds and 400 MB; each card more is seven times that.

_solving = threading.Lock()


def open_table(table: TableLike | int) -> Table:
    if isinstance(table, Table):
        return table
    # A spec gives the folder in `perfect:table=10` as a number.
    folder = checked_path("a table", str(table) if type(table) is int else table)
    if not (folder / MANIFEST).is_file():
        return Table(folder)  # Which says what is wrong.
    return _open(folder, (folder / MANIFEST).stat().st_mtime_ns)


def layers_to_play(rules: Rules, table: Table | None) -> Layers:
    check_solvable(rules, "win")
    if table is None:
        if rules.prize_order != "shuffled":
            return shared_layers(rules, "win")
        if rules.cards > MAX_CARDS_ON_THE_SPOT:
            raise LimitError(
                f"perfect solves up to {MAX_CARDS_ON_THE_SPOT} cards by itself; for {rules.cards} "
                f"it needs a table from: gops solve --cards {rules.cards} --ties {rules.ties} "
                "--out DIR"
            )
        with _solving:
            table = _solve(rules.cards, rules.ties)
    return layers_for(table, rules, "win")


@lru_cache(maxsize=2)
def _open(folder: Path, written: int) -> Table:
    return Table(folder)


@lru_cache(maxsize=2)
def _solve(cards: int, ties: Ties) -> Table:
    table = solve(Rules(cards=cards, ties=ties), keep=True).table
    assert table is not None
    return table
