"""From the bots that a caller gives to entrants with names, which can travel to other processes."""

import functools
import importlib.machinery
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path
from types import ModuleType
from typing import Any, Final

from gops.arena.entrants.entrant import Entrant
from gops.bots._base import is_builtin_class
from gops.bots.naming import folders
from gops.bots.naming.loading import own_modules
from gops.bots.naming.registry import is_builtin_spec
from gops.bots.naming.spec import parse_spec
from gops.bots.protocol import Bot
from gops.engine.checks import describe_error, show
from gops.errors import ArgumentError, UnknownBotError

BotSource = str | Path | Bot | Callable[[], Bot]
Field = Iterable[BotSource] | Mapping[str, BotSource] | str | Path
Named = tuple[str, BotSource]

_NAMED: Final = re.compile(r"([^=:/\\]+)=(.+)", re.DOTALL)


def named(source: BotSource) -> Named:
    """A bot and its name, which text may give as `NAME=BOT`."""
    source = _as_text(source)
    parts = _NAMED.fullmatch(source) if isinstance(source, str) else None
    if parts and not _is_path(parts[0].partition(":")[0]):  # A file's name may hold a `=`.
        return parts[1], parts[2]
    return name_of(source), source


def named_field(bots: Field, most: int) -> list[Named]:
    """The bots of a list, a dict or a folder, though no more than `most`, plus one."""
    if isinstance(bots, Mapping):
        return [(name, _as_text(source)) for name, source in islice(bots.items(), most + 1)]
    if isinstance(folder := _as_text(bots), str) and _is_folder(folder):
        return _in_folder(folder)[: most + 1]
    if isinstance(folder, str) or not isinstance(bots, Iterable):
        raise ArgumentError(f"bots must be a list, a dict or a folder of bots, not {show(bots)}")
    return list(islice(_with_folders_opened(bots), most + 1))


def enter(field: list[Named], isolate: bool, remote: bool) -> tuple[Entrant, ...]:
    """An entrant for each bot. A name that is taken gets a number.

    `remote` says that the referee may be in another process.
    """
    travel = remote or (isolate and not all(is_builtin(source) for _, source in field))
    entrants: dict[str, Entrant] = {}
    for name, source in field:
        if not isinstance(name, str):
            raise ArgumentError(f"a bot's name must be text, not {show(name)}")
        if not (isinstance(source, str) or callable(source) or hasattr(source, "bid")):
            raise UnknownBotError(f"{show(source)} is not a bot: it has no bid(view, rng) method")
        unique, number = name, 1
        while unique in entrants:
            number += 1
            unique = f"{name} #{number}"
        if travel and not isinstance(source, str):
            entrants[unique] = _packed(unique, source)
        else:
            entrants[unique] = Entrant(unique, source, is_builtin(source))
    return tuple(entrants.values())


def name_of(source: BotSource) -> str:
    text = _as_text(source)
    return text if isinstance(text, str) else str(_definition(source).__name__)


def is_builtin(source: BotSource) -> bool:
    if isinstance(source, str):
        with suppress(UnknownBotError):  # It is reported when the bot is loaded.
            return is_builtin_spec(parse_spec(source))
    return is_builtin_class(_definition(source))


def _with_folders_opened(bots: Iterable[BotSource]) -> Iterator[Named]:
    for source in map(_as_text, bots):
        if isinstance(source, str) and _is_folder(source) and not folders.is_one_bot(Path(source)):
            yield from _in_folder(source)
        else:
            yield named(source)


def _in_folder(folder: str) -> list[Named]:
    bots = folders.bots_in(Path(folder))
    if not bots:
        raise UnknownBotError(f"the folder {folder} holds no bots")
    # Unlike a Path, this keeps the `./` that tells a file called `hard` from the built-in bot.
    return [(name, os.path.join(folder, path.name)) for name, path in bots]  # noqa: PTH118


def _is_folder(text: str) -> bool:
    return os.path.isdir(text) and not is_builtin(text)  # noqa: PTH112 - Path's may raise.


def _is_path(text: str) -> bool:
    return os.path.exists(text)  # noqa: PTH110 - Path's may raise.


def _as_text(source: Any) -> Any:
    return os.fspath(source) if isinstance(source, Path) else source


def _definition(source: Any) -> Any:
    """The class or function behind a source."""
    while isinstance(source, functools.partial):
        source = source.func
    return source if hasattr(source, "__name__") else type(source)


def _packed(name: str, source: BotSource) -> Entrant:
    import cloudpickle  # type: ignore[import-untyped]

    modules = _by_value(getattr(_definition(source), "__module__", None) or "")
    for module in modules:
        cloudpickle.register_pickle_by_value(module)
    try:
        packed = cloudpickle.dumps(source)
    except Exception as error:
        raise UnknownBotError(
            f"{name} cannot be sent to another process ({describe_error(error)}): "
            "pass its class, or a function that makes it"
        ) from error
    finally:
        for module in modules:
            cloudpickle.unregister_pickle_by_value(module)
    file = getattr(modules[0], "__file__", None) if modules else None
    return Entrant(name, packed, is_builtin(source), home=file and str(Path(file).parent))


def _by_value(module_name: str) -> list[ModuleType]:
    """A module that was loaded from a path cannot be imported elsewhere, so its code goes along."""
    package = module_name.partition(".")[0]
    if module_name not in sys.modules or package == "gops":
        return []
    importable = importlib.machinery.PathFinder.find_spec(package) is not None
    return own_modules(module_name) or [sys.modules[module_name]] * (not importable)
