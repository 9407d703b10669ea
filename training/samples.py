"""Exact values for training: the children of positions in noisy equilibrium play."""

import numpy as np
from numpy.typing import NDArray

import gops
from gops.solver import Table, analyse_view
from gops.solver.evaluator._network import FEATURES, child_features

FEWEST_CARDS = {"win": 7, "points": 9}  # With fewer in hand, gops solves the position exactly.
CHILDREN = 16  # Kept from each position.
NOISE = (0.0, 0.1, 0.2, 0.6)  # How often a player of one game ignores the equilibrium.
EVEN_SHARE = 0.5  # How much of the choice of children ignores the equilibrium.

Samples = tuple[NDArray[np.float16], NDArray[np.float32]]


def sample(table: Table, games: int, seed: int, together: int = 1) -> Samples:
    """Inputs [sample, side, input], and values from -1 to 1.

    `together` games are played in step. Many keep a table on disk to one layer at a time.
    """
    rng = np.random.default_rng(seed)
    rules = gops.Rules(cards=table.cards, ties=table.ties)
    found = []
    for _ in range(games // together):
        group = [
            (gops.Game(rules, seed=int(rng.integers(2**62))), rng.choice(NOISE, size=2))
            for _ in range(together)
        ]
        for _ in range(FEWEST_CARDS[table.objective], table.cards + 1):
            found += [_play_round(game, noise, table, rng) for game, noise in group]
    inputs, values = zip(*found, strict=True)
    return np.concatenate(inputs), np.concatenate(values)


def _play_round(
    game: gops.Game, noise: NDArray[np.float64], table: Table, rng: np.random.Generator
) -> Samples:
    view = game.view(0)
    best = analyse_view(view, objective=table.objective, table=table)
    mixes = [np.array(list(mix.values())) for mix in (best.strategy, best.their_strategy)]
    payoffs = np.array([list(row.values()) for row in best.payoffs.values()])
    children = _children(view, table, mixes, payoffs, rng)
    blurred = map(_blur, mixes, noise)
    game.play(*(rng.choice(hand, p=mix) for hand, mix in zip(view.hands, blurred, strict=True)))
    return children


def _blur(mix: NDArray[np.float64], share: float) -> NDArray[np.float64]:
    return (1 - share) * mix + share / len(mix)


def _children(
    view: gops.View,
    table: Table,
    mixes: list[NDArray[np.float64]],
    payoffs: NDArray[np.float64],
    rng: np.random.Generator,
) -> Samples:
    lead, win = view.lead, table.objective == "win"
    raw = child_features(table.ties, win, *view.hands, view.later, view.stake, lead)
    features = np.frombuffer(raw, np.float32).reshape(-1, 2, FEATURES)
    outcomes = np.sign(np.subtract.outer(*view.hands))
    weights = np.outer(_blur(mixes[0], EVEN_SHARE), _blur(mixes[1], EVEN_SHARE))
    if table.ties == "first":  # The payoff of a coin toss is not the value of one position.
        weights *= outcomes != 0
    if not win:
        pots = view.stake * (outcomes == 0) * (table.ties == "carry")
        payoffs = (payoffs - lead - outcomes * view.stake) / (sum(view.later) + pots)
    chosen = rng.choice(weights.size, CHILDREN, replace=False, p=weights.ravel() / weights.sum())
    return features[chosen].astype(np.float16), payoffs.ravel()[chosen].astype(np.float32)
