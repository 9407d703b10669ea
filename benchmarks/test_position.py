"""What a search needs: stepping, copying and rollouts, and the example that is built on them."""

import copy
import time
import timeit
from functools import partial
from itertools import product
from pathlib import Path

import pytest
from baselines import best_rate, openspiel_game, openspiel_games_per_second

import gops
import gops.arena
from gops.kernel._kernel import kernels, use_kernel
from gops.solver import evaluate

TREE_SEARCH = f"{Path(__file__).parents[1] / 'examples' / 'tree_search.py'}:TreeSearch"


def nanoseconds(statement, calls=100_000, **names):
    seconds = timeit.repeat(statement, timer=time.process_time, number=calls, globals=names)
    return min(seconds) / calls * 1e9


def after_rounds(rounds):
    """The same game in both engines, with a prize turned up. Prizes and bids go up from the ace."""
    game = gops.Game(gops.Rules(ties="discard"), prizes=range(1, 14))
    state = openspiel_game().new_initial_state()
    state.apply_action(0)
    for card in range(1, rounds + 1):
        game.play(card, card)
        state.apply_actions([card - 1, card - 1])
        state.apply_action(card)
    return game, state


@pytest.mark.parametrize("rounds", [0, 6])
def test_after(figures, rounds):
    """Ours also draws the next prize, which OpenSpiel leaves for another call."""
    game, state = after_rounds(rounds)
    position = game.view(0).position()
    ours = nanoseconds("position.after(13, 12, rng=rng)", position=position, rng=gops.Rng(1))
    theirs = nanoseconds("state.clone().apply_actions([12, 11])", state=state)
    figures.note(f"Position.after in round {rounds + 1}, ns", ours)
    figures.at_least(
        f"  times OpenSpiel's clone and apply_actions ({theirs:,.0f} ns)", theirs / ours, 5
    )


@pytest.mark.parametrize("rounds", [0, 6])
def test_copying_a_game(figures, rounds):
    game, state = after_rounds(rounds)
    ours = nanoseconds("copy(game)", copy=copy.copy, game=game)
    theirs = nanoseconds("state.clone()", state=state)
    figures.note(f"copy.copy of a Game in round {rounds + 1}, ns", ours)
    figures.at_least(f"  times OpenSpiel's clone ({theirs:,.0f} ns)", theirs / ours, 1)
    figures.note("  copy.deepcopy, ns", nanoseconds("copy(game)", copy=copy.deepcopy, game=game))


def test_random_rollouts(figures):
    """Whole 13-card games, with ties discarded as they are in OpenSpiel."""
    baseline = openspiel_games_per_second()
    position, rng = gops.Game(gops.Rules(ties="discard"), seed=1).view(0).position(), gops.Rng(1)
    rate = best_rate(lambda games: position.rollouts(games, rng), 20_000_000)
    figures.note(f"Position.rollouts, random games a second ({gops.solver.kernel_name()})", rate)
    figures.at_least(f"  over OpenSpiel's {baseline:,.0f} games a second", rate / baseline, 1000)


@pytest.mark.parametrize("kernel", kernels())
def test_rollouts_by_simple_bots(figures, kernel):
    """They take short turns with random play, so that a busy machine slows all alike."""
    position, rng = gops.Game(seed=1).view(0).position(), gops.Rng(1)
    rates = dict.fromkeys(["random", "mirror", "normal", "easy"], 0.0)
    use_kernel(kernel)
    for _, bots in product(range(100), rates):
        rate = best_rate(partial(position.rollouts, rng=rng, bots=bots), 8192)
        rates[bots] = max(rates[bots], rate)
    use_kernel()
    at_random = rates.pop("random")
    for bots, rate in rates.items():
        figures.note(f"Position.rollouts by {bots}, games a second, {kernel}", rate)
        figures.at_least(f"  over random's {at_random:,.0f}", rate / at_random, 0.1)


def test_other_ways_to_value_a_position(figures):
    position, rng = gops.Game(seed=1).view(0).position(), gops.Rng(1)
    while len(position.later) >= 4:
        if (cards := len(position.hands[0])) in (10, 6):
            taken = nanoseconds("evaluate(position)", 100, evaluate=evaluate, position=position)
            figures.note(f"evaluate with {cards} cards in hand, µs", taken / 1000)
        position = position.after(*map(rng.choice, position.hands), rng=rng)


def test_the_tree_search_example_beats_normal(figures):
    result = gops.arena.match(TREE_SEARCH, "normal", games=400, seed=1)
    low, high = result.interval
    figures.note(
        f"examples/tree_search.py against normal (95%: {low:.3f} to {high:.3f})", result.score
    )
    figures.at_least("  the low end of that", low, 0.5)
