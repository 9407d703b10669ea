"""How often 95% intervals hold the truth, and how often the sequential test is wrong.

The truth is that of a far longer run, or the known chances that simulated games were drawn from.
"""

from pathlib import Path

import pytest

from gops.arena import match, tournament
from simulated_games import rating_coverage, wrong_verdicts

ROOT = Path(__file__).parents[1]
BOTS = {
    "easy": "easy",
    "Learner": f"{ROOT}/examples/learner.py:Learner",
    "Moody": f"{ROOT}/tests/sample_bots.py:Moody",
}
MATCHES = 2000


@pytest.mark.parametrize(
    ("bot", "opponent", "games"),
    [
        ("easy", "random", 100),
        ("easy", "random", 1000),
        ("Learner", "normal", 100),
        ("Learner", "normal", 1000),
        ("Moody", "mirror", 1000),
    ],
)
def test_coverage(figures, bot, opponent, games):
    def play(games, seed):
        return match(BOTS[bot], opponent, games=games, seed=seed, jobs=1, isolate=False)

    truth, results = play(1000 * games, MATCHES), [play(games, seed) for seed in range(MATCHES)]
    covered = {
        "score": [r.interval[0] <= truth.score <= r.interval[1] for r in results],
        "margin": [r.margin_interval[0] <= truth.margin <= r.margin_interval[1] for r in results],
    }
    for name, hits in covered.items():
        # Three standard errors below 95%, for this many matches.
        label = f"Coverage of the {name}, {bot} against {opponent}, {games:,} games"
        figures.at_least(label, sum(hits) / MATCHES, 0.935)


# How simulated visits go. The last kind of bot has days when it loses every game.
SHAPES = {
    "single games": {},
    "games with many draws": {"draws": 0.9},
    "visits": {"games": 10},
    "visits often lost whole": {"games": 10, "lost_whole": 0.8},
}
MOST_WRONG = 0.065  # Three standard errors above 5%.


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("elos", [(0, 100), (458, 658), (800, 1000)])
def test_simulated_sprt(figures, elos, shape):
    for truth in range(2):
        wrong = wrong_verdicts(elos, truth, MATCHES, **SHAPES[shape])
        figures.at_most(f"SPRT {elos} wrong at {elos[truth]}, {shape}", wrong, MOST_WRONG)


def test_sprt_near_a_sweep(figures):
    truth = match("normal", "random", games=10**7, seed=MATCHES).elo
    settings = {"sprt": (truth, truth + 200), "jobs": 1}
    runs = (match("normal", "random", seed=seed, **settings) for seed in range(MATCHES))
    wrong = sum(run.sprt.verdict == "H1" for run in runs) / MATCHES
    figures.at_most(f"SPRT wrong for normal against random, {truth:+.0f}", wrong, MOST_WRONG)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(
    "elos", [(100, 50, 0), (900, 0), (1000, 100, 0), (1200, 600, 0), (800, 800, 0, 0)]
)
def test_simulated_ratings(figures, elos, shape):
    covered = rating_coverage(elos, 50, MATCHES // 2, **SHAPES[shape]).min()
    figures.at_least(f"Least coverage of {elos}, {shape}", covered, 0.93)


@pytest.mark.parametrize("games", [20, 100])
def test_ratings_near_a_sweep(figures, games):
    def standings(games, seed):
        bots = ["mirror", "random", "normal"]
        return tournament(bots, games=games, seed=seed, jobs=1).standings

    truth = {standing.bot: standing.elo for standing in standings(10**6, MATCHES)}
    found = [standing for seed in range(MATCHES) for standing in standings(games, seed)]
    hits = [s.elo_interval[0] <= truth[s.bot] <= s.elo_interval[1] for s in found]
    label = f"Coverage of the ratings of mirror, random and normal, {games} games"
    figures.at_least(label, sum(hits) / len(hits), 0.935)
