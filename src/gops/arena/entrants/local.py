"""A built-in or Python bot in this very process, which may be a worker."""

import random
import sys
from collections.abc import Callable
from functools import cached_property

from gops._core import Game
from gops.arena.entrants import fingerprints
from gops.arena.entrants._outsider import Outsider
from gops.arena.entrants.entrant import Code, Conditions, Entrant, Traits
from gops.arena.entrants.players import Player
from gops.bots.naming.neighbours import neighbours_of
from gops.bots.naming.registry import (
    bot_factory,
    builtin_revision,
    describe_failure,
    failing_line,
    first_bot,
    load_module,
    resolve,
)
from gops.bots.naming.spec import Spec
from gops.bots.protocol import Bot
from gops.engine._rng import Rng
from gops.errors import GopsError, UnknownBotError


class LocalPlayer(Player):
    """With `alone`, the process has no other outside bot, so its global generators are seeded."""

    def __init__(self, entrant: Entrant, conditions: Conditions, alone: bool = False) -> None:
        super().__init__(entrant, conditions)
        self._alone = alone
        self._code: Code = ()
        self.examined: Bot | None = None  # Kept, so that deleting it can be timed apart.

    def examine(self) -> Traits:
        try:
            bot = self.examined = first_bot(self.entrant.name, self._factory)
        except GopsError as error:
            if not failing_line(error) or self.entrant.builtin:
                raise
            # The bot's own code called the library, whose error names no bot.
            raise UnknownBotError(
                f"cannot load {self.entrant.name}: {describe_failure(error)}"
            ) from error
        if self.entrant.builtin:
            bot.bid(Game(self.conditions.rules, seed=0).view(0), Rng(0))  # It may refuse the rules.
            return Traits(learns=hasattr(bot, "finish"), revision=builtin_revision(bot))
        named = isinstance(self.entrant.source, str)
        return Traits(True, self._code, class_crc=fingerprints.class_crc(bot) if named else 0)

    def new_bot(self, seed: int) -> Bot:
        factory = self._factory  # First, as its file may draw numbers or import NumPy.
        if self.entrant.builtin:
            return factory()
        if self._alone:
            random.seed(seed)
            if numpy := sys.modules.get("numpy"):  # It loads `numpy.random` only when asked.
                numpy.random.seed(random.getrandbits(32))
        return Outsider(factory(), self.conditions.rules, seed)

    @cached_property
    def _factory(self) -> Callable[[], Bot]:
        source = self.entrant.unpacked()
        factory = bot_factory(source)
        if isinstance(source, str) and not self.entrant.builtin:
            spec = resolve(source)
            assert isinstance(spec, Spec)
            module = load_module(spec)
            self._code = self.checked_code(fingerprints.module_code(module, spec.parameters))
            if self._alone and (neighbours := neighbours_of(module)):
                neighbours.stay_in_front()
        return factory
