"""The sweeps against a plain walk of every history, played by the core's `Game`."""

import math
from collections import defaultdict
from functools import cache
from itertools import permutations, product

import numpy as np
import pytest

import gops
from gops import hidden
from gops.hidden import HiddenGame, State, sweeper

GAMES = [
    HiddenGame(len(prizes), prizes, objective)
    for prizes in ([2, 1], [1, 2], [2, 3, 1], [3, 1, 4, 2], [1, 4, 3, 2])
    for objective in ("win", "points")
] + [
    HiddenGame(len(prizes), prizes, objective, "carry")
    for prizes, objective in (([2, 1], "win"), ([2, 3, 1], "points"), ([4, 3, 2, 1], "win"))
]


def state_in(played, seat):
    view = played.view(seat)
    names = {seat: "won", None: "tied", 1 - seat: "lost"}
    bids = tuple(each.bids[seat] for each in played.rounds)
    outcomes = tuple(names[each.winner] for each in played.rounds)
    lead = played.scores[seat] - played.scores[1 - seat]
    return State(seat, tuple(view.hand), view.prize, bids, outcomes, lead)


@cache
def histories(game):
    """For each, both seats' choices as pairs of a state and a bid, and seat 0's payoff."""
    found = []
    for orders in product(permutations(game.prizes), repeat=2):
        played = gops.Game(gops.Rules(cards=game.cards, ties=game.ties), prizes=game.prizes)
        choices = ([], [])
        for bids in zip(*orders, strict=True):
            for seat, bid in enumerate(bids):
                choices[seat].append((state_in(played, seat), bid))
            played.play(*bids)
        margin = played.scores[0] - played.scores[1]
        payoff = np.sign(margin) if game.objective == "win" else margin / 2
        found.append(([made[:-1] for made in choices], payoff))
    return found


def reach_by(game, policy):
    rows = dict(zip(hidden.states(game), policy, strict=True))
    return lambda choices: math.prod(rows[state][bid - 1] for state, bid in choices)


def walked_value(game, first, second):
    first, second = reach_by(game, first), reach_by(game, second)
    return sum(first(ours) * second(theirs) * payoff for (ours, theirs), payoff in histories(game))


def walked_best_value(game, policy, seat):
    reach = reach_by(game, policy)

    def best(lines, played):
        if played == game.cards - 1:
            return sum(worth for _, worth in lines)
        parts = defaultdict(lambda: defaultdict(list))
        for choices, worth in lines:
            state, bid = choices[played]
            parts[state][bid].append((choices, worth))
        return sum(max(best(each, played + 1) for each in bids.values()) for bids in parts.values())

    sign = 1 - 2 * seat
    return best(
        [(made[seat], sign * payoff * reach(made[1 - seat])) for made, payoff in histories(game)], 0
    )


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_the_states_are_those_that_can_occur(game):
    met = {state for choices, _ in histories(game) for made in choices for state, _ in made}
    assert sorted(hidden.states(game)) == sorted(met)


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_each_measure_agrees_with_the_walk(game, random_policy):
    policy, other = random_policy(game, 1), random_policy(game, 2)
    assert hidden.value(game, policy, other) == pytest.approx(walked_value(game, policy, other))
    best = [walked_best_value(game, policy, seat) for seat in (0, 1)]
    assert hidden.exploitability(game, policy) == pytest.approx(sum(best) / 2, abs=1e-12)
    response = hidden.best_response(game, policy)
    assert walked_value(game, response, policy) == pytest.approx(best[0], abs=1e-12)
    assert walked_value(game, policy, response) == pytest.approx(-best[1], abs=1e-12)


def test_a_best_response_for_points_is_one_card_in_every_state(random_policy):
    game = HiddenGame(4, objective="points")
    assert (hidden.best_response(game, random_policy(game)).max(1) == 1).all()


@pytest.mark.parametrize(
    ("cards", "published"), [(4, 0.7083333), (5, 0.775), (6, 0.8111111), (7, 0.8180556)]
)
def test_the_exploitability_of_uniform_play(cards, published):
    game = HiddenGame(cards)
    held = np.concatenate([batch.legal_masks for batch in hidden.batches(game)])
    uniform = held / held.sum(1, keepdims=True)
    assert hidden.exploitability(game, uniform) == pytest.approx(published, abs=5e-8)


@pytest.mark.parametrize("objective", ["win", "points"])
def test_sharing_every_round_among_threads_changes_no_bit(objective, random_policy, monkeypatch):
    game = HiddenGame(6, objective=objective)
    policy = random_policy(game)

    def results():
        solution = hidden.solve(game, "pcfr+", 3, jobs=3)
        value = hidden.value(game, policy, solution, jobs=3)
        return value, solution.curve, solution.to_array().tobytes()

    alone = results()
    monkeypatch.setattr(sweeper, "STATES_PER_THREAD", 1)
    assert results() == alone
    assert [len(parts) for parts in sweeper.Sweeper(game, jobs=3)._stages] == [1, 3, 3, 3]
