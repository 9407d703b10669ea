import copy
import math
import pickle
from collections import Counter
from itertools import count, permutations

import numpy as np
import pytest
from scipy.stats import chisquare, kstest

import gops


def draws(rng):
    return [rng.random(), rng.randrange(1000), rng.randrange(2**32 - 1), rng.choice("abcdef")]


# Saved seeds must mean the same on every platform and in every release.
@pytest.mark.parametrize(
    ("key", "expected"),
    [
        ({"seed": 0}, [0.1296456182997474, 49, 2879038425, "e"]),
        ({"seed": 7, "game": 3, "role": 2}, [0.5100816919505269, 273, 801588978, "b"]),
        ({"seed": 2**64 - 1}, [0.003853252167831056, 373, 1512877622, "f"]),
    ],
)
def test_stored_vectors(key, expected):
    assert draws(gops.Rng(**key)) == expected


def test_stored_deal():
    assert gops.Game(seed=7).prizes == (8, 6, 3, 1, 9, 2, 7, 10, 12, 11, 4, 13, 5)


def test_a_bound_near_the_word_size_has_no_bias():
    """Without rejection, a third of these values would come up twice as often as the rest."""
    rng, bound = gops.Rng(1), 3 * 2**30
    values = [rng.randrange(bound) for _ in range(30_000)]
    for classes in (Counter(v % 3 for v in values), Counter(v >> 30 for v in values)):
        assert len(classes) == 3
        assert chisquare(list(classes.values())).pvalue > 0.001


def test_successive_choices_are_uniform_and_independent():
    rng = gops.Rng(2)
    pairs = Counter((rng.choice(range(13)), rng.choice(range(13))) for _ in range(30_000))
    assert len(pairs) == 13 * 13
    assert chisquare(list(pairs.values())).pvalue > 0.001


def test_floats_are_uniform():
    rng = gops.Rng(3)
    values = [rng.random() for _ in range(30_000)]
    assert 0 <= min(values) <= max(values) < 1
    assert kstest(values, "uniform").pvalue > 0.001


@pytest.mark.parametrize("part", ["seed", "game", "role"])
def test_streams_with_neighbouring_keys_are_independent(part):
    firsts = [gops.Rng(**{"seed": 5, part: key}).randrange(8) for key in range(20_000)]
    pairs = Counter(zip(firsts[::2], firsts[1::2], strict=True))
    assert len(pairs) == 8 * 8
    assert chisquare(list(pairs.values())).pvalue > 0.001


def test_no_two_small_keys_share_a_stream():
    keys = [(seed, game, role) for seed in range(24) for game in range(24) for role in range(24)]
    assert len({gops.Rng(s, game=g, role=r).random() for s, g, r in keys}) == len(keys)


def test_a_copy_goes_on_from_the_same_place():
    rng = gops.Rng(4)
    rng.random()
    twins = [copy.copy(rng), copy.deepcopy(rng), pickle.loads(pickle.dumps(rng))]
    assert [draws(twin) for twin in twins] == [draws(rng)] * 3


def test_without_a_seed_it_is_fresh():
    assert draws(gops.Rng()) != draws(gops.Rng())


@pytest.mark.parametrize("seed", [-1, 2**64, 1.0, "1", True])
def test_a_bad_seed_is_refused(seed):
    with pytest.raises(gops.ArgumentError, match="seed must be a whole number"):
        gops.Rng(seed)


@pytest.mark.parametrize("seq", [[], {1, 2}, {"a": 1}, 5, iter([1]), range(2**32), range(2**70)])
def test_choice_needs_a_sequence_with_items(seq):
    with pytest.raises(gops.ArgumentError, match="must be a sequence"):
        gops.Rng(1).choice(seq)


def test_stored_shuffle_and_weighted_choices():
    rng, cards = gops.Rng(5), list(range(8))
    rng.shuffle(cards)
    assert cards == [3, 1, 0, 7, 4, 5, 2, 6]
    assert "".join(rng.choice("abc", [1, 2, 3]) for _ in range(12)) == "cbbcccbcabcc"


def test_every_order_of_a_shuffle_is_as_likely():
    rng, orders = gops.Rng(6), Counter()
    for _ in range(12_000):
        cards = [1, 2, 3, 4]
        assert rng.shuffle(cards) is None
        orders[tuple(cards)] += 1
    assert set(orders) == set(permutations([1, 2, 3, 4]))
    assert chisquare(list(orders.values())).pvalue > 0.001


@pytest.mark.parametrize("seq", [(1, 2), "ab", {1: 2}, {1, 2}, range(3), np.eye(2), None])
def test_shuffle_needs_a_list(seq):
    with pytest.raises(gops.ArgumentError, match="must be a list"):
        gops.Rng(1).shuffle(seq)


@pytest.mark.parametrize("scale", [1, 1e-320, 1e300])
def test_weighted_choices_are_in_proportion(scale):
    rng, weights = gops.Rng(7), [scale * weight for weight in (0, 1, 0, 2, 5, 0)]
    counts = Counter(rng.choice("abcdef", weights) for _ in range(16_000))
    assert set(counts) == {*"bde"}
    assert chisquare([counts[item] for item in "bde"], [2000, 4000, 10_000]).pvalue > 0.001


@pytest.mark.parametrize("weights", [{"a": 0, "b": 1}.values(), np.float32([0, 1]), (0, True)])
def test_weights_may_be_any_ordered_numbers(weights):
    assert gops.Rng(1).choice("ab", weights=weights) == "b"


@pytest.mark.parametrize(
    "weights",
    [
        *([1], [1, 1, 1], count(), [0, 0], [2, -1], [1, math.nan], [1, math.inf], [1e308, 1e308]),
        *([1, "1"], [1, None], [1, 10**400], {1: 0.5, 2: 0.5}, {1, 2}, 2),
    ],
)
def test_wrong_weights_are_refused_before_anything_is_drawn(weights):
    rng = gops.Rng(1)
    with pytest.raises(gops.ArgumentError, match="a number for each of the 2 items"):
        rng.choice("ab", weights)
    assert draws(rng) == draws(gops.Rng(1))
