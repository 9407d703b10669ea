"""What every way of running a bot offers, and the way that runs it in this very process."""

import gc
import os
import pickle
import random
import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Final

from gops._core import Game, View
from gops.bots._base import NativeBot
from gops.bots.registry import builtin_class
from gops.engine._rng import Rng
from gops.engine.checks import show
from gops.engine.rules import Rules
from gops.errors import ArgumentError, GopsError, UnknownBotError
from gops.runners._adapters import PythonBot
from gops.runners.factories import Factory, factory_of, first_bot
from gops.runners.faults import describe_failure, failing_line
from gops.runners.files import Files
from gops.runners.names import Spec, is_model, resolve
from gops.runners.python import Pickled, PythonFactory

DEFAULT_MOVE_TIMEOUT: Final = 10.0
MAX_MOVE_TIMEOUT: Final = 10**6


def _import_path() -> tuple[str, ...]:
    return tuple(os.path.abspath(entry) for entry in sys.path)  # noqa: PTH100


@dataclass(frozen=True)
class Conditions:
    """What bots play under. `isolate` gives each Python bot a process; a program always has one.

    Without a `move_timeout`, each kind of bot has a default.
    """

    rules: Rules
    move_timeout: float | None
    isolate: bool = True
    folder: Path = field(default_factory=Path.cwd)
    import_path: tuple[str, ...] = field(default_factory=_import_path)

    def __post_init__(self) -> None:
        timeout = self.move_timeout
        sound = isinstance(timeout, int | float) and 0 < timeout <= MAX_MOVE_TIMEOUT
        if timeout is not None and not sound:
            raise ArgumentError(
                f"the move timeout must be above 0 and at most {MAX_MOVE_TIMEOUT} seconds, "
                f"not {show(timeout)}"
            )

    @property
    def working_folder(self) -> Path:
        """Another machine may lack the folder that the run began in."""
        return self.folder if self.folder.is_dir() else Path.cwd()


@dataclass(frozen=True)
class Entrant:
    """A bot with a name.

    Attributes:
        bot: Text that names it, a class, a function that makes it, a bot to copy, a Pickled, or
            a LanguageModel.
        builtin: Such a bot is trusted: it neither hangs nor crashes, and learns only if it has
            `finish`. Any other is an outside bot.
        folder: The class's folder, if it is a file in one. It runs there.
    """

    name: str
    bot: Any
    builtin: bool
    folder: Path | None = None

    @property
    def is_model(self) -> bool:
        return is_model(self.bot)

    def found(self, conditions: Conditions) -> Any:
        """The bot, with text resolved to a Spec or a Command. Raises UnknownBotError."""
        if not isinstance(self.bot, str):
            return self.bot
        found = resolve(self.bot, conditions.working_folder)
        if isinstance(found, Spec) and not found.folder:
            return found._replace(folder=self.folder)
        return found


class Runner:
    """One running copy of an entrant, for one thread and one visit at a time.

    If it has a process, that starts when it is needed, and again after a Fault has ended it.

    Attributes:
        listener: Is told of each exchange with a language model.
    """

    def __init__(self, entrant: Entrant, conditions: Conditions) -> None:
        self.entrant, self.conditions = entrant, conditions
        self.rules, self.interrupted = conditions.rules, False
        self.listener: Callable[[View, Any], None] = lambda view, exchange: None

    def examine(self) -> bool:
        """Create the bot once, and say whether it may learn. Raises UnknownBotError."""
        raise NotImplementedError

    def begin_visit(self, seed: int) -> NativeBot:
        """A fresh bot. An outside one ignores the `rng` that it is given, and draws from `seed`.

        A bot in a child raises Fault, and a bot in this process raises what it likes.
        """
        raise NotImplementedError

    def end_visit(self) -> None:
        """Delete the bot now, while a fault in doing so still has a game to lose."""

    def use_rules(self, rules: Rules) -> None:
        """For the games from now on, in place of those in its conditions."""
        self.rules = rules

    def files(self) -> Files:
        """Those that its process has loaded for the bot."""
        return set()

    def interrupt(self) -> None:
        """Stop it for good. Any thread may call this, but its own must still `close` it."""
        self.interrupted = True

    def end_input(self) -> None:
        """Give notice of `close`, so that several runners can end at once."""

    def close(self) -> None:
        pass


class LocalRunner(Runner):
    """With `alone`, this process is the bot's own, so its global generators are seeded."""

    def __init__(self, entrant: Entrant, conditions: Conditions, alone: bool = False) -> None:
        super().__init__(entrant, conditions)
        self._alone = alone
        self._bot: PythonBot | None = None
        self._draws_as_it_loads = True  # Few do, and seeding takes as long as to load a small bot.

    def examine(self) -> bool:
        try:
            bot = first_bot(self.entrant.name, self._factory)
        except GopsError as error:
            if not failing_line(error) or self.entrant.builtin:
                raise
            # The bot's own code called the library, whose error names no bot.
            raise UnknownBotError(
                f"cannot load {self.entrant.name}: {describe_failure(error)}"
            ) from error
        if self.entrant.builtin:
            bot.bid(Game(self.rules, seed=0).view(0), Rng(0))  # It may refuse the rules.
            return hasattr(bot, "finish")
        self._bot = PythonBot(bot, self.rules, Rng(0))
        return True

    def begin_visit(self, seed: int) -> NativeBot:
        factory: Any = self._factory
        if self.entrant.builtin:
            return factory()  # type: ignore[no-any-return]
        if self._alone and isinstance(factory, PythonFactory):
            if self._draws_as_it_loads:
                _seed_global_generators(seed + 1)
            factory = factory.load()
            _seed_global_generators(seed)
        self._bot = PythonBot(factory(), self.rules, Rng(seed))
        return self._bot

    def end_visit(self) -> None:
        if self._bot and self._bot.release():
            gc.collect()  # In case it refers to itself.
        self._bot = None

    def can_run_again(self) -> bool:
        """Try loading the bot twice. Some fail then, or leave a thread or a log open each time."""
        factory = self._factory
        if not isinstance(factory, PythonFactory):
            return True
        try:
            factory.load()
        except (Exception, SystemExit):
            return True  # The error comes again, in its proper place.
        traces, states = _traces(), _generator_states()
        try:
            factory.load()
        except (Exception, SystemExit):
            return False
        self._draws_as_it_loads = _generator_states() != states
        return _traces() == traces

    @cached_property
    def _factory(self) -> Factory:
        found = self.entrant.found(self.conditions)
        if isinstance(found, Spec) and found.builtin:
            return partial(builtin_class(str(found.source)), **found.parameters)
        if isinstance(found, Spec | Pickled):
            return PythonFactory(found, self._alone)
        return factory_of(found, {})


def _traces() -> tuple[int, int]:
    """The threads and the handlers of logs in this process."""
    handlers = 0
    if logging := sys.modules.get("logging"):
        loggers = [logging.root, *logging.root.manager.loggerDict.values()]
        handlers = sum(len(getattr(logger, "handlers", ())) for logger in loggers)
    return threading.active_count(), handlers


def _generator_states() -> object:
    numpy = sys.modules.get("numpy")
    return random.getstate(), numpy and pickle.dumps(numpy.random.get_state())


def _seed_global_generators(seed: int) -> None:
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(random.getrandbits(32))
