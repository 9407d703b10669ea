"""Bots by name."""

import importlib
from typing import Any, Final, NamedTuple

from gops._checks import show
from gops.bots.protocol import Bot
from gops.errors import UnknownBotError

LEVELS: Final = ("easy", "normal", "hard", "crazy")


class _Builtin(NamedTuple):
    module: str
    attribute: str
    description: str


_BUILTINS: Final = {
    "easy": _Builtin("_simple", "Easy", "Often any card at all, otherwise one near the prize."),
    "normal": _Builtin("_simple", "Normal", "Matches the rank of its card to that of the prize."),
    "random": _Builtin("_simple", "Random", "Any card, each as likely as the next."),
    "mirror": _Builtin("_simple", "Mirror", "The prize's value, or the nearest card it holds."),
}


def builtin_bots() -> dict[str, str]:
    """The name of each built-in bot, with a line on how it plays."""
    return {name: builtin.description for name, builtin in _BUILTINS.items()}


def create_bot(name: str) -> Bot:
    """A fresh bot."""
    if not isinstance(name, str) or name not in _BUILTINS:
        raise UnknownBotError(f"no bot is called {show(name)}: try {', '.join(_BUILTINS)}")
    builtin = _BUILTINS[name]
    factory: Any = getattr(
        importlib.import_module(f"gops.bots.{builtin.module}"), builtin.attribute
    )
    bot: Bot = factory()
    return bot
