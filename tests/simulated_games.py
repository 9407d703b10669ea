"""Results drawn from known chances, so that the statistics can be held against the truth."""

from itertools import combinations

import numpy as np
from scipy.special import expit

from gops.arena.statistics import scores
from gops.arena.statistics.ratings import rate
from gops.arena.statistics.tally import Tally


def half_points(rng, score, visits, games, *, draws=0.0, lost_whole=0.0):
    """For each visit. `lost_whole` is the share of the losses that come a whole visit at a time."""
    ruined = (1 - score) * lost_whole
    rest = score / (1 - ruined)
    drawn = 2 * min(rest, 1 - rest) * draws
    outcomes = rng.multinomial(games, [rest - drawn / 2, drawn, 1 - rest - drawn / 2], visits)
    return (2 * outcomes[:, 0] + outcomes[:, 1]) * (rng.random(visits) >= ruined)


def tally_of(points, games):
    terms = np.array([np.ones_like(points), np.full_like(points, games), 0 * points, points])
    return Tally((terms @ terms.T).tolist())


def wrong_verdicts(elos, truth, runs, games=1, **shape):
    """The share of sequential tests that reject `elos[truth]`, the true difference."""
    rng, score = np.random.default_rng(1), expit(elos[truth] / scores.ELO_PER_LOGIT)
    wrong = 0
    for _ in range(runs):
        tally, verdict = Tally(), None
        while not verdict:
            visits = scores.next_look(tally.units) - tally.units
            tally += tally_of(half_points(rng, score, visits, games, **shape), games)
            verdict = scores.verdict_of(scores.log_likelihood_ratio(tally, elos))
        wrong += verdict != ("H0", "H1")[truth]
    return wrong / runs


def rating_coverage(elos, visits, runs, games=1, **shape):
    """For each bot of a round robin, the share of its intervals that hold its true rating."""
    rng, truth = np.random.default_rng(1), np.array(elos) - np.mean(elos)
    covered = np.zeros(len(elos))
    for _ in range(runs):
        lineups = []
        for one, other in combinations(range(len(elos)), 2):
            score = expit((elos[one] - elos[other]) / scores.ELO_PER_LOGIT)
            points = half_points(rng, score, visits, games, **shape)
            lineups.append(((one, other), tally_of(points, games)))
        low, high = np.array([interval for _, interval in rate(len(elos), lineups)]).T
        covered += (low <= truth) & (truth <= high)
    return covered / runs
