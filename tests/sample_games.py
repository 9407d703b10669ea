"""Rules and games for tests that must hold in every variant."""

import random
from dataclasses import replace
from itertools import product

import pytest
from hypothesis import strategies as st

import gops

# Every mix of the options that change the play.
VARIANTS = [
    gops.Rules(players=players, ties=ties, first_to_target=first_to_target)
    for players, ties, first_to_target in product(
        (2, 3), ("carry", "discard", "first"), (False, True)
    )
]

every_variant = pytest.mark.parametrize(
    "rules",
    VARIANTS,
    ids=lambda rules: f"{rules.players}p-{rules.ties}" + "-target" * rules.first_to_target,
)


def like(rules):
    """These rules with any deck size, and discards face up or down."""
    return st.builds(replace, st.just(rules), cards=st.integers(1, 13), open_discards=st.booleans())


def random_game(rules, seed, rounds=13):
    """A game after at most this many rounds of random bids."""
    game, rng = gops.Game(rules, seed=seed), random.Random(seed)
    while not game.over and len(game.rounds) < rounds:
        game.play(*(rng.choice(hand) for hand in game.view(0).hands))
    return game


def games():
    """Games under any rules, at any stage."""
    any_rules = st.sampled_from(VARIANTS).flatmap(like)
    return st.builds(random_game, any_rules, st.integers(0, 2**64 - 1), st.integers(0, 13))


def with_other_future(game):
    """A game with the same past and another seed, whose later prizes come in reverse order."""
    shown = len(game.rounds) + (not game.over)
    prizes = game.prizes[:shown] + game.prizes[shown:][::-1]
    other = gops.Game(game.rules, seed=game.seed ^ 1, prizes=prizes)
    for played in game.rounds:
        other.play(*played.bids, order=played.order)
    return other
