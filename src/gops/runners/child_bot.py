"""A bot in a child process, as a bot like any other."""

import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from gops._core import View, checked_view
from gops.engine._rng import Rng
from gops.engine.checks import show
from gops.engine.rules import Rules
from gops.errors import ArgumentError, BotError, IllegalBidError, UnknownBotError
from gops.runners.children import ChildRunner
from gops.runners.commands import Command
from gops.runners.faults import Fault
from gops.runners.names import checked_name
from gops.runners.opening import open_runner
from gops.runners.programs import SEEDS
from gops.runners.runner import DEFAULT_MOVE_TIMEOUT, Conditions, Entrant


class ChildBot:
    """Any bot, named as for `create_bot`, in a process of its own for one visit.

    Its generator is seeded from the `rng` of its first bid. If it fails, or takes over
    `move_timeout` seconds, the call raises BotError, and the next call begins a new visit. A copy
    starts afresh too. Raises UnknownBotError if the bot cannot be loaded.
    """

    def __init__(self, spec: str, *, move_timeout: float = DEFAULT_MOVE_TIMEOUT) -> None:
        self._start(Entrant(spec, checked_name(spec), False), Conditions(Rules(), move_timeout))

    def bid(self, view: View, rng: Rng) -> int:
        if checked_view(view).over:
            raise IllegalBidError("the game is over")
        if not isinstance(rng, Rng):
            raise ArgumentError(f"rng must be a gops.Rng, not {show(rng)}")
        with self._visiting(view.rules, rng):
            return self._runner.bid(view, rng)

    def finish(self, view: View) -> None:
        if not checked_view(view).over:
            raise ArgumentError(f"finish takes the view of a finished game, not {show(view)}")
        with self._visiting(view.rules, Rng(0)):
            self._runner.finish(view)

    def close(self) -> None:
        """End its process, as also happens when it is collected."""
        self._end()

    def __reduce__(self) -> tuple[Any, ...]:
        return started, (self._runner.entrant, self._runner.conditions)

    def _start(self, entrant: Entrant, conditions: Conditions) -> None:
        runner = open_runner(entrant, conditions)
        assert isinstance(runner, ChildRunner)
        self._runner, self._in_visit = runner, False
        self._end = weakref.finalize(self, _end, runner)
        try:
            runner.examine()
        except BaseException:
            self.close()
            raise

    @contextmanager
    def _visiting(self, rules: Rules, rng: Rng) -> Iterator[None]:
        runner = self._runner
        if not self._end.alive:
            raise BotError(f"{runner.entrant.name} has been closed")
        try:
            if rules != runner.rules:
                runner.use_rules(rules)
            if not self._in_visit:
                runner.begin_visit(rng.randrange(SEEDS))
            self._in_visit = False  # It stays so after any error.
            yield
            self._in_visit = True
        except Fault as fault:
            raise BotError(f"{runner.entrant.name} {fault}") from None
        except UnknownBotError as error:  # Its program has gone since it was last started.
            raise BotError(str(error)) from None
        except KeyboardInterrupt:
            runner.child.close()  # Or its answer would be taken for that to the next question.
            raise


def started(entrant: Entrant, conditions: Conditions) -> ChildBot:
    bot = ChildBot.__new__(ChildBot)
    bot._start(entrant, conditions)
    return bot


def start_program(name: str, command: Command) -> ChildBot:
    return started(Entrant(name, command, False), Conditions(Rules(), DEFAULT_MOVE_TIMEOUT))


def _end(runner: ChildRunner) -> None:
    runner.end_input()
    runner.close()
