"""Exact play for two players: single positions, whole games and tables."""

from gops.engine.rules import Objective
from gops.kernel._kernel import kernel_name
from gops.solver.analysis import (
    MAX_EXACT_CARDS,
    Analysis,
    analyse,
    analyse_position,
    analyse_view,
    evaluate,
)
from gops.solver.cost import Cost
from gops.solver.table import Table
from gops.solver.whole import Solved, estimate, solve

__all__ = [
    "MAX_EXACT_CARDS",
    "Analysis",
    "Cost",
    "Objective",
    "Solved",
    "Table",
    "analyse",
    "analyse_position",
    "analyse_view",
    "estimate",
    "evaluate",
    "kernel_name",
    "solve",
]
