"""The text that names a bot: `hard:rollouts=500`, `package.module:Name` or `bot.py:Name`."""

import re
from typing import Final, NamedTuple

from gops._checks import show
from gops.errors import UnknownBotError

MAX_LENGTH: Final = 4096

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


def parse_spec(text: str) -> Spec:
    parts = _SPEC.fullmatch(text) if isinstance(text, str) and len(text) <= MAX_LENGTH else None
    if parts is None:
        raise UnknownBotError(f"{show(text)} is not the name of a bot")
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
