"""The settings that the environments share."""

from typing import Literal

import numpy as np

from gops._checks import show
from gops.errors import ArgumentError

Objective = Literal["win", "points"]


def plays_for_points(objective: Objective) -> bool:
    if not isinstance(objective, str) or objective not in ("win", "points"):
        raise ArgumentError(f"objective must be win or points, not {show(objective)}")
    return objective == "points"


def following_seed(seed: int) -> int:
    """The seed of the next reset. Not `seed + 1`, which the next worker along is likely using."""
    return int(np.random.SeedSequence(seed).generate_state(1, np.uint64)[0])
