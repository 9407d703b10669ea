"""Thousands of games stepped at once, as NumPy arrays."""

import copy
import math
from collections.abc import Callable
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gops._core import View
from gops.bots import Bot
from gops.bots._crazy import CRAZY_BYTES, Crazy
from gops.engine._rng import checked_seed
from gops.engine.checks import show, whole_number
from gops.engine.machine import check_memory
from gops.engine.rules import Objective, Rules
from gops.envs import _batch
from gops.envs._episodes import plays_for_points, seeds_for_reset
from gops.errors import ArgumentError, GopsError
from gops.runners.factories import first_bot
from gops.runners.loading import bot_factory, many_bots

MAX_GAMES = 1_000_000
STEPS_HELD = 2  # The caller still holds one step while the next is made.


class Step(NamedTuple):
    """The batch after a step. In self-play, all but `dones` have a second axis for the seats.

    Attributes:
        observations: What `observe` gives for each game.
        masks: For each game and action, whether the card is in the hand.
        rewards: What the round just played earned.
        dones: Whether that round ended the game. If so, the observation is of a new one.
    """

    observations: NDArray[np.float32]
    masks: NDArray[np.bool_]
    rewards: NDArray[np.float32]
    dones: NDArray[np.bool_]


def observe(view: View) -> NDArray[np.float32]:
    """A view as the environments present it, so that a trained agent can play as a bot."""
    return np.frombuffer(_batch.observation(view), np.float32)


class BatchEnv:
    """Many games that are stepped together, each dealt again as soon as it ends.

    Action `a` bids card `a + 1`.

    Args:
        games: How many are played side by side, up to a million.
        rules: The standard rules by default.
        opponent: A bot's name, its class, or a bot to copy. You play seat 0, and every other
            seat of every game gets a bot of its own. With None you play all the seats.
        objective: `win` rewards the last round with 1, 0 or -1. `points` rewards every round
            with the change in your lead.
        seed: Fixes the deals and the opponents' choices.
    """

    def __init__(
        self,
        games: int,
        rules: Rules | None = None,
        *,
        opponent: str | Bot | Callable[[], Bot] | None = None,
        objective: Objective = "win",
        seed: int | None = None,
    ) -> None:
        self._games = whole_number("games", games, 1, MAX_GAMES)
        self._rules = Rules() if rules is None else rules
        self._observation_size = _batch.observation_size(self._rules)
        self._points = plays_for_points(objective)
        self._seed = None if seed is None else checked_seed(seed)
        self._shape = (self._games, self._rules.players) if opponent is None else (self._games,)
        floats = STEPS_HELD * math.prod(self._shape) * self._observation_size
        check_memory(f"{self._games:,} games", floats * np.float32().nbytes, "play fewer games")
        self._make_bot = None
        if opponent is not None:
            self._make_bot = bot_factory(opponent)
            bot = first_bot(show(opponent), self._make_bot)  # A wrong one fails here, not later.
            if isinstance(bot, Crazy):  # The other built-in bots hold next to nothing.
                bots = self._games * (self._rules.players - 1)
                check_memory(f"{bots:,} crazy opponents", bots * CRAZY_BYTES, "play fewer games")
        self._batch: _batch.NativeBatch | None = None

    @property
    def games(self) -> int:
        """How many games are played side by side."""
        return self._games

    @property
    def rules(self) -> Rules:
        """The rules of every game. There is an action for each of `rules.cards`."""
        return self._rules

    @property
    def observation_size(self) -> int:
        """The length of one observation."""
        return self._observation_size

    def reset(self, seed: int | None = None) -> Step:
        """Deal every game anew, with fresh opponents. Each reset without a seed deals others."""
        seed, following = seeds_for_reset(seed, self._seed)
        self._batch = _batch.NativeBatch(
            self._games, self._rules, self._new_bots(), self._points, seed
        )
        self._seed = following
        return self._arrays(*self._batch.first_step())

    def step(self, actions: ArrayLike) -> Step:
        """Play one round of every game. If any action is refused, no game changes."""
        if self._batch is None:
            raise GopsError("call reset() before step()")
        return self._arrays(*self._batch.step(self._checked(actions).tobytes()))

    def __copy__(self) -> Self:
        """A copy that shared the games would be stepped along with the original."""
        return copy.deepcopy(self)

    def _new_bots(self) -> list[Bot]:
        if self._make_bot is None:
            return []
        return many_bots(self._make_bot, self._games * (self._rules.players - 1))

    def _arrays(
        self, observations: bytearray, masks: bytearray, rewards: bytearray, dones: bytearray
    ) -> Step:
        return Step(
            np.ndarray((*self._shape, self._observation_size), np.float32, observations),
            np.ndarray((*self._shape, self._rules.cards), np.bool_, masks),
            np.ndarray(self._shape, np.float32, rewards),
            np.ndarray(self._games, np.bool_, dones),
        )

    def _checked(self, actions: ArrayLike) -> NDArray[np.int64]:
        try:
            array = np.asarray(actions)
        except (TypeError, ValueError):
            raise ArgumentError(f"actions must be an array, not {show(actions)}") from None
        if array.shape != self._shape:
            raise ArgumentError(f"actions must have shape {self._shape}, not {array.shape}")
        if array.dtype.kind not in "iu":
            raise ArgumentError(f"actions must be integers, not {array.dtype}")
        return array.astype(np.int64, copy=False)
