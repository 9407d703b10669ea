"""The levels against each other, with 13 cards in visits of 10.

The games from SEED on are kept for confirming: tune a bot on others. The larger tables take about
twenty minutes.
"""

from itertools import pairwise

import numpy as np
import pytest

import gops
from gops.arena import exploit, match
from gops.bots.registry import LEVELS

GAMES = 2000
VISIT = 10
SEED = 1_000_000
STEPS = [(level, below) for below, level in pairwise(("random", *LEVELS))]
DUELS = {
    "hidden": gops.Rules.preset("hidden"),
    "hidden-shuffled": gops.Rules(open_bids=False),
    "descending": gops.Rules(prize_order="descending"),
    "ascending": gops.Rules(prize_order="ascending"),
}
TABLES = {
    "carry": {},
    "h2g2": {"ties": "first", "first_to_target": True},
    "cancel": {"ties": "cancel"},
}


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


@pytest.mark.parametrize("name", DUELS)
def test_other_duels(figures, name):
    for level, below in STEPS:
        result = match(level, below, rules=DUELS[name], games=GAMES // 2, seed=SEED, jobs=1)
        low, high = result.interval
        title = f"{name}: {level} against {below} ({low:.3f} to {high:.3f})"
        figures.at_least(title, result.score, 0.55)


def test_small_hidden_duel(figures):
    found = exploit("crazy:exploit=0", rules=gops.Rules.preset("hidden", cards=5))
    figures.at_most("crazy:exploit=0, 5 hidden cards: exploitability", found.value, 0.05)


def play_visit(level, others, rules, number):
    """The level's mean share of the win. Its seat changes from visit to visit."""
    place, shares = number % rules.players, []
    bots = [gops.create_bot(level if seat == place else others) for seat in range(rules.players)]
    for seed in range(SEED + number * VISIT, SEED + (number + 1) * VISIT):
        game, rng = gops.Game(rules, seed=seed), gops.Rng(seed)
        while not game.over:
            game.play(*(bot.bid(game.view(seat), rng) for seat, bot in enumerate(bots)))
        for seat, bot in enumerate(bots):
            if hasattr(bot, "finish"):
                bot.finish(game.view(seat))
        scores = game.view(place).scores
        shares.append(1 / scores.count(max(scores)) if scores[place] == max(scores) else 0)
    return np.mean(shares)


def alone_among(level, others, rules, games):
    """A title with the 95% margin, and the level's wins as a multiple of its fair share."""
    visits = [rules.players * play_visit(level, others, rules, n) for n in range(games // VISIT)]
    margin = 1.96 * np.std(visits, ddof=1) / np.sqrt(len(visits))
    return f"  {level} among {others}, {games:,} games (+-{margin:.2f})", np.mean(visits)


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.parametrize("players", [3, 4, 6])
def test_larger_tables(figures, players, name):
    rules = gops.Rules(players=players, **TABLES[name])
    figures.note(f"{players} players, {name}: times the fair share of the wins", "")
    for level, below in STEPS:
        games = {"hard": 300, "crazy": 2400 // players}.get(level, 4000)
        figures.at_least(*alone_among(level, below, rules, games), 1.15)
    for level, games in (("easy", 300), ("normal", 900), ("hard", 900)):
        figures.at_most(*alone_among(level, "crazy", rules, games), 0.9)
    games = 4000  # Among random players, Normal is nearly as good as can be.
    lower = [alone_among(level, "random", rules, games) for level in LEVELS[:-1]]
    for figure in lower:
        figures.note(*figure)
    best = max(wins for _, wins in lower)
    figures.at_least(*alone_among("crazy", "random", rules, games), best)
