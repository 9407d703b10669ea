"""Rules and games for tests that must hold in every variant."""

import random
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, product

import pytest
from hypothesis import strategies as st

import gops

# Seeded play is pinned under these, in this order.
VARIANTS = [
    gops.Rules(players=players, ties=ties, first_to_target=first_to_target)
    for players, ties, first_to_target in product(
        (2, 3), ("carry", "discard", "first"), (False, True)
    )
]

# Every option, each beside several others.
FAMILY = [
    *VARIANTS,
    gops.Rules.preset("hidden"),
    gops.Rules(13, 2, "cancel", True, True, "ascending", True),
    gops.Rules(13, 2, "first", False, True, "shuffled", False),
    gops.Rules(13, 3, "cancel", False, True, "descending", True),
    gops.Rules(13, 3, "carry", True, True, "ascending", False),
    gops.Rules(13, 4, "cancel", False, True, "shuffled", False),
    gops.Rules(13, 4, "first", True, True, "descending", True),
    gops.Rules(13, 4, "discard", False, True, "ascending", True),
    gops.Rules(13, 4, "carry", False, True, "descending", True),
    gops.Rules(13, 5, "cancel", True, True, "shuffled", True),
    gops.Rules(13, 6, "cancel", False, True, "shuffled", True),
    gops.Rules(13, 6, "first", False, True, "ascending", False),
    gops.Rules(13, 6, "discard", True, True, "descending", False),
    gops.Rules(13, 6, "carry", False, True, "shuffled", True),
]


def name_of(rules):
    words = [f"{rules.players}p", rules.ties]
    if rules.first_to_target:
        words.append("target")
    if rules.prize_order != "shuffled":
        words.append(rules.prize_order)
    if not rules.open_bids:
        words.append("hidden")
    return "-".join(words)


whole_family = pytest.mark.parametrize("rules", FAMILY, ids=name_of)
every_hidden_variant = pytest.mark.parametrize(
    "rules", [rules for rules in FAMILY if not rules.open_bids], ids=name_of
)


def like(rules):
    """These rules with any deck size, and discards face up or down."""
    return st.builds(replace, st.just(rules), cards=st.integers(1, 13), open_discards=st.booleans())


def random_game(rules, seed, rounds=13):
    """A game after at most this many rounds of random bids."""
    game, rng = gops.Game(rules, seed=seed), random.Random(seed)
    while not game.over and len(game.rounds) < rounds:
        game.play(*(rng.choice(game.view(seat).hand) for seat in range(rules.players)))
    return game


def games():
    """Games under any rules, at any stage."""
    any_rules = st.sampled_from(FAMILY).flatmap(like)
    return st.builds(random_game, any_rules, st.integers(0, 2**64 - 1), st.integers(0, 13))


def with_other_future(game):
    """A game with the same past and another seed, whose shuffled prizes come in reverse."""
    shown = len(game.rounds) + (not game.over)
    prizes = game.rules.fixed_prizes or game.prizes[:shown] + game.prizes[shown:][::-1]
    other = gops.Game(game.rules, seed=game.seed ^ 1, prizes=prizes)
    for played in game.rounds:
        other.play(*played.bids, order=played.order)
    return other


def replayed(game, bids):
    """The same deal and order of laying, with other bids for as many rounds as are given."""
    other = gops.Game(game.rules, seed=game.seed, prizes=game.prizes)
    for played, cards in zip(game.rounds, bids, strict=False):
        other.play(*cards, order=played.order)
    return other


def with_other_hidden_bids(game, seat):
    """A game in which the others bid differently, but `seat` bid alike and saw the same winners.

    It swaps the first two cards of one opponent that allow this, and is None if there are none.
    """
    bids = [played.bids for played in game.rounds]
    winners = [played.winner for played in game.rounds]
    cards = range(1, game.rules.cards + 1)
    for other, (low, high) in product(range(game.rules.players), combinations(cards, 2)):
        swap = {low: high, high: low}
        changed = [
            (*old[:other], swap.get(old[other], old[other]), *old[other + 1 :]) for old in bids
        ]
        if other != seat and changed != bids:
            with suppress(gops.IllegalBidError):  # It reached the target sooner.
                twin = replayed(game, changed)
                if [played.winner for played in twin.rounds] == winners:
                    return twin
    return None
