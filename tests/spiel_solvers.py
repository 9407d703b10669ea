"""OpenSpiel's solvers, briefly trained."""

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms.outcome_sampling_mccfr import OutcomeSamplingSolver

# Each solver, its method for an iteration, and how many to run.
SOLVERS = {
    "cfr": (pyspiel.CFRSolver, "evaluate_and_update_policy", 1),
    "external": (pyspiel.ExternalSamplingMCCFRSolver, "run_iteration", 20),
    "outcome": (pyspiel.OutcomeSamplingMCCFRSolver, "run_iteration", 20),
    "python": (OutcomeSamplingSolver, "iteration", 20),
}

every_solver = pytest.mark.parametrize("solver", SOLVERS)


def train(name, game):
    """The solver, which must be kept, and its average policy."""
    np.random.seed(1)  # The Python solver draws from it.
    make, method, iterations = SOLVERS[name]
    solver = make(game)
    for _ in range(iterations):
        getattr(solver, method)()
    return solver, solver.average_policy()
