"""Argument checks shared by the public entry points."""

import operator
import reprlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from gops.errors import ArgumentError, GopsError, MissingExtraError

MAX_SEED = 2**64 - 1


def show(value: object) -> str:
    """A repr short enough for a one-line message, whatever the value."""
    try:
        return reprlib.repr(value).replace("\n", " ")
    except ValueError:  # Python refuses to print an int of thousands of digits.
        return "a huge number"


def printable(text: str) -> str:
    """With control characters spelled out, so that they cannot steer a terminal."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)


def describe_error(error: BaseException) -> str:
    """An exception from a user's code in one line: its type and the start of its message."""
    message = printable(" ".join(str(error).split())[:300])
    return f"{type(error).__name__}: {message}" if message else type(error).__name__


def check_choice(
    name: str, value: object, choices: tuple[str, ...], error: type[Exception] = ArgumentError
) -> None:
    if not isinstance(value, str) or value not in choices:
        *others, last = choices
        raise error(f"{name} must be {', '.join(others)} or {last}, not {show(value)}")


def whole_number(
    name: str, value: Any, low: int, high: int, error: type[GopsError] = ArgumentError
) -> int:
    """`value` as an int from `low` to `high`. NumPy integers pass; bools and floats do not."""
    try:
        number = None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        number = None
    if number is None or not low <= number <= high:
        raise error(f"{name} must be a whole number from {low} to {high}, not {show(value)}")
    return number


def checked_path(name: str, value: Any) -> Path:
    """`value` as an absolute path that the system accepts. It need not exist."""
    if isinstance(value, str) and not value:  # Path would take it for the current folder.
        raise ArgumentError(f"{name} must be a path, not empty")
    try:
        path = Path(value).expanduser().absolute()
        if not path.is_fifo():  # A shell's /dev/fd/63 resolves to a name that cannot be opened.
            path = path.resolve()
        with suppress(FileNotFoundError):
            path.stat()
    except (TypeError, ValueError, RuntimeError):
        raise ArgumentError(f"{name} must be a path, not {show(value)}") from None
    except OSError as error:
        raise ArgumentError(f"{name} cannot be {show(str(value))}: {error.strerror}") from None
    return path


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Goes around the imports of an optional dependency, to say how to install it."""
    try:
        yield
    except ImportError as error:
        fault = f"{(error.name or extra).partition('.')[0]} is not installed"
        if not isinstance(error, ModuleNotFoundError):
            fault = f"the {extra} extra is broken ({describe_error(error)})"
        advice = f'in the gops checkout, run pip install ".[{extra}]"'
        raise MissingExtraError(f"{fault}: {advice}") from error
