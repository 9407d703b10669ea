"""Bradley–Terry ratings, with intervals that allow for draws, visits and games of many players."""

from collections.abc import Sequence
from itertools import combinations
from typing import Final

import numpy as np
from scipy import sparse
from scipy.optimize import root
from scipy.special import expit

from gops.arena.statistics import scores
from gops.arena.statistics.tally import FIRST_PAIR, Tally

CREDIT_ROUNDS: Final = 8  # The credits and the ratings depend on each other, and soon settle.
RAREST: Final = 0.01  # A sweep has no bound, so upsets are taken to be at most this much rarer.

Lineups = Sequence[tuple[tuple[int, ...], Tally]]


def rate(bots: int, lineups: Lineups) -> list[tuple[float, scores.Interval]]:
    """Each bot's Elo, about a mean of zero, and its interval. The lineups must link all the bots.

    An interval's ends are the ratings from the two cross tables, among those that the spread of the
    results allows, that suit the bot least and most. Near a sweep they are far from symmetric.
    """
    model = _Model(bots, lineups)
    logits, expected = model.logits, model.chances(model.logits)
    covariance = sparse.block_diag([_covariance(len(lineup), tally) for lineup, tally in lineups])
    # Each credit counts as a trial won and a trial lost, for what the games may not have shown.
    unseen = model.credit * model.trial_games * (expected**2 + (1 - expected) ** 2)
    ratings = []
    for bot, influence in enumerate(model.influence()):
        points = covariance @ influence + unseen * influence
        freedom = sum(tally.units - 1 for lineup, tally in lineups if bot in lineup)
        points *= scores.t_quantile(max(freedom, 1)) / np.sqrt(influence @ points)
        low, high = (model.fit(model.scores_moved_by(way * points))[bot] for way in (-1, 1))
        elo, low, high = (float(logit) * scores.ELO_PER_LOGIT for logit in (logits[bot], low, high))
        ratings.append((elo, (low, high)))
    return ratings


class _Model:
    """The ratings that fit some lineups. Its arrays have an entry for each pair in each lineup.

    Attributes:
        credit: Drawn games that are added, to keep a sweep finite. As in Firth's correction, a pair
            gets as much of one trial as the ratings rest on it, so a large field is not squeezed.
    """

    def __init__(self, bots: int, lineups: Lineups) -> None:
        pairs = [
            (*pair, tally.games, tally.trials, tally.total(FIRST_PAIR + index) / 2)
            for lineup, tally in lineups
            for index, pair in enumerate(combinations(lineup, 2))
        ]
        self._first, self._second, games, trials, points = map(np.array, zip(*pairs, strict=True))
        self._bots, self.logits, self.trial_games = bots, np.zeros(bots), games / trials
        self._played = games.astype(float)
        for _ in range(CREDIT_ROUNDS):
            self.credit = self._leverage() * self.trial_games
            self._played = games + self.credit
            self._scores = (points + self.credit / 2) / self._played
            self.logits = self.fit(self._scores)

    def chances(self, logits: np.ndarray) -> np.ndarray:
        return np.asarray(expit(logits[self._first] - logits[self._second]))

    def fit(self, pair_scores: np.ndarray) -> np.ndarray:
        def surplus(logits: np.ndarray) -> np.ndarray:
            by_pair = self._played * (self.chances(logits) - pair_scores)
            ahead, behind = (
                np.bincount(side, by_pair, self._bots) for side in (self._first, self._second)
            )
            return np.asarray(ahead - behind + logits.sum())

        logits = root(surplus, self.logits, jac=self._information, method="lm").x
        return np.asarray(logits - logits.mean())

    def influence(self) -> np.ndarray:
        """For each bot and pair, how far one more point for the pair's first moves the rating."""
        inverse = np.linalg.inv(self._information(self.logits))
        return np.asarray(inverse[:, self._first] - inverse[:, self._second])

    def scores_moved_by(self, points: np.ndarray) -> np.ndarray:
        """They move on the arcsine scale, where a score's spread does not shrink near 0 or 1."""
        least, most = self._scores * RAREST, 1 - (1 - self._scores) * RAREST
        slope = 2 * np.sqrt(self._scores * (1 - self._scores)) * self._played
        step = np.divide(points, slope, out=np.zeros_like(points), where=slope > 0)
        angle = np.clip(np.arcsin(np.sqrt(self._scores)) + step, 0, np.pi / 2)
        return np.asarray(np.clip(np.sin(angle) ** 2, least, most))

    def _weights(self, logits: np.ndarray) -> np.ndarray:
        chances = self.chances(logits)
        return np.asarray(self._played * chances * (1 - chances))

    def _leverage(self) -> np.ndarray:
        influence, pairs = self.influence(), np.arange(len(self._played))
        on_gap = influence[self._first, pairs] - influence[self._second, pairs]
        return np.asarray(self._weights(self.logits) * on_gap)

    def _information(self, logits: np.ndarray) -> np.ndarray:
        links = np.zeros((self._bots, self._bots))
        np.add.at(links, (self._first, self._second), self._weights(logits))
        links += links.T
        # Only differences matter; the added 1 pins the mean, and makes this invertible.
        return np.asarray(np.diag(links.sum(axis=1)) - links + 1)


def _covariance(players: int, tally: Tally) -> np.ndarray:
    """Of the points that the first of each pair in a lineup took from the second."""
    terms = range(FIRST_PAIR, FIRST_PAIR + players * (players - 1) // 2)
    of_means = np.array([[tally.covariance(term, other) for other in terms] for term in terms])
    return np.asarray(of_means * (tally.games / 2) ** 2)
