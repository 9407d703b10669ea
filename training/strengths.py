"""Rebuilds the network that Crazy uses at larger tables, by self-play. Needs the `train` extra.

python training/strengths.py

Each generation plays games by solving each round over the network, and then fits the network to
how they turned out.
"""

import random
import time
from collections import deque
from itertools import pairwise
from typing import NamedTuple

import click
import numpy as np
import torch
from pytorch_optimizer import SOAP

import gops
from gops.bots import Easy, Mirror, Normal
from gops.bots._base import MixedBot
from gops.bots.crazy._many_players import WEIGHTS
from gops.bots.crazy._round import solve_view
from gops.bots.crazy._strengths import SHAPE, StrengthNetwork, inputs_for
from gops.engine.rules import MAX_CARDS, MAX_PLAYERS, PRIZE_ORDERS, TIE_RULES

SEED = 2026
GAMES = 1000  # In a generation.
REMEMBERED = 20  # Generations.
STEPS, BATCH = 50, 1024  # Of a generation's fitting.
LEARNING_RATE = 2e-3
SHRINK = 1e-4  # Only the ratios of strengths are learned, so this keeps them all near to 1.
TRIALS = 64
EXPLORING = 0.08  # How often a seat bids any card, so that bad bids get their price too.
TRACE = 0.7  # How much a round's target takes from the rounds after the next, as in TD(lambda).
TAKEN, LOST, UNCLAIMED = range(3)
HABITS = (Normal(), Normal(), Easy(), Mirror())


class Seat(NamedTuple):
    careless: float
    habitual: float
    habit: MixedBot


class Rounds(NamedTuple):
    """Rounds of play, each padded to MAX_PLAYERS seats."""

    inputs: torch.Tensor
    results: torch.Tensor  # TAKEN, LOST or UNCLAIMED; or -1 for an empty seat.
    targets: torch.Tensor  # Each seat's chance of winning.


class Network(torch.nn.Module):
    """The network of _strengths.pyx."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = torch.nn.ModuleList(torch.nn.Linear(*sizes) for sizes in pairwise(SHAPE))

    def forward(self, inputs: torch.Tensor, results: torch.Tensor) -> torch.Tensor:
        """The logarithm of each seat's chance of winning."""
        seated = results >= 0
        units = inputs[seated]
        for layer in self.layers[:-1]:
            units = torch.relu(layer(units)).square()
        logs = self.layers[-1](units).gather(1, results[seated][:, None])[:, 0]
        self.mean_square = logs.square().mean()
        return torch.full(results.shape, -1e4).masked_scatter(seated, logs).log_softmax(1)

    def to_bytes(self) -> bytes:
        parts = [part for layer in self.layers for part in (layer.weight.T, layer.bias)]
        weights = torch.cat([part.detach().reshape(-1) for part in parts])
        return weights.numpy().astype("<f4").tobytes()


def draw_rules(dice: random.Random) -> gops.Rules:
    ties = dice.choices(TIE_RULES, [2, 1, 2, 2])[0]
    return gops.Rules(
        cards=dice.choice([13, 13, 13, 13, dice.randint(4, 12)]),
        players=dice.choice([3, 3, 3, 3, 3, 4, 4, 5, 6, 6]),
        ties=ties,
        first_to_target=dice.random() < (0.7 if ties == "first" else 0.1),
        prize_order=dice.choices(PRIZE_ORDERS, [8, 1.2, 0.8])[0],
    )


def draw_seats(players: int, dice: random.Random) -> list[Seat]:
    """A sound seat, and others that are often alike."""

    def draw_seat() -> Seat:
        share = dice.choice([0.98, 0.98, dice.random()])
        careless, habitual = dice.choices([(0, 0), (share, 0), (0, share)], [4, 5, 1.5])[0]
        return Seat(careless, habitual, dice.choice(HABITS))

    alike = dice.random() < 0.7
    others = [draw_seat()] * (players - 1) if alike else [draw_seat() for _ in range(players - 1)]
    return [Seat(0, 0, HABITS[0]), *others]


def forecast(seat: Seat, game: gops.Game, place: int) -> list[float]:
    if not seat.habitual:
        return [0] * game.rules.cards
    view = game.view(place)
    mix = seat.habit.policy(view)
    return [mix.get(card, 0) for card in view.hand]


