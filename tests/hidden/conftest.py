import numpy as np
import pytest

from gops import hidden


@pytest.fixture
def random_policy():
    """Makes the array of a policy in which some held cards are never bid."""

    def make(game, seed=0):
        rng = np.random.default_rng(seed)
        batches = hidden.batches(hidden.HiddenGame(game.cards))
        held = np.concatenate([batch.legal_masks for batch in batches])
        weights = held * rng.random(held.shape)
        weights[(rng.random(held.shape) < 0.3) & (weights < weights.max(1, keepdims=True))] = 0
        return weights / weights.sum(1, keepdims=True)

    return make
