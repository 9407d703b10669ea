"""Hard against the worst case of each plan that people try, and how varied its opening is."""

from collections import Counter
from functools import partial
from itertools import count

import pytest
from plans import ENDINGS, PLANS
from visits import FIRST_SEED, interval, score_of

import gops

# The games for each choice of a plan's parameters, and how many choices then go on.
HEATS = [(40, 64), (160, 10), (800, 3), (2000, 1)]
FINAL_GAMES = 3000
OPENINGS = 2000


def scores_against_hard(bid, games, seeds):
    hard, scores = gops.create_bot("hard"), []
    for _ in range(games):
        seed = next(seeds)
        game, rng = gops.Game(seed=seed), gops.Rng(seed, role=1)
        while not game.over:
            game.play(bid(game.view(0), rng), hard.bid(game.view(1), rng))
        scores.append(score_of(game))
    return scores


@pytest.mark.parametrize("plan", PLANS, ids=lambda plan: plan.__name__)
def test_the_worst_case_of_a_plan(figures, plan):
    """The final has deals of its own, as the winner of a search owes something to luck."""
    endings = {plan: "no ending"} | {end(plan): end.__name__ for end in ENDINGS}
    field = [partial(form, **each) for each in PLANS[plan] for form in endings]
    name, seeds = f"{plan.__name__} against hard, the best of {len(field)}", count(FIRST_SEED)
    for games, going_on in HEATS:
        field = sorted(field, key=lambda bid: -sum(scores_against_hard(bid, games, seeds)))
        field = field[:going_on]
    score, reach = interval(scores_against_hard(field[0], FINAL_GAMES, seeds))
    figures.at_most(name, score, 0.5)
    chosen = [f"{key}={getattr(x, '__name__', x)}" for key, x in field[0].keywords.items()]
    figures.note(f"  {', '.join(chosen)}, {endings[field[0].func]}", reach)


def test_opening_bids(figures):
    hard, rng, shares = gops.create_bot("hard"), gops.Rng(1), []
    for prize in range(1, 14):
        view = gops.Game(prizes=[prize, *(c for c in range(1, 14) if c != prize)]).view(0)
        bids = Counter(hard.bid(view, rng) for _ in range(OPENINGS))
        shares.append(max(bids.values()) / OPENINGS)
    figures.at_most("hard's likeliest opening bid, for any prize", max(shares), 0.7)
