"""Loading a user's Python bot: from a file, from a module, or from a pickle made in the parent."""

import functools
import importlib
import importlib.machinery
import importlib.util
import os
import pickle
import sys
import zlib
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from gops.bots.protocol import Bot
from gops.bots.registry import BUILTINS
from gops.engine.checks import describe_error
from gops.errors import GopsError, UnknownBotError
from gops.runners.factories import Factory, factory_of
from gops.runners.faults import describe_failure
from gops.runners.names import BotSource, Spec, definition_of
from gops.runners.own_modules import NEVER_OWN, CachingLoader, OwnCode, Run, home_of, run_of


class Pickled(NamedTuple):
    """A class, a function or a bot, on its way to another process.

    Attributes:
        source: What must be loaded there first: the file that it came from, or its module's name.
        beside: The folder of a module that cannot be imported there, and so is in the pickle.
        folder: Where it runs, if it was entered by a folder.
    """

    data: bytes
    source: str | Path = ""
    beside: Path | None = None
    folder: Path | None = None


def pickled(name: str, bot: BotSource) -> Pickled:
    import cloudpickle  # type: ignore[import-untyped]

    definition = definition_of(bot)
    module_name = getattr(definition, "__module__", None) or ""
    package, module = module_name.partition(".")[0], sys.modules.get(module_name)
    try:
        if (run := run_of(definition)) and run.main:
            with run:
                data = cloudpickle.dumps(bot)
            return Pickled(data, Path(str(run.main.__file__)), folder=run.folder)
        if module is None or package == "gops" or importlib.machinery.PathFinder.find_spec(package):
            return Pickled(cloudpickle.dumps(bot), module_name)
        cloudpickle.register_pickle_by_value(module)
        try:
            file = getattr(module, "__file__", None)
            return Pickled(cloudpickle.dumps(bot), beside=file and Path(file).absolute().parent)
        finally:
            cloudpickle.unregister_pickle_by_value(module)
    except Exception as error:
        raise UnknownBotError(
            f"{name} cannot be sent to another process ({describe_error(error)}): "
            "pass its class, or a function that makes it"
        ) from error


class PythonFactory:
    """Each call runs the bot's own modules again, and makes a bot from them.

    With `alone`, the process is the bot's. Otherwise a module that the program itself could import
    is the program's too, and is not run again.
    """

    def __init__(self, bot: Spec | Pickled, alone: bool = False) -> None:
        self._bot, self._alone = bot, alone
        self._file = bot.source if isinstance(bot.source, Path) else None
        self.has_loaded = False
        self._attribute = bot.attribute if isinstance(bot, Spec) else None
        self._shown_as = str(bot.source).removeprefix(f"{Path.cwd()}{os.sep}")

    def __call__(self) -> Bot:
        return self.load()()

    def __reduce__(self) -> tuple[Any, ...]:
        return PythonFactory, (self._bot, self._alone)

    def load(self) -> Factory:
        """Run the modules again, and give what makes bots from that run."""
        self.has_loaded = True
        if not (self._file or self._alone):
            return self._factory_in(None)
        run = Run(self._code, self._new_main(), self._bot.folder)
        if self._alone:
            run.stay_in_front()
            return self._factory_in(run.main)
        with run:
            return functools.partial(_make_in_front, run, self._factory_in(run.main))

    @functools.cached_property
    def _code(self) -> OwnCode:
        bot = self._bot
        beside = bot.beside if isinstance(bot, Pickled) else None
        code = OwnCode(self._file.parent if self._file else beside, self._alone)
        package = "" if self._file else str(bot.source).partition(".")[0]
        if package.isidentifier() and package not in NEVER_OWN:  # Even an installed one is its own.
            spec = importlib.util.find_spec(package)
            if spec and (home := home_of(spec)):
                code.claim(package, home)
        return code

    @functools.cached_property
    def _empty_main(self) -> ModuleType:
        assert self._file
        name = f"gops_bot_{zlib.crc32(bytes(self._file)):08x}"  # Pickles hold this name.
        loader = CachingLoader(name, str(self._file))
        spec = importlib.util.spec_from_file_location(name, self._file, loader=loader)
        assert spec
        return importlib.util.module_from_spec(spec)

    def _new_main(self) -> ModuleType | None:
        if self._file is None:
            return None
        main = ModuleType("")  # A copy takes a fraction of the time, which a quick bot would feel.
        vars(main).update(vars(self._empty_main))
        return main

    def _factory_in(self, main: ModuleType | None) -> Factory:
        bot = self._bot
        try:
            if main:
                exec(main.__loader__.get_code(main.__name__), vars(main))  # type: ignore[union-attr]
            if isinstance(bot, Pickled):
                return factory_of(_unpickle(bot.data, self._alone), {})
            module = main or importlib.import_module(str(bot.source))
        except GopsError:
            raise
        except (Exception, SystemExit) as error:
            if isinstance(bot, Spec) and str(bot.source).lower() in BUILTINS:
                example = f"{bot.source}:{bot.attribute}=1"
                raise UnknownBotError(f"a parameter needs a value, as in {example}") from None
            what = self._shown_as or "the bot"
            raise UnknownBotError(f"cannot load {what}: {describe_failure(error)}") from error
        self._attribute = self._attribute or _only_bot(self._shown_as, module)
        return factory_of(_find(self._shown_as, module, self._attribute), bot.parameters)


def _make_in_front(run: Run, factory: Factory) -> Bot:
    with run:
        bot = factory()
        run.adopt(type(bot))
    return bot


def _unpickle(data: bytes, afresh: bool) -> Any:
    if afresh and (cloudpickle := sys.modules.get("cloudpickle.cloudpickle")):
        cloudpickle._DYNAMIC_CLASS_TRACKER_BY_ID.clear()  # Or it gives the last visit's classes.
    return pickle.loads(data)


def _find(where: str, module: ModuleType, attribute: str) -> Any:
    try:
        return functools.reduce(getattr, attribute.split("."), module)
    except AttributeError:
        bots = [name for name, item in vars(module).items() if hasattr(item, "bid")]
        hint = f": try {', '.join(bots)}" if bots else ""
        raise UnknownBotError(f"{where} has no {attribute}{hint}") from None


def _only_bot(file: str, module: ModuleType) -> str:
    """Bot, or else the name of the one class of bot in the file that no other extends."""
    if getattr(module, "Bot", Bot) is not Bot:
        return "Bot"
    classes = {
        item: name
        for name, item in vars(module).items()
        if isinstance(item, type) and item.__module__ == module.__name__ and hasattr(item, "bid")
    }
    bases = {base for kind in classes for base in kind.__mro__[1:]}
    names = [name for kind, name in classes.items() if kind not in bases]
    if not names:
        raise UnknownBotError(f"{file} has no class with a bid(self, view, rng) method")
    if len(names) > 1:
        raise UnknownBotError(
            f"{file} has {len(names)} bots: call one of them Bot, or name it as {file}:{names[0]}"
        )
    return names[0]
