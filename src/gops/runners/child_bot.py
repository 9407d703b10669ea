"""A bot in a child process, as a bot like any other."""

import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from gops._core import View, checked_view
from gops.engine._rng import Rng
from gops.engine.checks import show
from gops.engine.rules import Rules
from gops.errors import ArgumentError, BotError, IllegalBidError, UnknownBotError
from gops.runners.children import ChildRunner
from gops.runners.commands import Command
from gops.runners.faults import Fault
from gops.runners.names import checked_name, model_named
from gops.runners.opening import open_runner
from gops.runners.programs import SEEDS
from gops.runners.runner import Conditions, Entrant, Runner

# A language model needs no process. Every table shares it, and so its `max_requests`.
_model_named = cache(model_named)


class ChildBot:
    """Any bot, named as for `create_bot`, in a process of its own for one visit.

    Its generator is seeded from the `rng` of its first bid. If it fails, or takes over
    `move_timeout` seconds, the call raises BotError, and the next call begins a new visit. A copy
    starts afresh too. Raises UnknownBotError if the bot cannot be loaded.
    """

    def __init__(self, spec: str, *, move_timeout: float | None = None) -> None:
        bot = _model_named(checked_name(spec)) or spec
        self._start(Entrant(spec, bot, False), Conditions(Rules(), move_timeout))

    def bid(self, view: View, rng: Rng) -> int:
        if checked_view(view).over:
            raise IllegalBidError("the game is over")
        if not isinstance(rng, Rng):
            raise ArgumentError(f"rng must be a gops.Rng, not {show(rng)}")
        with self._visiting(view.rules, rng) as bot:
            return bot.bid(view, rng)  # type: ignore[no-any-return]

    def finish(self, view: View) -> None:
        if not checked_view(view).over:
            raise ArgumentError(f"finish takes the view of a finished game, not {show(view)}")
        with self._visiting(view.rules, Rng(0)) as bot:
            bot.finish(view)

    def close(self) -> None:
        """End its process, as also happens when it is collected."""
        self._end()

    def __reduce__(self) -> tuple[Any, ...]:
        return started, (self._runner.entrant, self._runner.conditions)

    def _start(self, entrant: Entrant, conditions: Conditions) -> None:
        runner = open_runner(entrant, conditions)
        self._runner = runner
        self._bot: Any = None  # During a visit.
        self._end = weakref.finalize(self, _end, runner)
        try:
            runner.examine()
        except BaseException:
            self.close()
            raise

    @contextmanager
    def _visiting(self, rules: Rules, rng: Rng) -> Iterator[Any]:
        runner = self._runner
        if not self._end.alive:
            raise BotError(f"{runner.entrant.name} has been closed")
        try:
            if rules != runner.rules:
                runner.use_rules(rules)
            bot, self._bot = self._bot, None  # It stays so after any error.
            bot = bot or runner.begin_visit(rng.randrange(SEEDS))
            yield bot
            self._bot = bot
        except Fault as fault:
            raise BotError(f"{runner.entrant.name} {fault}") from None
        except UnknownBotError as error:  # Its program has gone since it was last started.
            raise BotError(str(error)) from None
        except KeyboardInterrupt:
            if isinstance(runner, ChildRunner):  # Or its answer would be taken for the next.
                runner.child.close()
            raise


def started(entrant: Entrant, conditions: Conditions) -> ChildBot:
    bot = ChildBot.__new__(ChildBot)
    bot._start(entrant, conditions)
    return bot


def start_program(name: str, command: Command) -> ChildBot:
    return started(Entrant(name, command, False), Conditions(Rules(), None))


def _end(runner: Runner) -> None:
    runner.end_input()
    runner.close()
