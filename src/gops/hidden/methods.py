"""CFR and its two variants, which differ only in how they discount the past."""

from typing import Final, Literal, get_args

from gops.hidden._sweep import Task
from gops.hidden.game import SEATS
from gops.hidden.sweeper import Sweeper
from gops.hidden.tree import Weights

Method = Literal["cfr", "cfr+", "dcfr"]
METHODS: Final[tuple[Method, ...]] = get_args(Method)
MAX_ITERATIONS: Final = 10**9

Curve = tuple[tuple[int, float], ...]  # Rising iterations, each with its exploitability.

# The exponents that Brown and Sandholm recommend, for positive regrets, negative regrets and the
# average policy.
DCFR_ALPHA, DCFR_BETA, DCFR_GAMMA = 1.5, 0, 2


def iterate(
    sweeper: Sweeper, method: Method, iteration: int, regrets: Weights, sums: Weights
) -> None:
    """Add the present policy to the average, then let each seat learn in turn. Counts from 1."""
    if method == "cfr":
        share, discounts = 1, (1.0, 1.0)
    elif method == "cfr+":
        share, discounts = iteration, (0.0, 1.0)
    else:
        negative, positive = iteration**DCFR_BETA, iteration**DCFR_ALPHA
        share = iteration**DCFR_GAMMA
        discounts = (negative / (negative + 1), positive / (positive + 1))
    sweeper.accumulate(sums, regrets, share)
    for seat in SEATS:
        sweeper.sweep(Task.LEARN, regrets[seat], regrets[1 - seat], discounts)
