"""Adjusted scores: what they save, and whether they can be believed.

The truth is always taken from a far longer match that is not adjusted.
"""

import math
import time
from pathlib import Path
from statistics import fmean, stdev

import pytest

from gops import Rules
from gops.arena import match, tournament

ROOT = Path(__file__).parents[1]
SMALL = {"rules": Rules(cards=5), "jobs": 1, "isolate": False}
MATCHES = 300
TRUE_GAMES = 100_000
COVERED = 0.912  # Three standard errors below 95%, for this many matches.


def source(bot):
    if bot == "Learner":
        return f"{ROOT}/examples/learner.py:Learner"
    return f"{ROOT}/tests/sample_bots.py:{bot}" if bot[0].isupper() else bot


def truth_of(bot, opponent):
    return match(source(bot), source(opponent), games=TRUE_GAMES, seed=MATCHES, **SMALL)


def adjusted_matches(bot, opponent, **settings):
    return [
        match(source(bot), source(opponent), adjust=True, seed=seed, **settings, **SMALL)
        for seed in range(MATCHES)
    ]


def width(interval):
    return interval[1] - interval[0]


def coverage(intervals, truth):
    return fmean(low <= truth <= high for low, high in intervals)


@pytest.mark.parametrize("crazy", ["crazy:exploit=0", "crazy"])
def test_saving(figures, crazy):
    def play(adjust):
        started = time.process_time()
        result = match("hard", crazy, games=2000, seed=1, jobs=1, adjust=adjust)
        return result, time.process_time() - started

    (plain, plain_seconds), (result, seconds) = play(False), play(True)
    fewer_games = (width(plain.interval) / width(result.adjusted.interval)) ** 2
    label = f"hard against {crazy}"
    figures.note(f"{label}: plain, ms a game", 1000 * plain_seconds / plain.games)
    figures.note(f"{label}: adjusted, ms a game", 1000 * seconds / result.games)
    figures.note(f"{label}: the gain that it reports", result.adjusted.gain)
    figures.at_least(f"{label}: times fewer games", fewer_games, 10)
    figures.at_least(
        f"{label}: times less processor time", fewer_games * plain_seconds / seconds, 3
    )


@pytest.mark.parametrize(
    ("bot", "opponent", "games"),
    [
        ("easy", "normal", 30),
        ("normal", "mirror", 100),
        ("hard", "crazy", 100),
        ("Learner", "normal", 100),
        ("Moody", "crazy:exploit=0", 100),
        ("Moody", "Learner", 100),
        ("AnyCard", "Fibber:share=0", 100),
    ],
)
def test_honest_bots(figures, bot, opponent, games):
    truth, results = truth_of(bot, opponent), adjusted_matches(bot, opponent, games=games)
    adjusted, label = [result.adjusted for result in results], f"{bot} against {opponent}"
    scores = [found.score for found in adjusted]
    error = math.hypot(stdev(scores) / math.sqrt(MATCHES), width(truth.interval) / 4)
    bias = fmean(scores) - truth.score
    figures.note(f"{label}: real gain", (stdev(r.score for r in results) / stdev(scores)) ** 2)
    figures.note(f"{label}: mean reported gain", fmean(found.gain for found in adjusted))
    figures.at_most(f"{label}: accused", sum(any(found.contradictions) for found in adjusted), 1)
    figures.note(f"{label}: bias", bias)
    figures.at_most(f"{label}: bias in standard errors", abs(bias) / error, 3)
    covered = coverage((found.interval for found in adjusted), truth.score)
    figures.at_least(f"{label}: coverage", covered, COVERED)


@pytest.mark.parametrize("share", [0.05, 0.1, 0.15, 0.2, 0.5])
def test_a_false_policy(figures, share):
    bot, label = f"Fibber:share={share}", f"{share:.0%} of bids go against the policy"
    truth, results = truth_of(bot, "easy"), adjusted_matches(bot, "easy", games=100)
    adjusted = [result.adjusted for result in results]
    caught = fmean(found.contradictions[0] is not None for found in adjusted)
    if share < 0.5:
        figures.note(f"{label}: caught", caught)
    else:
        figures.at_least(f"{label}: caught", caught, 0.99)
    covered = coverage((found.interval for found in adjusted), truth.score)
    figures.at_least(f"{label}: coverage", covered, COVERED)


@pytest.mark.parametrize(("wrong", "elos"), [("H1", (0, 60)), ("H0", (-60, 0))])
def test_sequential_errors(figures, wrong, elos):
    """One of the hypotheses is the truth, so the other may win one time in twenty."""
    truth = truth_of("easy", "random").elo
    sprt = truth + elos[0], truth + elos[1]
    results = adjusted_matches("easy", "random", sprt=sprt)
    plain = [match("easy", "random", sprt=sprt, seed=seed, **SMALL) for seed in range(MATCHES)]
    for name, found in (("plain", plain), ("adjusted", results)):
        figures.note(f"SPRT {elos}, {name}: mean games", fmean(result.games for result in found))
    mistaken = fmean(result.sprt.verdict == wrong for result in results)
    figures.at_most(f"SPRT {elos}, adjusted: wrong verdicts", mistaken, 1 - COVERED)


def test_ratings(figures):
    def ratings(**settings):
        result = tournament(["normal", "easy", source("Moody")], **settings, **SMALL)
        return {standing.bot: standing for standing in result.standings}

    truth = ratings(games=TRUE_GAMES, seed=MATCHES)
    results = [ratings(games=50, seed=seed, adjust=True) for seed in range(MATCHES)]
    for bot, standing in truth.items():
        covered = coverage((result[bot].elo_interval for result in results), standing.elo)
        name = bot.rpartition(":")[2]
        figures.at_least(f"Adjusted ratings: coverage for {name}", covered, COVERED)
