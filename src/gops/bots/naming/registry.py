"""Bots by name. What only a user's bot needs is imported late, to keep `import gops` quick."""

import copy
import functools
import importlib
import os
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any, Final, NamedTuple

from gops.bots.naming.spec import (
    COMMAND_PREFIX,
    Command,
    Spec,
    checked_text,
    parse_command,
    parse_spec,
)
from gops.bots.protocol import Bot
from gops.engine.checks import describe_error, show
from gops.errors import GopsError, UnknownBotError

LEVELS: Final = ("easy", "normal", "hard", "crazy")
_OUR_TOOLS: Final = (functools.__file__, importlib.__file__)  # They lie between us and a bot.


class _Builtin(NamedTuple):
    module: str
    attribute: str
    description: str
    revision: int = 1  # Raised whenever its seeded bids change, so that a resumed run can say so.


_BUILTINS: Final = {
    "easy": _Builtin("_simple", "Easy", "Often any card at all, otherwise one near the prize."),
    "normal": _Builtin("_simple", "Normal", "Matches the rank of its card to that of the prize."),
    "hard": _Builtin(
        "_hard", "Hard", "Learns how you bid in this match, and plays out the futures.", revision=4
    ),
    "crazy": _Builtin(
        "_crazy", "Crazy", "Plays the equilibrium, remembers you and exploits it.", revision=3
    ),
    "perfect": _Builtin("_perfect", "Perfect", "The exact equilibrium: small decks, or a table."),
    "random": _Builtin("_simple", "Random", "Any card, each as likely as the next."),
    "mirror": _Builtin("_simple", "Mirror", "The prize's value, or the nearest card it holds."),
}


def builtin_bots() -> dict[str, str]:
    """The name of each built-in bot, with a line on how it plays."""
    return {name: builtin.description for name, builtin in _BUILTINS.items()}


def is_builtin_spec(spec: Spec) -> bool:
    return spec.source.lower() in _BUILTINS and spec.attribute is None


def builtin_class(name: str) -> Any:
    builtin = _BUILTINS[name]
    return getattr(importlib.import_module(f"gops.bots.{builtin.module}"), builtin.attribute)


def builtin_revision(bot: Bot) -> int:
    return _BUILTINS[type(bot).__name__.lower()].revision


def create_bot(spec: str) -> Bot:
    """A fresh bot, named as `hard`, `package.module:Name`, `file.py:Name` or `cmd:COMMAND`.

    Parameters follow a colon, as in `hard:rollouts=500` or `bot.py:Name:depth=2,greedy=true`, and
    become keywords of the constructor. A path alone names the one bot in that file or folder.
    Raises UnknownBotError.
    """
    return first_bot(spec, bot_factory(spec))


def resolve(text: str, folder: Path = Path()) -> Spec | Command:
    """What the text names, with any path taken from `folder`. No code of the bot's is run."""
    if checked_text(text).startswith(COMMAND_PREFIX):
        return parse_command(text.removeprefix(COMMAND_PREFIX), folder.absolute())
    # A path that exists is taken whole, whatever colons it holds.
    whole = text.lower() not in _BUILTINS and _existing(text, folder)
    spec = Spec(text, None, {}) if whole else parse_spec(text)
    if is_builtin_spec(spec):
        return spec._replace(source=spec.source.lower())
    from gops.bots.naming import folders

    if spec.attribute is not None and not folders.is_python(spec.source):
        return spec
    if (path := _existing(spec.source, folder)) is None:
        if folders.is_python(spec.source) or Path(spec.source).name != spec.source:
            raise UnknownBotError(f"there is no file {spec.source}")
        raise UnknownBotError(
            f"no bot is called {show(spec.source)}: try {', '.join(_BUILTINS)}, "
            "path/to/file.py:Name, package.module:Name or cmd:COMMAND"
        )
    found = folders.bot_at(path)
    if isinstance(found, Path):
        return spec._replace(source=str(found))
    if spec.parameters:
        raise UnknownBotError(f"{spec.source} is a program: give it arguments with cmd:COMMAND")
    return found


