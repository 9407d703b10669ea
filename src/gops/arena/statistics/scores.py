"""Intervals, Elo and the sequential test. Nothing here imports SciPy, which is slow to load."""

import math
from typing import Final, Literal

from gops.arena.statistics.tally import FIRST_PAIR, MARGIN, Tally

Interval = tuple[float, float]
Verdict = Literal["H0", "H1"]

UNSEEN: Final = 0.05  # An outcome with this chance of never showing up is still allowed for.
Z: Final = 1.959963984540054  # The normal quantile for a 95% interval.
MAX_ELO: Final = 5000.0  # Stands for an end of an interval that has no bound.
ELO_PER_LOGIT: Final = 400 / math.log(10)
SPRT_ERROR: Final = 0.05  # The chance of each wrong verdict.
SPRT_BOUND: Final = math.log((1 - SPRT_ERROR) / SPRT_ERROR)
# The variance is estimated as if so many more samples were won, and as many lost. Otherwise a short
# streak would have none, and would end the test.
SPRT_PADDING: Final = 2

_FIRST_T_QUANTILES: Final = (12.7062, 4.3027, 3.1824, 2.7764, 2.5706)


def t_quantile(freedom: int) -> float:
    """Student's t for a 95% interval: a table, and then its series in 1 / freedom."""
    if freedom <= len(_FIRST_T_QUANTILES):
        return _FIRST_T_QUANTILES[freedom - 1]
    terms = (
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
    )
    return Z + sum(term / freedom**power for power, term in enumerate(terms, 1))


def score_of(tally: Tally) -> float:
    return tally.mean(FIRST_PAIR) / 2


def score_interval(tally: Tally) -> Interval:
    """Wilson's interval, for as many coin tosses as would give the variance that was seen."""
    score = score_of(tally)
    variance = tally.covariance(FIRST_PAIR, FIRST_PAIR) / 4
    ends = list(allow_for_unseen(score, 0, 1, tally.units))
    if variance > 0:
        ends += wilson(score, t_quantile(tally.units - 1) ** 2 * variance / (score * (1 - score)))
    return min(ends), max(ends)


def wilson(score: float, pull: float) -> Interval:
    """`pull` is the quantile squared, over the number of tosses."""
    reach = math.sqrt(pull * score * (1 - score) + pull**2 / 4)
    return (score + pull / 2 - reach) / (1 + pull), (score + pull / 2 + reach) / (1 + pull)


def margin_interval(tally: Tally, total: int) -> Interval:
    margin, variance = tally.mean(MARGIN), tally.covariance(MARGIN, MARGIN)
    if variance == 0:
        return allow_for_unseen(margin, -total, total, tally.units)
    reach = t_quantile(tally.units - 1) * math.sqrt(variance)
    return max(margin - reach, -total), min(margin + reach, total)


def allow_for_unseen(mean: float, least: float, most: float, trials: float) -> Interval:
    """How far the mean could be moved by an outcome too rare to have shown up yet."""
    unseen = 1 - math.pow(UNSEEN, 1 / trials)
    return mean - unseen * (mean - least), mean + unseen * (most - mean)


def elo_of(score: float) -> float:
    if not 0 < score < 1:
        return math.copysign(MAX_ELO, score - 0.5)
    return max(-MAX_ELO, min(ELO_PER_LOGIT * math.log(score / (1 - score)), MAX_ELO))


def elo_estimate(tally: Tally) -> float:
    """The Elo difference. A sweep has none, so it is rated as if one more game were drawn."""
    score = score_of(tally)
    return elo_of(score if 0 < score < 1 else (score * tally.games + 0.5) / (tally.games + 1))


def log_likelihood_ratio(tally: Tally, elos: Interval) -> float:
    """The evidence for the second Elo difference against the first.

    It is Wald's, for as many coin tosses as would give the variance that was seen. So it is exact
    for games that are won or lost, however lopsided, where a normal approximation is not.
    """
    if not tally.games:
        return 0.0
    low, high = (1 / (1 + math.exp(-elo / ELO_PER_LOGIT)) for elo in elos)
    score = score_of(tally)
    evidence = score * math.log(high / low) + (1 - score) * math.log((1 - high) / (1 - low))
    return _tosses(tally) * evidence


def _tosses(tally: Tally) -> float:
    score, trials = score_of(tally), tally.trials
    padded = trials + 2 * SPRT_PADDING
    centre = (score * trials + SPRT_PADDING) / padded
    squares = tally.covariance(FIRST_PAIR, FIRST_PAIR) / 4 * trials * (trials - 1)
    squares += trials * (score - centre) ** 2 + SPRT_PADDING * (centre**2 + (1 - centre) ** 2)
    return trials * padded * centre * (1 - centre) / squares


def verdict_of(ratio: float) -> Verdict | None:
    return "H1" if ratio >= SPRT_BOUND else "H0" if ratio <= -SPRT_BOUND else None


def next_look(visits: int) -> int:
    """The first count above `visits` at which the sequential test looks at the score.

    Looks are fixed in advance, so that the result cannot depend on how the work was split: after
    each of the first 64 visits, and then 32 times in each doubling.
    """
    step = 1 << max(visits.bit_length() - 6, 0)
    return (visits // step + 1) * step
