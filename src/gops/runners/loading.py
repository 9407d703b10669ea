"""Making bots in this process. What only a user's bot needs is imported late, for a quick start."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from gops.bots.protocol import Bot
from gops.bots.registry import builtin_class
from gops.engine.checks import show
from gops.errors import ArgumentError
from gops.runners.factories import Factory, factory_of, first_bot
from gops.runners.names import BotSource, Spec, checked_name, resolve

P = ParamSpec("P")
T = TypeVar("T")

_loaded: dict[object, Any] = {}


def create_bot(spec: str) -> Bot:
    """A fresh bot, named as `hard`, `package.module:Name`, `file.py:Name` or `cmd:COMMAND`.

    Parameters follow a colon, as in `hard:rollouts=500` or `bot.py:Name:depth=2,greedy=true`, and
    become keywords of the constructor. A path alone names the one bot in that file or folder.
    Raises UnknownBotError.
    """
    return first_bot(spec, bot_factory(checked_name(spec)))


def bot_factory(bot: BotSource) -> Factory:
    """What makes fresh bots from a name, a class, a function or a bot to be copied."""
    if not isinstance(bot, str | Path):
        return factory_of(bot, {})
    found = resolve(str(bot))
    if not isinstance(found, Spec):
        from gops.runners.child_bot import start_program

        return functools.partial(start_program, str(bot), found)
    if found.builtin:
        return functools.partial(builtin_class(str(found.source)), **found.parameters)
    from gops.runners.python import PythonFactory

    return PythonFactory(found)


def many_bots(factory: Factory, count: int) -> list[Bot]:
    """For one visit by all of them at once. A bot's file runs only once for that."""
    from gops.runners.python import PythonFactory

    make = factory.load() if isinstance(factory, PythonFactory) else factory
    return [make() for _ in range(count)]


def load_once(load: Callable[P, T]) -> Callable[P, T]:
    """A decorator for a function of a bot's file that loads something large, such as a model.

    The file runs again for every visit. The function does not: for the same arguments, it gives
    what it first gave in this process. So the bot must not change that.
    """
    if not (code := getattr(load, "__code__", None)):
        raise ArgumentError(f"load_once decorates a function, not {show(load)}")

    @functools.wraps(load)
    def loaded(*arguments: P.args, **keywords: P.kwargs) -> T:
        key = code.co_filename, code, arguments, tuple(keywords.items())
        if key not in _loaded:
            _loaded[key] = load(*arguments, **keywords)
        return _loaded[key]  # type: ignore[no-any-return]

    return loaded
