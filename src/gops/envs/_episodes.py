"""The rules of an episode that the environments share: its rewards and its seed."""

import numpy as np

from gops._core import View
from gops.engine._rng import checked_seed
from gops.engine.rules import Objective, check_objective


def plays_for_points(objective: Objective) -> bool:
    check_objective(objective)
    return objective == "points"


def illegal_bid_reward(view: View, points: bool) -> float:
    """A spent card ends the game with the worst that playing on could bring.

    Any less of a penalty would pay an agent to give up a game that it is losing.
    """
    return -float(view.stake + sum(view.later)) if points else -1.0


def seeds_for_reset(given: int | None, kept: int | None) -> tuple[int, int | None]:
    """The seed to deal from, and the one to keep for the next reset.

    Nothing is kept until a seed is given, so the copies of an unseeded environment deal apart.
    """
    if given is None and kept is None:
        return checked_seed(None), None
    seed = checked_seed(kept if given is None else given)
    # Not `seed + 1`, which the next worker along is likely using.
    return seed, int(np.random.SeedSequence(seed).generate_state(1, np.uint64)[0])
