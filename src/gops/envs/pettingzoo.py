"""PettingZoo environments. Importing this module registers both as `gops/goofspiel-v0`."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gops._core import Game
from gops.engine.checks import needs_extra, show, whole_number
from gops.engine.rules import MAX_CARDS, Objective, Rules
from gops.envs import _batch
from gops.envs._episodes import illegal_bid_reward, plays_for_points, seeds_for_reset
from gops.envs._rendering import RENDER_MODES, checked_render_mode, render
from gops.envs.batch import observe
from gops.errors import ArgumentError, GopsError

with needs_extra("pettingzoo"):
    import pettingzoo
    from gymnasium import spaces

__all__ = ["env", "parallel_env"]

Observation = dict[str, NDArray[Any]]
Infos = dict[str, dict[str, Any]]


class parallel_env(pettingzoo.ParallelEnv[str, Observation, int]):  # type: ignore[misc]
    """One game, with every seat bidding at once. Action `a` bids card `a + 1`.

    Args:
        rules: The standard rules by default.
        objective: `win` or `points`, as for `BatchEnv`.
        max_cycles: The number of rounds after which a game is truncated.
        render_mode: `render` returns the table as text for `ansi`, or as a picture for
            `rgb_array`. `human` prints it after every round.
    """

    metadata = {  # noqa: RUF012 - the base class declares it as an instance variable.
        "name": "goofspiel_v0",
        "render_modes": list(RENDER_MODES),
        "render_fps": 1,
        "is_parallelizable": True,
    }
    _seed: int | None = None  # For the next reset.

    def __init__(
        self,
        rules: Rules | None = None,
        *,
        objective: Objective = "win",
        max_cycles: int = MAX_CARDS,
        render_mode: str | None = None,
    ) -> None:
        self.rules = Rules() if rules is None else rules
        size, cards = _batch.observation_size(self.rules), self.rules.cards
        self.render_mode = checked_render_mode(render_mode)
        self.max_cycles = whole_number("max_cycles", max_cycles, 1, 2**63)
        self.possible_agents = [f"player_{seat}" for seat in range(self.rules.players)]
        self.agents: list[str] = []
        self.action_spaces = {agent: spaces.Discrete(cards) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (cards,), np.int8),
            )
            for agent in self.possible_agents
        }
        self._points = plays_for_points(objective)
        self._game = Game(self.rules)
        self.state_space = spaces.Box(0, 1, self.state().shape, np.float32)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], Infos]:
        """Deal the game that `gops.Game` deals for this seed, or else the next of the series."""
        seed, self._seed = seeds_for_reset(seed, self._seed)
        self._game = Game(self.rules, seed=seed)
        self.agents = list(self.possible_agents)
        if self.render_mode == "human":
            self.render()
        return self._observations(), {agent: {} for agent in self.agents}

    def step(
        self, actions: dict[str, int]
    ) -> tuple[dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """Play a round. A spent card ends the game, and its agent gets the worst reward left."""
        bids = self._bids(actions)
        game, agents = self._game, self.agents
        views = [game.view(seat) for seat in range(len(agents))]
        illegal = [bid not in view.hand for bid, view in zip(bids, views, strict=True)]
        if any(illegal):
            rewards = [
                illegal_bid_reward(v, self._points) if illegal[v.seat] else 0.0 for v in views
            ]
        else:
            game.play(*bids)
            rewards = [float(_batch.reward(v, game.view(v.seat), self._points)) for v in views]
        terminated = game.over or any(illegal)
        truncated = not terminated and len(game.rounds) >= self.max_cycles
        if terminated or truncated:
            self.agents = []
        if self.render_mode == "human":
            self.render()
        return (
            self._observations(),
            dict(zip(agents, rewards, strict=True)),
            dict.fromkeys(agents, terminated),
            dict.fromkeys(agents, truncated),
            {agent: {"illegal": flag} for agent, flag in zip(agents, illegal, strict=True)},
        )

    def state(self) -> NDArray[np.float32]:
        """The whole game, for a central critic. Under hidden bids that takes every seat's view."""
        seats = range(1 if self.rules.open_bids else self.rules.players)
        return np.concatenate([observe(self._game.view(seat)) for seat in seats])

    def render(self) -> str | NDArray[np.uint8] | None:
        return render(self._game.view(0), self.render_mode, shared=True)

    def _bids(self, actions: dict[str, int]) -> list[int]:
        if not self.agents:
            raise GopsError("no game is in progress: call reset()")
        if not isinstance(actions, Mapping) or set(actions) != set(self.agents):
            raise ArgumentError(
                f"actions must give one for each of {', '.join(self.agents)}, not {show(actions)}"
            )
        highest = self.rules.cards - 1
        return [whole_number(f"{a}'s action", actions[a], 0, highest) + 1 for a in self.agents]

    def _observations(self) -> dict[str, Observation]:
        observations: dict[str, Observation] = {}
        for seat, agent in enumerate(self.possible_agents):
            observation = observe(self._game.view(seat))
            own_hand = observation[: self.rules.cards].astype(np.int8)
            observations[agent] = {"observation": observation, "action_mask": own_hand}
        return observations


def env(
    rules: Rules | None = None, **settings: Any
) -> pettingzoo.AECEnv[str, Observation, int | None]:
    """The same game with the agents asked in turn. None sees a bid before all have made theirs."""
    return pettingzoo.utils.parallel_to_aec(parallel_env(rules, **settings))


pettingzoo.register("aec", "gops/goofspiel-v0", env)
pettingzoo.register("parallel", "gops/goofspiel-v0", parallel_env)
