"""The tables and hidden-bid solutions that Perfect plays from, shared within the process."""

import threading
from functools import lru_cache
from pathlib import Path

from gops import hidden
from gops._core import View
from gops.engine.checks import checked_path
from gops.engine.rules import PRIZE_ORDERS, Rules, Ties
from gops.errors import LimitError, TableError
from gops.hidden.game import MAX_CARDS, obstacle_in
from gops.solver.induction._layers import Layers
from gops.solver.problem import check_solvable
from gops.solver.table import Table, TableLike, layers_for
from gops.solver.table.files import MANIFEST
from gops.solver.whole import shared_layers, solve

MAX_CARDS_ON_THE_SPOT = 10  # A few seconds and 400 MB; each card more is seven times that.
MAX_HIDDEN_CARDS_ON_THE_SPOT = 6
HIDDEN_ITERATIONS = 2000  # About a second at most, for an exploitability under 0.001.

_solving = threading.Lock()


def open_table(table: TableLike | hidden.Solution | int) -> Table | hidden.Solution:
    """A path may be a table's folder, a hidden-bid solution, or a folder of those."""
    if isinstance(table, Table | hidden.Solution):
        return table
    # A spec gives the folder in `perfect:table=10` as a number.
    path = checked_path("a table", str(table) if type(table) is int else table)
    if (path / MANIFEST).is_file():
        return _open(path, (path / MANIFEST).stat().st_mtime_ns)
    if files := [file for file in (path, *sorted(path.glob("*.solution"))) if file.is_file()]:
        return _best_solution(tuple((file, file.stat().st_mtime_ns) for file in files))
    return Table(path)  # Which says what is wrong.


def rules_of(table: TableLike | hidden.Solution) -> Rules:
    """The rules that a table or a hidden-bid solution was solved for."""
    opened = open_table(table)
    if isinstance(opened, Table):
        return Rules(opened.cards, ties=opened.ties, prize_order=opened.prize_order)
    game = opened.game
    if game.order not in PRIZE_ORDERS:
        raise TableError(f"the solution is for {game}, and no game is dealt in that order")
    return Rules.preset("hidden", cards=game.cards, ties=game.ties, prize_order=game.order)


def solves_hidden(rules: Rules) -> bool:
    """Whether these are rules with hidden bids that Perfect can play without a saved solution."""
    return obstacle_in(rules) is None and rules.cards <= MAX_HIDDEN_CARDS_ON_THE_SPOT


def hidden_mix(view: View, table: Table | hidden.Solution | None) -> dict[int, float]:
    state = hidden.state_of(view)
    if len(state.hand) == 1:
        return {state.hand[0]: 1.0}
    return _solution_to_play(view.rules, table).mix(state.seat, state.bids, state.outcomes)


def _solution_to_play(rules: Rules, table: Table | hidden.Solution | None) -> hidden.Solution:
    if isinstance(table, Table):
        raise TableError("the table is for other rules: open bids, not hidden bids")
    if table is not None:
        if table.game.cards != rules.cards or table.game != hidden.HiddenGame.from_rules(rules):
            raise TableError(f"the solution is for other rules: {table.game}")
        return table
    if not solves_hidden(rules):
        raise LimitError(
            f"with hidden bids, perfect solves up to {MAX_HIDDEN_CARDS_ON_THE_SPOT} cards by "
            f"itself, not {rules.cards}; for up to {MAX_CARDS} it needs a table from: "
            "gops solve --hidden-bids --cards N --out DIR"
        )
    with _solving:
        return _solve_hidden(hidden.HiddenGame.from_rules(rules))


def layers_to_play(rules: Rules, table: Table | hidden.Solution | None) -> Layers:
    check_solvable(rules, "win")
    if isinstance(table, hidden.Solution):
        raise TableError("the solution is for other rules: hidden bids, not open bids")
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
def _best_solution(files_and_times: tuple[tuple[Path, int], ...]) -> hidden.Solution:
    solutions = {file: hidden.Solution.load(file) for file, _ in files_and_times}
    if len({solution.game for solution in solutions.values()}) > 1:
        files = " or ".join(map(str, solutions))
        raise TableError(f"the folder has solutions of different games: give {files}")
    return min(solutions.values(), key=lambda solution: solution.exploitability)


@lru_cache(maxsize=4)
def _solve_hidden(game: hidden.HiddenGame) -> hidden.Solution:
    return hidden.solve(game, "pcfr+", HIDDEN_ITERATIONS, jobs=1)


@lru_cache(maxsize=2)
def _solve(cards: int, ties: Ties) -> Table:
    table = solve(Rules(cards=cards, ties=ties), keep=True).table
    assert table is not None
    return table
