"""A Gymnasium environment. Importing this module registers it as `gops/Goofspiel-v0`."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gops._core import Game
from gops.bots import Bot
from gops.engine._rng import Rng
from gops.engine.checks import needs_extra, show, whole_number
from gops.engine.rules import Objective, Rules
from gops.envs import _batch
from gops.envs._episodes import illegal_bid_reward, plays_for_points, seeds_for_reset
from gops.envs._rendering import RENDER_MODES, checked_render_mode, render
from gops.envs.batch import observe
from gops.errors import ArgumentError, GopsError
from gops.runners.factories import first_bot
from gops.runners.loading import bot_factory

with needs_extra("gymnasium"):
    import gymnasium

__all__ = ["GoofspielEnv"]

Observation = NDArray[np.float32]
Info = dict[str, Any]
Opponent = str | Bot | Callable[[], Bot]

SEEDS = 2**32 - 1  # The most that an Rng draws from.


class GoofspielEnv(gymnasium.Env[Observation, np.int64]):
    """One game an episode, from seat 0, against bots. Action `a` bids card `a + 1`.

    Args:
        rules: The standard rules by default.
        opponent: A bot's name, its class, or a bot to copy. From a list of them, each other seat
            draws one for each visit.
        objective: `win` or `points`, as for `BatchEnv`.
        visit: For how many episodes the same opponents stay, remembering what they learn.
        render_mode: `render` returns the table as text for `ansi`, or as a picture for
            `rgb_array`. `human` prints it after every round.
    """

    metadata = {"render_modes": list(RENDER_MODES), "render_fps": 1}  # noqa: RUF012 - as its base.

    def __init__(
        self,
        rules: Rules | None = None,
        *,
        opponent: Opponent | Sequence[Opponent] = "normal",
        objective: Objective = "win",
        visit: int = 10,
        render_mode: str | None = None,
    ) -> None:
        self.rules = Rules() if rules is None else rules
        size = _batch.observation_size(self.rules)
        self.observation_space = gymnasium.spaces.Box(0, 1, (size,), np.float32)
        self.action_space = gymnasium.spaces.Discrete(self.rules.cards)
        self.render_mode = checked_render_mode(render_mode)
        self._points = plays_for_points(objective)
        self._visit = whole_number("visit", visit, 1, 2**63)
        self._pool = _factories(opponent)
        self._seed: int | None = None  # For the next reset.
        self._game, self._rng = Game(self.rules), Rng()
        self._playing = False
        self._episodes_left = 0  # Of this visit.
        self._drawn: tuple[int, ...] = ()  # Each opponent's place in the pool.
        self._opponents: list[Bot] = []

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Deal the next game of the visit. A seed starts a new visit, so that it repeats."""
        deal, self._seed = seeds_for_reset(seed, self._seed)
        self._playing = False  # It stays so if an opponent cannot be made.
        self._game, self._rng = Game(self.rules, seed=deal), Rng(deal)
        if seed is not None:
            super().reset(seed=deal)
        if seed is not None or not self._episodes_left:
            self._begin_visit()
        self._episodes_left -= 1
        self._playing = True
        return self._show()

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, Info]:
        """Play a round. A spent card ends the episode, with the worst reward still possible."""
        if not self._playing:
            raise GopsError("no game is in progress: call reset()")
        bid = whole_number("action", action, 0, self.rules.cards - 1) + 1
        before = self._game.view(0)
        illegal = bid not in before.hand
        self._playing = False  # It stays so if an opponent fails.
        if illegal:
            reward = illegal_bid_reward(before, self._points)
        else:
            self._play(bid)
            reward = _batch.reward(before, self._game.view(0), self._points)
            self._playing = not self._game.over
        observation, info = self._show()
        return observation, float(reward), not self._playing, False, info | {"illegal": illegal}

    def action_masks(self) -> NDArray[np.bool_]:
        """For each action, whether the card is in the hand."""
        return observe(self._game.view(0))[: self.rules.cards] > 0

    def render(self) -> Any:
        return render(self._game.view(0), self.render_mode)

    def _begin_visit(self) -> None:
        seats = range(1, self.rules.players)
        self._drawn = tuple(self._rng.randrange(len(self._pool)) for _ in seats)
        self._opponents = [self._pool[place]() for place in self._drawn]
        self._episodes_left = self._visit

    def _play(self, bid: int) -> None:
        game, seated = self._game, list(enumerate(self._opponents, 1))
        game.play(bid, *[bot.bid(game.view(seat), self._bidders_rng()) for seat, bot in seated])
        for seat, bot in seated:
            if game.over and hasattr(bot, "finish"):
                bot.finish(game.view(seat))

    def _bidders_rng(self) -> Rng:
        """How far a shared generator had come would hint at the last opponent's hidden card."""
        return self._rng if self.rules.open_bids else Rng(self._rng.randrange(SEEDS))

    def _show(self) -> tuple[Observation, Info]:
        if self.render_mode == "human":
            self.render()
        info = {"action_mask": self.action_masks().astype(np.int8), "opponents": self._drawn}
        return observe(self._game.view(0)), info


def _factories(opponent: Any) -> list[Callable[[], Bot]]:
    sources = opponent if isinstance(opponent, list | tuple) else [opponent]
    if not sources:
        raise ArgumentError("opponent must be a bot or a list of bots, not empty")
    factories = []
    for source in sources:
        factories.append(bot_factory(source))
        first_bot(show(source), factories[-1])  # A wrong one fails here, not when it is drawn.
    return factories


gymnasium.register("gops/Goofspiel-v0", f"{__name__}:GoofspielEnv")
