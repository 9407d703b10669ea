"""A factory is a function of no arguments that makes a fresh bot."""

import copy
import functools
from collections.abc import Callable
from typing import Any

from gops.bots.protocol import Bot
from gops.engine.checks import show
from gops.errors import GopsError, UnknownBotError
from gops.runners.faults import describe_failure

Factory = Callable[[], Bot]


def factory_of(bot: Any, parameters: dict[str, object]) -> Factory:
    """A class or a function is called for each fresh bot, and a bot is copied."""
    if isinstance(bot, type) or (callable(bot) and not hasattr(bot, "bid")):
        return functools.partial(bot, **parameters)
    if parameters:
        raise UnknownBotError(f"{show(bot)} is not a class or a function: it takes no parameters")
    return functools.partial(copy.deepcopy, bot)


def first_bot(name: str, factory: Factory) -> Bot:
    """A bot from a factory that has not been tried yet."""
    try:
        bot = factory()
    except GopsError:
        raise
    except (Exception, SystemExit) as error:
        raise UnknownBotError(f"cannot create {name}: {describe_failure(error)}") from error
    if not callable(getattr(bot, "bid", None)):
        raise UnknownBotError(f"{name} is not a bot: it has no bid(view, rng) method")
    return bot
