"""The bots of a run, in a form that can travel to other processes."""

import functools
import importlib.machinery
import pickle
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Any

from gops._checks import describe_error, show
from gops.bots._base import is_builtin_class
from gops.bots.naming.registry import bot_factory, is_builtin_spec
from gops.bots.naming.spec import parse_spec
from gops.bots.protocol import Bot
from gops.errors import ArgumentError, UnknownBotError

BotSource = str | Bot | Callable[[], Bot]


@dataclass(frozen=True)
class Entrant:
    """A bot's name, and what makes it: a spec, a factory, a bot to copy, or a pickle of one.

    A `builtin` one is trusted: it neither hangs nor crashes, and learns only if it has `finish`.
    """

    name: str
    source: Any
    builtin: bool

    def factory(self) -> Callable[[], Bot]:
        pickled = isinstance(self.source, bytes)
        return bot_factory(pickle.loads(self.source) if pickled else self.source)


def enter(
    sources: Sequence[BotSource], names: Sequence[str], isolate: bool, executor: Executor | None
) -> tuple[Entrant, ...]:
    """An entrant for each source. A name that is taken gets a number."""
    travel = executor is not None or (isolate and not all(map(is_builtin, sources)))
    entrants: dict[str, Entrant] = {}
    for source, name in zip(sources, names, strict=True):
        if not isinstance(name, str):
            raise ArgumentError(f"a bot's name must be text, not {show(name)}")
        if not (isinstance(source, str) or callable(source) or hasattr(source, "bid")):
            raise UnknownBotError(f"{show(source)} is not a bot: it has no bid(view, rng) method")
        unique, number = name, 1
        while unique in entrants:
            number += 1
            unique = f"{name} #{number}"
        packed = _pack(name, source) if travel and not isinstance(source, str) else source
        entrants[unique] = Entrant(unique, packed, is_builtin(source))
    return tuple(entrants.values())


def name_of(source: BotSource) -> str:
    return source if isinstance(source, str) else str(_definition(source).__name__)


def is_builtin(source: BotSource) -> bool:
    if isinstance(source, str):
        return is_builtin_spec(parse_spec(source))
    return is_builtin_class(_definition(source))


def _definition(source: Any) -> Any:
    """The class or function behind a source."""
    while isinstance(source, functools.partial):
        source = source.func
    return source if hasattr(source, "__name__") else type(source)


def _pack(name: str, source: BotSource) -> bytes:
    import cloudpickle  # type: ignore[import-untyped]

    # A module that was loaded from a path cannot be imported elsewhere, so its code goes along.
    module = sys.modules.get(getattr(_definition(source), "__module__", ""))
    package = module.__name__.partition(".")[0] if module else "gops"
    by_value = package != "gops" and importlib.machinery.PathFinder.find_spec(package) is None
    if by_value:
        cloudpickle.register_pickle_by_value(module)
    try:
        return bytes(cloudpickle.dumps(source))
    except Exception as error:
        raise UnknownBotError(
            f"{name} cannot be sent to another process ({describe_error(error)}): "
            "pass its class, or a function that makes it"
        ) from error
    finally:
        if by_value:
            cloudpickle.unregister_pickle_by_value(module)
