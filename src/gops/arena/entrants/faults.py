"""The words for what a bot did wrong, and where."""

import traceback
from pathlib import Path

from gops._checks import describe_error
from gops._core import View
from gops.errors import IllegalBidError


class Fault(Exception):
    """A user's bot failed. The board shows which, and where; the message says how."""


def explain(error: BaseException) -> str:
    """What a bot did wrong, with the last line of its own code that ran."""
    package = Path(__file__).parents[2]
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.endswith((".pyx", ".pxd"))
        and not Path(frame.filename).is_relative_to(package)
    ]
    if isinstance(error, IllegalBidError) and not frames:
        return f"made an illegal bid ({error})"
    place = f" at {Path(frames[-1].filename).name}:{frames[-1].lineno}" if frames else ""
    return f"raised {describe_error(error)}{place}"


def describe_position(view: View) -> str:
    def listed(numbers: tuple[int, ...]) -> str:
        return " ".join(map(str, numbers)) or "none"

    return (
        f"round {len(view.rounds) + 1}: seat {view.seat}, prize {view.prize}, pot {view.pot}, "
        f"hands {' / '.join(map(listed, view.hands))}, later prizes {listed(view.later)}, "
        f"scores {listed(view.scores)}"
    )
