"""Train a small agent on the batched environment, then rate it in the arena.

    python examples/train_agent.py

The agent is a network with one hidden layer, trained by REINFORCE against Normal with NumPy alone.
"""

import argparse
import os

# These matrices are too small to share out, and on a busy machine BLAS threads only wait.
os.environ.setdefault("OMP_NUM_THREADS", "1")

import numpy as np

import gops
import gops.arena
from gops.envs import BatchEnv, observe

UPDATES = 1000
GAMES = 256  # For each update.
HIDDEN = 64
LEARNING_RATE = 0.01


class Agent:
    def __init__(self, inputs, actions, rng):
        self.weights = [
            np.float32(rng.normal(0, inputs**-0.5, (inputs, HIDDEN))),
            np.zeros((HIDDEN, actions), np.float32),
        ]
        self.squares = [np.zeros_like(weights) for weights in self.weights]

    def think(self, observations, masks):
        """The hidden layer, and the probability of each action."""
        hidden = np.tanh(observations @ self.weights[0])
        logits = np.where(masks, hidden @ self.weights[1], -np.inf)
        odds = np.exp(logits - logits.max(-1, keepdims=True))
        return hidden, odds / odds.sum(-1, keepdims=True)

    def mix(self, view):
        """The probability of each action in a bot's view."""
        seen = observe(view)
        return self.think(seen, seen[: view.rules.cards] > 0)[1]

    def bid(self, view, rng):
        """This method makes it a bot. It bids the card that it likes best."""
        return int(self.mix(view).argmax()) + 1

    def learn(self, env, rng, rate, temperature=0.0):
        """Play one game at every table, and take a step of RMSProp up the policy gradient.

        A `temperature` adds a reward for unlikely bids, which keeps the agent hard to read.
        """
        step, rounds = env.reset(), []
        for _ in range(env.rules.cards):
            observations = step.observations
            hidden, mix = self.think(observations, step.masks)
            # The first of these clocks to ring is a draw from the mix.
            actions = (mix / rng.exponential(size=mix.shape)).argmax(-1)
            step = env.step(actions)
            chosen = np.eye(env.rules.cards, dtype=np.float32)[actions]
            rewards = step.rewards - temperature * np.log((chosen * mix).sum(-1))
            rounds.append((observations, hidden, chosen - mix, rewards))
        observations, hidden, surprise, rewards = map(np.array, zip(*rounds, strict=True))
        returns = rewards[::-1].cumsum(0)[::-1]
        at_output = surprise * (returns - returns.mean(1, keepdims=True))[..., None]
        at_hidden = at_output @ self.weights[1].T * (1 - hidden**2)
        layers = zip((observations, hidden), (at_hidden, at_output), strict=True)
        for (inputs, errors), weights, square in zip(
            layers, self.weights, self.squares, strict=True
        ):
            slope = inputs.reshape(-1, len(weights)).T @ errors.reshape(-1, errors.shape[-1])
            square += 0.1 * (slope**2 - square)
            weights += rate * slope / (np.sqrt(square) + 1e-8)


def train(updates, seed):
    rng = np.random.default_rng(seed)
    env = BatchEnv(GAMES, opponent="normal", objective="points", seed=seed)
    agent = Agent(env.observation_size, env.rules.cards, rng)
    for update in range(updates):
        agent.learn(env, rng, LEARNING_RATE * (1 - update / updates))
    return agent


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--updates", type=int, default=UPDATES, help=f"of {GAMES} games each")
    parser.add_argument("--games", type=int, default=400, help="against each bot afterwards")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    print(f"Training on {arguments.updates * GAMES:,} games against normal", flush=True)
    agent = train(arguments.updates, arguments.seed)
    for opponent in gops.bots.LEVELS:
        # Another seed, so that it is not rated on the deals that it was trained on.
        result = gops.arena.match(agent, opponent, games=arguments.games, seed=arguments.seed + 1)
        low, high = result.interval
        print(f"{opponent:>8}  {result.score:6.1%}  (95%: {low:.1%} to {high:.1%})", flush=True)


if __name__ == "__main__":
    main()
