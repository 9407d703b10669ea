"""Exact values for training: what follows pairs of bids, in games played from a table."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import gops
from gops.engine.rules import TIE_RULES
from gops.solver import Table
from gops.solver._matrix import solve_game
from gops.solver._payoffs import Payoffs

CHILDREN = 24  # Kept from each position.
EVEN_SHARE = 0.5  # How much of the choice of children ignores the equilibrium.
NOISE = (0.0, 0.05, 0.15, 0.5)  # How often a player of one game ignores the equilibrium.
PUNISHED_SHARE = 0.2  # Of the games: the shipped evaluator plays, against the best reply to it.

Floats = NDArray[np.float64]
# Pairs of bids as `inputs_after` takes them, and the value of each from -1 to 1.
Samples = tuple[NDArray[np.int16], NDArray[np.float32]]


class Line(NamedTuple):
    """A game, and how it is being played."""

    game: gops.Game
    noise: Floats
    punished: bool


def sample(table: Table, games: int, fewest_cards: int, seed: Sequence[int]) -> Samples:
    """The games are played in step, which keeps a table on disk to one layer at a time."""
    rng = np.random.default_rng(seed)
    rules = gops.Rules(cards=table.cards, ties=table.ties)
    lines = [
        Line(gops.Game(rules, seed=deal), rng.choice(NOISE, 2), rng.random() < PUNISHED_SHARE)
        for deal in rng.integers(2**62, size=games).tolist()
    ]
    sampler = Sampler(table, rng)
    rounds = [
        join([sampler.play_round(line) for line in lines])
        for _ in range(fewest_cards, table.cards + 1)
    ]
    return join(rounds)


def join(parts: Sequence[Samples]) -> Samples:
    bids, values = zip(*parts, strict=True)
    return np.concatenate(bids), np.concatenate(values)


class Sampler:
    def __init__(self, table: Table, rng: np.random.Generator) -> None:
        self.win, self.rng = table.objective == "win", rng
        self.exact, self.estimated = Payoffs(self.win, table._layers), Payoffs(self.win)

    def play_round(self, line: Line) -> Samples:
        view = line.game.view(0)
        subgame = (*view.hands, view.later, view.stake, view.lead)
        rows, is_exact = self.exact.matrix(view.rules, 0, *subgame)
        if not is_exact:
            raise gops.TableError(f"the table has no positions with {len(rows)} cards in hand")
        payoffs, mixes = np.array(rows), np.array(solve_game(rows)[1:3])
        if line.punished:
            mix = solve_game(self.estimated.matrix(view.rules, 0, *subgame)[0])[1]
            ranks = self.draw(np.array(mix)), (mix @ payoffs).argmin()
        else:
            ranks = tuple(map(self.draw, blurred(mixes, line.noise[:, None])))
        line.game.play(*(hand[rank] for hand, rank in zip(view.hands, ranks, strict=True)))
        return self.children(view, payoffs, blurred(mixes, EVEN_SHARE))

    def draw(self, mix: Floats) -> int:
        return int((mix / self.rng.standard_exponential(len(mix))).argmax())

    def children(self, view: gops.View, payoffs: Floats, mixes: Floats) -> Samples:
        outcomes, weights = np.sign(np.subtract.outer(*view.hands)), np.outer(*mixes)
        if self.ties == "first":  # The payoff of a coin toss is not the value of one position.
            weights[outcomes == 0] = 0
        if not self.win:
            pots = np.where(outcomes == 0, view.stake, 0) if self.ties == "carry" else 0
            payoffs = (payoffs - view.lead - outcomes * view.stake) / (sum(view.later) + pots)
        # Weights divided by exponential draws put the entries in a weighted random order.
        order = (weights.ravel() / self.rng.standard_exponential(weights.size)).argsort()
        chosen = order[-CHILDREN:]
        card_sets = (sum(1 << (card - 1) for card in cards) for cards in (*view.hands, view.later))
        bids = np.empty((CHILDREN, 8), np.int16)
        bids[:, :6] = TIE_RULES.index(self.ties), *card_sets, view.stake, view.lead
        bids[:, 6], bids[:, 7] = np.divmod(chosen, len(payoffs))
        return bids, payoffs.ravel()[chosen].astype(np.float32)


def blurred(mixes: Floats, share: Floats | float) -> Floats:
    return (1 - share) * mixes + share / mixes.shape[1]
