"""Bradley–Terry ratings, with intervals that allow for draws, visits and three-player games."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from scipy.optimize import root
from scipy.special import expit

from gops.arena.statistics import scores
from gops.arena.statistics.tally import FIRST_PAIR, Tally


def rate(
    bots: int, lineups: Sequence[tuple[tuple[int, ...], Tally]]
) -> list[tuple[float, scores.Interval]]:
    """Each bot's Elo, about a mean of zero, and its interval. The lineups must link all the bots.

    Every pair in a lineup is credited with half a trial won and half a trial lost, which keeps a
    sweep finite. The covariance is the sandwich estimate, from the spread that was really seen.
    """
    pairs = [
        (*pair, tally.games, tally.trials, tally.total(FIRST_PAIR + index) / 2)
        for lineup, tally in lineups
        for index, pair in enumerate(combinations(lineup, 2))
    ]
    first, second, games, trials, points = map(np.array, zip(*pairs, strict=True))
    trial_games = games / trials
    played, won = games + trial_games, points + trial_games / 2

    def by_bot(by_pair: np.ndarray) -> np.ndarray:
        return np.bincount(first, by_pair, bots) - np.bincount(second, by_pair, bots)

    def by_two_bots(by_pair: np.ndarray) -> np.ndarray:
        links = np.zeros((bots, bots))
        np.add.at(links, (first, second), by_pair)
        links += links.T
        return np.asarray(np.diag(links.sum(axis=1)) - links)

    def chances(logits: np.ndarray) -> np.ndarray:
        return np.asarray(expit(logits[first] - logits[second]))

    def information(logits: np.ndarray) -> np.ndarray:
        # Only differences matter; the added 1 pins the mean, and makes this invertible.
        return np.asarray(by_two_bots(played * chances(logits) * (1 - chances(logits))) + 1)

    def surplus(logits: np.ndarray) -> np.ndarray:
        return np.asarray(by_bot(played * chances(logits) - won) + logits.sum())

    logits = root(surplus, np.zeros(bots), jac=information, method="lm").x
    expected = chances(logits)
    spread = by_two_bots(trial_games**2 * (expected**2 + (1 - expected) ** 2) / 2)
    for lineup, tally in lineups:
        spread[np.ix_(lineup, lineup)] += _spread_of_points(len(lineup), tally)
    inverse = np.linalg.inv(information(logits))
    errors = np.sqrt(np.maximum(np.diag(inverse @ spread @ inverse), 0)) * scores.ELO_PER_LOGIT
    elos = (logits - logits.mean()) * scores.ELO_PER_LOGIT
    ratings = []
    for bot, (elo, error) in enumerate(zip(elos.tolist(), errors.tolist(), strict=True)):
        freedom = sum(tally.units - 1 for lineup, tally in lineups if bot in lineup)
        reach = scores.t_quantile(max(freedom, 1)) * error
        ratings.append((elo, (elo - reach, elo + reach)))
    return ratings


def _spread_of_points(players: int, tally: Tally) -> np.ndarray:
    """The covariance of the points that each player took from the others of one lineup."""
    seats = np.eye(players)
    signs = np.array([seats[one] - seats[other] for one, other in combinations(range(players), 2)])
    terms = range(FIRST_PAIR, FIRST_PAIR + len(signs))
    covariance = np.array([[tally.covariance(term, other) for other in terms] for term in terms])
    return np.asarray(signs.T @ covariance @ signs * (tally.games / 2) ** 2)
