import math

import numpy as np
import pytest
from scipy import stats as scipy_stats

import gops
from gops.arena import match, tournament
from gops.arena.statistics import scores
from sample_bots import Moody
from simulated_games import rating_coverage, tally_of, wrong_verdicts

RULES = gops.Rules(cards=6)
QUICK = {"rules": RULES, "jobs": 1, "isolate": False}


def share(trials):
    trials = list(trials)
    return sum(trials) / len(trials)


@pytest.mark.parametrize("freedom", [*range(1, 12), 30, 1000, 10**9])
def test_t_quantiles_match_scipy(freedom):
    assert scores.t_quantile(freedom) == pytest.approx(scipy_stats.t.ppf(0.975, freedom), rel=1e-3)


def test_without_draws_the_interval_is_wilsons():
    result = match("easy", "random", rules=gops.Rules(ties="first"), games=2000, seed=1)
    wilson = scipy_stats.binomtest(result.wins, 2000).proportion_ci(method="wilson")
    assert result.interval == pytest.approx(tuple(wilson), abs=1e-4)


@pytest.mark.parametrize("bot", ["easy", Moody])
@pytest.mark.slow
def test_intervals_cover_the_truth(bot):
    truth = match(bot, "mirror", games=100_000, seed=10**6, **QUICK)
    runs = [match(bot, "mirror", games=400, seed=seed, **QUICK) for seed in range(200)]
    assert 0.92 <= share(r.interval[0] <= truth.score <= r.interval[1] for r in runs) <= 0.985
    margins = share(r.margin_interval[0] <= truth.margin <= r.margin_interval[1] for r in runs)
    assert 0.92 <= margins <= 0.985
    if bot is Moody:  # Treating its games as independent would fail this test.
        assert share(abs(r.score - truth.score) <= 1.96 * 0.5 / math.sqrt(400) for r in runs) < 0.8


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.slow
def test_rating_intervals_cover_the_truth(players):
    def ratings(games, seed):
        rules = gops.Rules(cards=6, players=players)
        bots = ["random", "easy", "normal", "mirror"]
        return tournament(bots, games=games, seed=seed, rules=rules, jobs=1).standings

    truth = {standing.bot: standing.elo for standing in ratings(100_000, 10**6)}
    standings = [standing for seed in range(60) for standing in ratings(200, seed)]
    covered = share(s.elo_interval[0] <= truth[s.bot] <= s.elo_interval[1] for s in standings)
    assert 0.92 <= covered <= 0.98


@pytest.mark.parametrize(("elos", "right"), [((0, 60), "H0"), ((-60, 0), "H1")])
def test_the_sequential_test_is_rarely_wrong_about_a_learner(elos, right):
    verdicts = [match(Moody, Moody, sprt=elos, seed=s, **QUICK).sprt.verdict for s in range(50)]
    assert verdicts.count(right) >= 45


def test_without_draws_the_sequential_test_is_walds():
    low, high = (1 / (1 + 10 ** (-elo / 400)) for elo in (458, 658))
    wald = 40 * math.log(high / low) + 2 * math.log((1 - high) / (1 - low))
    tally = tally_of(np.array([2] * 40 + [0] * 2), games=1)
    assert scores.log_likelihood_ratio(tally, (458, 658)) == pytest.approx(wald)


def test_the_sequential_test_is_rarely_wrong_near_a_sweep():
    runs = (match("normal", "random", sprt=(458, 658), seed=s, jobs=1) for s in range(150))
    assert share(run.sprt.verdict == "H1" for run in runs) <= 0.08


def test_the_sequential_test_allows_for_visits_that_are_lost_whole():
    assert wrong_verdicts((0, 100), truth=0, runs=200, games=10, lost_whole=0.8) <= 0.08


@pytest.mark.parametrize("elos", [(900, 0), (1000, 100, 0), (800, 800, 800, 0, 0, 0)])
def test_rating_intervals_cover_the_truth_near_a_sweep(elos):
    assert rating_coverage(elos, visits=40, runs=100).min() >= 0.92
