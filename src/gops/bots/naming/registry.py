"""Bots by name."""

import copy
import functools
import importlib
import importlib.util
import sys
import zlib
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any, Final, NamedTuple

from gops._checks import describe_error
from gops.bots.naming.spec import Spec, parse_spec
from gops.bots.protocol import Bot
from gops.errors import GopsError, UnknownBotError

LEVELS: Final = ("easy", "normal", "hard", "crazy")


class _Builtin(NamedTuple):
    module: str
    attribute: str
    description: str


_BUILTINS: Final = {
    "easy": _Builtin("_simple", "Easy", "Often any card at all, otherwise one near the prize."),
    "normal": _Builtin("_simple", "Normal", "Matches the rank of its card to that of the prize."),
    "hard": _Builtin(
        "_hard", "Hard", "Learns how you bid in this match, and plays out the futures."
    ),
    "crazy": _Builtin("_crazy", "Crazy", "Plays the equilibrium, remembers you and exploits it."),
    "perfect": _Builtin("_perfect", "Perfect", "The exact equilibrium: small decks, or a table."),
    "random": _Builtin("_simple", "Random", "Any card, each as likely as the next."),
    "mirror": _Builtin("_simple", "Mirror", "The prize's value, or the nearest card it holds."),
}


def builtin_bots() -> dict[str, str]:
    """The name of each built-in bot, with a line on how it plays."""
    return {name: builtin.description for name, builtin in _BUILTINS.items()}


def is_builtin_spec(spec: Spec) -> bool:
    return spec.source in _BUILTINS and spec.attribute is None


def builtin_class(name: str) -> Any:
    builtin = _BUILTINS[name]
    return getattr(importlib.import_module(f"gops.bots.{builtin.module}"), builtin.attribute)


def create_bot(spec: str) -> Bot:
    """A fresh bot, named as `hard`, `package.module:Name` or `path/to/file.py:Name`.

    Parameters follow a colon, as in `hard:rollouts=500` or `bot.py:Name:depth=2,greedy=true`, and
    become keywords of the constructor. Raises UnknownBotError.
    """
    return first_bot(spec, bot_factory(spec))


def bot_factory(source: Any) -> Callable[[], Bot]:
    """What makes fresh bots from a spec, a class, a function or a bot to be copied."""
    name, parameters = source, {}
    if isinstance(source, str):
        spec = parse_spec(source)
        source, parameters = _find(spec), spec.parameters
    if isinstance(source, type) or (callable(source) and not hasattr(source, "bid")):
        return functools.partial(source, **parameters)
    if parameters:
        raise UnknownBotError(f"{name} is not a class or a function, so it takes no parameters")
    return functools.partial(copy.deepcopy, source)


def first_bot(name: str, factory: Callable[[], Bot]) -> Bot:
    """A bot from a factory that has not been tried yet."""
    try:
        bot = factory()
    except GopsError:
        raise
    except (Exception, SystemExit) as error:
        raise UnknownBotError(f"cannot create {name}: {describe_error(error)}") from error
    if not callable(getattr(bot, "bid", None)):
        raise UnknownBotError(f"{name} is not a bot: it has no bid(view, rng) method")
    return bot


def _find(spec: Spec) -> Any:
    if is_builtin_spec(spec):
        return builtin_class(spec.source)
    if spec.attribute is None:
        if spec.source.endswith(".py"):
            raise UnknownBotError(f"name the bot's class too, as in {spec.source}:MyBot")
        raise UnknownBotError(
            f"no bot is called {spec.source!r}: try {', '.join(_BUILTINS)}, "
            "path/to/file.py:Name or package.module:Name"
        )
    module = _load(spec)
    try:
        return functools.reduce(getattr, spec.attribute.split("."), module)
    except AttributeError:
        bots = [name for name, item in vars(module).items() if hasattr(item, "bid")]
        hint = f": try {', '.join(bots)}" if bots else ""
        raise UnknownBotError(f"{spec.source} has no {spec.attribute}{hint}") from None


def _load(spec: Spec) -> ModuleType:
    try:
        if spec.source.endswith(".py"):
            return _load_file(Path(spec.source).expanduser())
        return importlib.import_module(spec.source)
    except GopsError:
        raise
    except (Exception, SystemExit) as error:
        if spec.source in _BUILTINS:
            raise UnknownBotError(
                f"a parameter needs a value, as in {spec.source}:{spec.attribute}=1"
            ) from None
        raise UnknownBotError(f"cannot load {spec.source}: {describe_error(error)}") from error


def _load_file(given: Path) -> ModuleType:
    """Run a file once, as a module whose name cannot clash with another's."""
    path = given.resolve()
    name = f"gops_bot_{zlib.crc32(bytes(path)):08x}"
    if name in sys.modules:
        return sys.modules[name]
    found = importlib.util.spec_from_file_location(name, path)
    if not path.is_file() or found is None or found.loader is None:
        raise UnknownBotError(f"there is no file {given}")
    if str(path.parent) not in sys.path:  # Like a script, it may import its neighbours.
        sys.path.append(str(path.parent))
    module = sys.modules[name] = importlib.util.module_from_spec(found)
    try:
        found.loader.exec_module(module)
    except BaseException:
        del sys.modules[name]
        raise
    return module
