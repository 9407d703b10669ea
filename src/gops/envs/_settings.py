"""The settings that the environments share."""

import numpy as np

from gops.solver.problem import Objective, check_objective


def plays_for_points(objective: Objective) -> bool:
    check_objective(objective)
    return objective == "points"


def following_seed(seed: int) -> int:
    """The seed of the next reset. Not `seed + 1`, which the next worker along is likely using."""
    return int(np.random.SeedSequence(seed).generate_state(1, np.uint64)[0])
