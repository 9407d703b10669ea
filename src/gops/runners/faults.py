"""What a bot did wrong, and where, in words."""

import functools
import os
import site
import sys
from pathlib import Path
from typing import Final, Literal

from gops._core import View
from gops.engine.checks import describe_error
from gops.errors import IllegalBidError

GOPS_FOLDER: Final = f"{Path(__file__).parents[1]}{os.sep}"

Reason = Literal[
    "error", "illegal bid", "junk", "timeout", "exit", "flood", "retired", "unreadable", "cut off"
]


class Fault(Exception):
    """A bot failed. The text goes after its name, as in `gave no answer within 10 s`."""

    def __init__(self, reason: Reason, text: str) -> None:
        super().__init__(reason, text)
        self.reason, self.text = reason, text

    def __str__(self) -> str:
        return self.text


def fault_of(error: BaseException) -> Fault:
    """The fault of a Python bot that raised this."""
    if isinstance(error, IllegalBidError) and not failing_line(error):
        return Fault("illegal bid", f"made an illegal bid ({error})")
    return Fault("error", f"raised {describe_failure(error)}")


def describe_failure(error: BaseException) -> str:
    """An error in a user's code, with the last line of that code that ran."""
    place = failing_line(error)
    return f"{describe_error(error)} at {place}" if place else describe_error(error)


def failing_line(error: BaseException) -> str | None:
    """As `bot.py:7`. A line of the user's own is preferred to one in a library that it called."""
    import importlib
    import traceback

    ours = (GOPS_FOLDER, "<frozen ", functools.__file__, importlib.__file__)
    libraries = (*library_folders(), "<string>")  # A dataclass's methods have no file.
    places = [
        (file, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if not (file := frame.f_code.co_filename).startswith(ours)
        and not file.endswith((".pyx", ".pxd"))
    ]
    places = [(file, line) for file, line in places if not file.startswith(libraries)] or places
    return f"{Path(places[-1][0]).name}:{places[-1][1]}" if places else None


def describe_position(view: View) -> str:
    def listed(numbers: tuple[int, ...]) -> str:
        return " ".join(map(str, numbers)) or "none"

    hands = " / ".join(listed(hand) if hand or view.over else "hidden" for hand in view.hands)
    return (
        f"round {len(view.rounds) + 1}: seat {view.seat}, prize {view.prize}, pot {view.pot}, "
        f"hands {hands}, later prizes {listed(view.later)}, "
        f"scores {listed(view.scores)}"
    )


def library_folders() -> tuple[str, ...]:
    """Where code that is not the user's own lives."""
    borrowed = [path for path in map(str, sys.path) if path.endswith("-packages")]
    standard = str(Path(os.__file__).parent)
    return (standard, *site.getsitepackages(), site.getusersitepackages(), *borrowed)
