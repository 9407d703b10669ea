"""Loading a user's Python bot: from a file, from a module, or from a pickle made in the parent."""

import copy
import functools
import importlib
import importlib.machinery
import importlib.util
import inspect
import os
import pickle
import sys
import zlib
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, cast

from gops.bots.protocol import Bot
from gops.bots.registry import BUILTINS
from gops.engine.checks import describe_error
from gops.errors import GopsError, UnknownBotError
from gops.runners.factories import Factory, factory_of
from gops.runners.faults import describe_failure
from gops.runners.names import BotSource, Spec, definition_of
from gops.runners.own_modules import NEVER_OWN, CachingLoader, OwnCode, Run, home_of, is_run_again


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
        if loaded := bot._loaded if isinstance(bot, InFront) else _loaded_by(definition):
            with loaded.run:
                data = cloudpickle.dumps(bot._bot if isinstance(bot, InFront) else bot)
            return Pickled(data, loaded.factory.bot.source, folder=loaded.run.folder)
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
        self.bot, self._alone = bot, alone
        self._file = bot.source if isinstance(bot.source, Path) else None
        self._attribute = bot.attribute if isinstance(bot, Spec) else None
        self._shown_as = str(bot.source).removeprefix(f"{Path.cwd()}{os.sep}")

    def __call__(self) -> Bot:
        return self.load()()

    def __reduce__(self) -> tuple[Any, ...]:
        return PythonFactory, (self.bot, self._alone)

    def load(self) -> Factory:
        """Run the modules again, and give what makes bots from that run."""
        if not (self._file or self._alone):
            return self._factory_in(None)
        if self._alone:
            run = Run(self._code, self._new_main(), self.bot.folder)
            run.stay_in_front()
            return self._factory_in(run.main)
        return self.load_here().new_bot

    def load_here(self) -> "_Loaded":
        run = Run(self._code, self._new_main(), self.bot.folder)
        with run:
            return _Loaded(self, run, self._factory_in(run.main))

    @functools.cached_property
    def _code(self) -> OwnCode:
        bot = self.bot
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
        bot = self.bot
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


class _Loaded:
    """One run of a bot's file in a process that it shares."""

    def __init__(self, factory: PythonFactory, run: Run, make: Factory) -> None:
        self.factory, self.run, self._make = factory, run, make

    def new_bot(self) -> Bot:
        with self.run:
            bot = self._make()
            if is_run_again(type(bot)) and not _loaded_by(type(bot)):
                self._keep_picklable(type(bot))
        return cast(Bot, InFront(self, bot)) if self.run.needs_front else bot

    def __reduce__(self) -> tuple[Any, ...]:
        return PythonFactory.load_here, (self.factory,)

    def _keep_picklable(self, kind: Any) -> None:
        """Pickle looks a class up by its name, which a later run of the file may have taken."""
        reduce, main = kind.__reduce_ex__, self.run.main

        def reduce_after_coming_back(bot: object, protocol: int) -> Any:
            if main and sys.modules.get(main.__name__) is not main:
                with self.run:
                    pass
            return reduce(bot, protocol)

        kind.__reduce_ex__, kind._gops_loaded = reduce_after_coming_back, self


class InFront:
    """Stands for a bot whose modules or folder must be brought to the front for each call."""

    _loaded: _Loaded
    _bot: Any

    def __init__(self, loaded: _Loaded, bot: Bot) -> None:
        vars(self).update(_loaded=loaded, _bot=bot)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """So that it passes for the bot, as in `isinstance`."""
        return type(self._bot)

    def __getattr__(self, name: str) -> Any:
        if not inspect.isroutine(member := getattr(self._bot, name)):
            return member

        def call(*arguments: Any, **keywords: Any) -> Any:
            with self._loaded.run:
                return member(*arguments, **keywords)

        return call

    def __setattr__(self, name: str, value: object) -> None:
        setattr(self._bot, name, value)

    def __deepcopy__(self, memo: dict[int, Any]) -> "InFront":
        return InFront(self._loaded, copy.deepcopy(self._bot, memo))

    def __reduce_ex__(self, protocol: Any) -> tuple[Any, ...]:
        with self._loaded.run:
            return _unpickled_in_front, (self._loaded, pickle.dumps(self._bot))


def _unpickled_in_front(loaded: _Loaded, data: bytes) -> InFront:
    with loaded.run:
        return InFront(loaded, pickle.loads(data))


def _loaded_by(kind: object) -> _Loaded | None:
    return getattr(kind, "_gops_loaded", None)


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
