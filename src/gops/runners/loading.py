"""Making bots in this process. What only a user's bot needs is imported late, for a quick start."""

import functools
from pathlib import Path

from gops.bots.protocol import Bot
from gops.bots.registry import builtin_class
from gops.runners.factories import Factory, factory_of, first_bot
from gops.runners.names import BotSource, Spec, checked_name, model_named, resolve


def create_bot(spec: str) -> Bot:
    """A fresh bot, named as `hard`, `package.module:Name`, `file.py:Name` or `cmd:COMMAND`.

    Parameters follow a colon, as in `hard:rollouts=500` or `bot.py:Name:depth=2,greedy=true`, and
    become keywords of the constructor. A path alone names the one bot in that file or folder.
    Raises UnknownBotError.
    """
    return first_bot(spec, bot_factory(checked_name(spec)))


def bot_factory(bot: BotSource) -> Factory:
    """What makes fresh bots from a name, a class, a function or a bot to be copied."""
    if not isinstance(bot := model_named(bot) or bot, str | Path):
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
