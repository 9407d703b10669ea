"""Each level against the one below: 13 cards, standard rules, visits of 10."""

import pytest

from gops.arena import match

GAMES = 2000


@pytest.mark.parametrize(
    ("level", "below"),
    [("easy", "random"), ("normal", "easy"), ("hard", "normal")],
)
def test_ladder(benchmark, figures, level, below):
    result = benchmark.pedantic(match, (level, below), {"games": GAMES, "seed": 1, "visit": 10})
    low, high = result.interval
    name = f"{level} against {below}, {GAMES:,} games"
    if below == "random":
        figures.note(f"{name}, score", result.score)
        figures.at_least(f"{name}, interval's low end", low, 0.5)
    else:
        figures.at_least(f"{name}, score", result.score, 0.6)
    figures.note(f"{name}, 95% interval", f"{low:.3f} to {high:.3f}")


@pytest.mark.parametrize(("opponent", "target"), [("hard", 0.6), ("normal", 0.85)])
def test_crazy(benchmark, figures, opponent, target):
    result = benchmark.pedantic(match, ("crazy", opponent), {"games": GAMES, "seed": 1})
    figures.at_least(f"crazy against {opponent}, {GAMES:,} games, score", result.score, target)
    figures.note("  its 95% interval", "{:.3f} to {:.3f}".format(*result.interval))
