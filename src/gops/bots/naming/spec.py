"""The text that names a bot: `hard:rollouts=500`, `bot.py:Name`, `cmd:node bot.js` and so on."""

import os
import re
import shlex
from pathlib import Path
from typing import Final, NamedTuple

from gops.engine.checks import show
from gops.errors import UnknownBotError

MAX_LENGTH: Final = 4096
COMMAND_PREFIX: Final = "cmd:"

# The source is as short as can be, since paths and values may hold colons of their own.
_SPEC: Final = re.compile(
    r"(?P<source>.+?)(?::(?P<attribute>[^\W\d][\w.]*))?(?::(?P<parameters>\w+\s*=.*))?", re.DOTALL
)
_NEXT_PARAMETER: Final = re.compile(r",\s*(?=\w+\s*=)")
_CONSTANTS: Final = {"true": True, "false": False, "none": None}


class Spec(NamedTuple):
    source: str  # A built-in bot's name, a module or a file.
    attribute: str | None
    parameters: dict[str, object]


class Command(NamedTuple):
    words: tuple[str, ...]
    folder: Path  # Where it runs.

    def runnable(self) -> list[str]:
        """Windows would look for `./bot` in the parent's folder."""
        program, *arguments = self.words
        is_path = os.sep in program or "/" in program
        return [str(self.folder / program) if is_path else program, *arguments]


def checked_text(text: object) -> str:
    if not isinstance(text, str) or not 0 < len(text) <= MAX_LENGTH:
        raise UnknownBotError(f"{show(text)} is not the name of a bot")
    return text


def parse_command(text: str, folder: Path) -> Command:
    """Split as a shell would. On Windows a backslash is part of a path, and escapes nothing."""
    words = shlex.shlex(text, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if os.name == "nt":
        words.escape = ""
    try:
        command = Command(tuple(words), folder)
    except ValueError as error:
        raise UnknownBotError(f"cannot split the command {show(text)}: {error}") from None
    if not command.words:
        raise UnknownBotError("the command is empty: name a program, as in cmd:./bot")
    return command


def parse_spec(text: str) -> Spec:
    parts = _SPEC.fullmatch(checked_text(text))
    assert parts  # Any text is a source.
    parameters: dict[str, object] = {}
    for item in _NEXT_PARAMETER.split(parts["parameters"]) if parts["parameters"] else ():
        key, _, value = (part.strip() for part in item.partition("="))
        if key in parameters:
            raise UnknownBotError(f"{text} gives {key} twice")
        parameters[key] = _parse_value(value)
    return Spec(parts["source"], parts["attribute"], parameters)


def _parse_value(text: str) -> object:
    if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"":
        return text[1:-1]
    for number in (int, float):
        try:
            return number(text)
        except ValueError:
            continue
    return _CONSTANTS.get(text.lower(), text)
