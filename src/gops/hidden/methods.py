"""The variants of CFR, which differ only in how they weigh the past."""

from typing import Final, Literal, NamedTuple

Method = Literal["cfr", "cfr+", "dcfr", "pcfr+", "wpdcfr"]

# The exponents that Brown and Sandholm recommend, for positive regrets, negative regrets and the
# average policy.
DCFR_ALPHA, DCFR_BETA, DCFR_GAMMA = 1.5, 0, 2
# A little foresight damps DCFR's swings about the equilibrium, and more only slows it down. This
# exponent was tuned on 5 to 7 cards, where any from -1/3 to -1/2 does about as well.
FADING_FORESIGHT: Final = -0.4


class Lesson(NamedTuple):
    """How one iteration counts.

    Attributes:
        share: The weight of its policy in the average.
        discounts: What then multiplies the regrets that are negative, and positive.
        foresight: The share of its regrets that the next policy expects to come again.
    """

    share: float
    discounts: tuple[float, float]
    foresight: float = 0


def lesson_of(method: Method, iteration: int) -> Lesson:
    """Iterations count from 1."""
    if method == "cfr":
        return Lesson(1, (1, 1))
    if method == "cfr+":
        return Lesson(iteration, (0, 1))
    if method == "pcfr+":
        return Lesson(iteration**2, (0, 1), foresight=1)
    negative, positive = iteration**DCFR_BETA, iteration**DCFR_ALPHA
    return Lesson(
        iteration**DCFR_GAMMA,
        (negative / (negative + 1), positive / (positive + 1)),
        foresight=iteration**FADING_FORESIGHT if method == "wpdcfr" else 0,
    )


def array_rows(method: Method) -> tuple[int, ...]:
    """How many rows of weights a solve keeps: for regrets, the average's sums, and any prediction.

    The game is the same for both seats, so they can add to one average, which is never more
    exploitable than two. The published methods keep two, as their papers do.
    """
    return {"pcfr+": (2, 2, 2), "wpdcfr": (2, 1, 2)}.get(method, (2, 2))