def draw_bid(
    seat: Seat,
    hand: tuple[int, ...],
    sound: list[float],
    habitual: list[float],
    dice: random.Random,
) -> int:
    luck = dice.random()
    if luck < seat.careless or dice.random() < EXPLORING:
        return dice.choice(hand)
    return dice.choices(hand, habitual if luck < seat.careless + seat.habitual else sound)[0]


def play(model: Network, dice: random.Random) -> Rounds:
    network, rng = StrengthNetwork(model.to_bytes()), gops.Rng(dice.randrange(2**31))
    shape = GAMES, MAX_CARDS, MAX_PLAYERS
    inputs = np.zeros((*shape, SHAPE[0]), np.float32)
    results = np.full(shape, -1)
    expected = np.zeros(shape, np.float32)  # After each round.
    for number in range(GAMES):
        rules = draw_rules(dice)
        players = rules.players
        game, seats = gops.Game(rules, seed=dice.randrange(2**31)), draw_seats(players, dice)
        styles = [{"careless": seat.careless, "habitual": seat.habitual} for seat in seats]
        for index in range(rules.cards - 1):
            if game.over:  # Someone has reached the target.
                expected[number, index - 1, game.winner] = 1
                break
            view = game.view(0)
            forecasts = [forecast(seat, game, place) for place, seat in enumerate(seats)]
            mixes, chances = solve_view(network, view, styles, forecasts, TRIALS, rng)
            if index:
                expected[number, index - 1, :players] = chances
            if index == rules.cards - 2:  # With two cards left, a solve needs no network.
                break
            bids = [
                draw_bid(*each, dice)
                for each in zip(seats, view.hands, mixes, forecasts, strict=True)
            ]
            described = np.frombuffer(inputs_for(view, styles, bids), np.float32)
            inputs[number, index, :players] = described.reshape(players, -1)
            winner = game.play(*bids).winner
            results[number, index, :players] = UNCLAIMED if winner is None else LOST
            if winner is not None:
                results[number, index, winner] = TAKEN
    return with_targets(model, *map(torch.from_numpy, (inputs, results, expected)))


def with_targets(
    model: Network, inputs: torch.Tensor, results: torch.Tensor, expected: torch.Tensor
) -> Rounds:
    """A round's target is what the next solve expected, corrected by later surprises."""
    played = results[:, :, 0] >= 0
    estimates, targets = torch.zeros_like(expected), expected.clone()
    with torch.no_grad():
        estimates[played] = model(inputs[played], results[played]).exp()
    for index in reversed(range(targets.shape[1] - 1)):
        targets[:, index] += TRACE * (targets[:, index + 1] - estimates[:, index + 1])
    return Rounds(inputs[played], results[played], targets[played])


def fit(model: Network, optimiser: torch.optim.Optimizer, memory: deque[Rounds]) -> None:
    for step in range(STEPS):
        inputs, results, targets = memory[-1 - step % len(memory)]
        batch = torch.randint(len(inputs), (BATCH,))
        logs = model(inputs[batch], results[batch])
        loss = -(targets[batch] * logs).sum(1).mean() + SHRINK * model.mean_square
        model.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1)  # Squares can run away.
        optimiser.step()


@click.command()
@click.option("--generations", type=click.IntRange(1), default=380)
def main(generations: int) -> None:
    torch.manual_seed(SEED)
    torch.set_num_threads(1)
    dice, model = random.Random(SEED), Network()
    optimiser = SOAP(
        model.parameters(), LEARNING_RATE, weight_decay=0.003, precondition_frequency=40
    )
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0.02, generations)
    memory: deque[Rounds] = deque(maxlen=REMEMBERED)
    for generation in range(1, generations + 1):
        memory.append(play(model, dice))
        with torch.no_grad():
            inputs, results, targets = memory[-1]
            error = (model(inputs, results).exp() - targets).square().sum(1).mean().sqrt()
        fit(model, optimiser, memory)
        schedule.step()
        click.echo(f"generation {generation}: error {error:.4f}, {time.process_time():.0f} s")
    WEIGHTS.write_bytes(model.to_bytes())


if __name__ == "__main__":
    main()
