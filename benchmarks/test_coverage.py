"""How often a match's 95% intervals hold the truth, which is taken from a far longer match."""

from pathlib import Path

import pytest

from gops.arena import match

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