def bot_factory(source: Any) -> Callable[[], Bot]:
    """What makes fresh bots from a spec, a class, a function or a bot to be copied."""
    name, parameters, neighbours = source, {}, None
    if isinstance(source, str):
        found = resolve(source)
        if isinstance(found, Command):
            from gops.bots.processes.programs import start_program

            return functools.partial(start_program, name, found)
        if is_builtin_spec(found):
            return functools.partial(builtin_class(found.source), **found.parameters)
        from gops.bots.naming.neighbours import neighbours_of

        module = load_module(found)
        source, parameters = _find(found, module), found.parameters
        neighbours = neighbours_of(module)
    if isinstance(source, type) or (callable(source) and not hasattr(source, "bid")):
        factory = functools.partial(source, **parameters)
        # A constructor may unpickle its weights, or import by name.
        return functools.partial(neighbours.call_in_front, factory) if neighbours else factory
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
        raise UnknownBotError(f"cannot create {name}: {describe_failure(error)}") from error
    if not callable(getattr(bot, "bid", None)):
        raise UnknownBotError(f"{name} is not a bot: it has no bid(view, rng) method")
    return bot


def describe_failure(error: BaseException) -> str:
    """An error in a user's code, with the last line of that code that ran."""
    place = failing_line(error)
    return describe_error(error) + (f" at {place}" if place else "")


def failing_line(error: BaseException) -> str | None:
    """As `bot.py:7`. A line of the user's own is preferred to one in a library that it called."""
    import traceback

    from gops.bots.naming.neighbours import library_folders

    ours = (str(Path(__file__).parents[2]) + os.sep, "<frozen ", *_OUR_TOOLS)
    libraries = (*library_folders(), "<string>")  # A dataclass's methods have no file.
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith(ours) and not frame.filename.endswith((".pyx", ".pxd"))
    ]
    frames = [frame for frame in frames if not frame.filename.startswith(libraries)] or frames
    return f"{Path(frames[-1].filename).name}:{frames[-1].lineno}" if frames else None


def load_module(spec: Spec) -> ModuleType:
    from gops.bots.naming import folders, loading

    is_file = folders.is_python(spec.source)
    try:
        if is_file:
            return loading.load_file(Path(spec.source).resolve())
        return importlib.import_module(spec.source)
    except GopsError:
        raise
    except (Exception, SystemExit) as error:
        if spec.source.lower() in _BUILTINS:
            raise UnknownBotError(
                f"a parameter needs a value, as in {spec.source}:{spec.attribute}=1"
            ) from None
        raise UnknownBotError(f"cannot load {_short(spec)}: {describe_failure(error)}") from error


def _existing(text: str, folder: Path) -> Path | None:
    try:
        path = folder / os.path.expanduser(text)  # noqa: PTH111 - Path's refuses `~draft.py`.
        return path.absolute() if path.exists() else None
    except (OSError, ValueError):  # No file can have such a name.
        return None


def _short(spec: Spec) -> str:
    return spec.source.removeprefix(f"{Path.cwd()}{os.sep}")


def _find(spec: Spec, module: ModuleType) -> Any:
    if spec.attribute is None:
        return _only_bot(_short(spec), module)
    try:
        return functools.reduce(getattr, spec.attribute.split("."), module)
    except AttributeError:
        bots = [name for name, item in vars(module).items() if hasattr(item, "bid")]
        hint = f": try {', '.join(bots)}" if bots else ""
        raise UnknownBotError(f"{_short(spec)} has no {spec.attribute}{hint}") from None


def _only_bot(file: str, module: ModuleType) -> Any:
    """Whatever is called Bot, or else the one class of bot in the file that no other extends."""
    if getattr(module, "Bot", Bot) is not Bot:
        return module.Bot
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
    return getattr(module, names[0])
