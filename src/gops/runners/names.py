"""The text that names a bot: `hard:rollouts=500`, `bot.py:Name`, `cmd:node bot.js` and so on."""

import functools
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final, NamedTuple

from gops.bots._base import is_builtin_class
from gops.bots.protocol import Bot
from gops.bots.registry import BUILTINS
from gops.engine.checks import show
from gops.errors import UnknownBotError

if TYPE_CHECKING:
    from gops.runners.commands import Command

BotSource = str | Path | Bot | Callable[[], Bot]

MAX_LENGTH: Final = 4096
COMMAND_PREFIX: Final = "cmd:"
MODEL: Final = "llm"

# The source is as short as can be, since paths and values may hold colons of their own.
_SPEC: Final = re.compile(
    r"(?P<source>.+?)(?::(?P<attribute>[^\W\d][\w.]*))?(?::(?P<parameters>\w+\s*=.*))?", re.DOTALL
)
_NAMED: Final = re.compile(r"([^=:/\\]+)=(.+)", re.DOTALL)
_NEXT_PARAMETER: Final = re.compile(r",\s*(?=\w+\s*=)")
_CAP: Final = re.compile(r",\s*max_requests\s*=\s*\w+|(?<=:)max_requests\s*=\s*\w+,\s*")
_CONSTANTS: Final = {"true": True, "false": False, "none": None}


class Spec(NamedTuple):
    """A Python bot, or a built-in one.

    Attributes:
        source: A built-in bot's name, a module's name, or a file.
        folder: Where it runs, if it was entered by a folder.
    """

    source: str | Path
    attribute: str | None
    parameters: dict[str, object]
    folder: Path | None = None

    @property
    def builtin(self) -> bool:
        return self.source in BUILTINS and self.attribute is None


def split_name(text: str) -> tuple[str, str]:
    """The two parts of `NAME=BOT`. Any other bot is its own name."""
    parts = _NAMED.fullmatch(checked_name(text))
    if parts and not _existing(text.partition(":")[0], Path()):  # A file's name may hold a `=`.
        return parts[1], parts[2]
    return text, text


def is_builtin(bot: BotSource) -> bool:
    """Whether this is one of the built-in bots, or names one. None of its code is run."""
    if not isinstance(bot, str):
        return is_builtin_class(definition_of(bot))
    parts = _SPEC.fullmatch(bot) if len(bot) <= MAX_LENGTH else None
    return parts is not None and parts["source"].lower() in BUILTINS and not parts["attribute"]


def names_model(text: str) -> bool:
    parts = _SPEC.fullmatch(text) if len(text) <= MAX_LENGTH else None
    named = parts is not None and parts["source"].lower() == MODEL and not parts["attribute"]
    return named and not _existing(text, Path())


def without_cap(text: str) -> str:
    """A model is the same bot whatever its `max_requests`, so a stopped run may raise that."""
    return _CAP.sub("", text) if names_model(text) else text


def model_named(bot: object) -> Any:
    """The LanguageModel that this is or names, or None."""
    if isinstance(bot, str) and names_model(bot):
        from gops.llm.model import LanguageModel

        return LanguageModel(**parse_spec(bot).parameters)  # type: ignore[arg-type]
    return bot if is_model(bot) else None


def is_model(bot: object) -> bool:
    return type(bot).__module__ == "gops.llm.model"


def definition_of(bot: Any) -> Any:
    """The class or function behind a bot, or behind what makes one."""
    while isinstance(bot, functools.partial):
        bot = bot.func
    return bot if hasattr(bot, "__name__") else bot.__class__


def resolve(text: str, folder: Path = Path()) -> "Spec | Command":
    """What the text names, with any path taken from `folder`. None of the bot's code is run."""
    if is_builtin(checked_name(text)):
        spec = parse_spec(text)
        return spec._replace(source=str(spec.source).lower())
    from gops.runners import commands, folders  # A built-in bot is quicker to start without them.

    if text.startswith(COMMAND_PREFIX):
        return commands.parse_command(text.removeprefix(COMMAND_PREFIX), folder.absolute())
    spec = _spec_in(text, folder)
    source = str(spec.source)
    is_python = folders.suffix_of(Path(source)) in folders.PYTHON
    if spec.attribute is not None and not is_python:
        return spec
    if (path := _existing(source, folder)) is None:
        if is_python or Path(source).name != source:
            raise UnknownBotError(f"there is no file {source}")
        raise UnknownBotError(
            f"no bot is called {show(source)}: try {', '.join(BUILTINS)}, "
            "path/to/file.py:Name, package.module:Name or cmd:COMMAND"
        )
    found = folders.bot_at(path)
    if isinstance(found, Path):
        return spec._replace(source=found.resolve(), folder=found.parent if path.is_dir() else None)
    if spec.parameters:
        raise UnknownBotError(f"{source} is a program: give it arguments with cmd:COMMAND")
    return found


def path_named(text: str, folder: Path = Path()) -> Path | None:
    """The file or folder that a bot is named by, if there is one."""
    return None if is_builtin(text) else _existing(str(_spec_in(text, folder).source), folder)


def parse_spec(text: str) -> Spec:
    parts = _SPEC.fullmatch(checked_name(text))
    assert parts  # Any text is a source.
    parameters: dict[str, object] = {}
    for item in _NEXT_PARAMETER.split(parts["parameters"]) if parts["parameters"] else ():
        key, _, value = (part.strip() for part in item.partition("="))
        if key in parameters:
            raise UnknownBotError(f"{text} gives {key} twice")
        parameters[key] = _parse_value(value)
    return Spec(parts["source"], parts["attribute"], parameters)


def _spec_in(text: str, folder: Path) -> Spec:
    """A path that exists is taken whole, whatever colons it holds, and so is a command."""
    whole = text.startswith(COMMAND_PREFIX) or _existing(text, folder)
    return Spec(text, None, {}) if whole else parse_spec(text)


def checked_name(text: object) -> str:
    if not isinstance(text, str) or not 0 < len(text) <= MAX_LENGTH:
        raise UnknownBotError(f"{show(text)} is not the name of a bot")
    return text


def _existing(text: str, folder: Path) -> Path | None:
    try:
        path = folder / os.path.expanduser(text)  # noqa: PTH111 - Path's refuses `~draft.py`.
        return path.absolute() if path.exists() else None
    except (OSError, ValueError):  # No file can have such a name.
        return None


def _parse_value(text: str) -> object:
    if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"":
        return text[1:-1]
    for number in (int, float):
        try:
            return number(text)
        except ValueError:
            continue
    return _CONSTANTS.get(text.lower(), text)
