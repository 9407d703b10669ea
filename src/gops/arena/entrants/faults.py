"""The words for what a bot did wrong, and where."""

from gops._core import View
from gops.bots.naming.registry import describe_failure, failing_line
from gops.bots.processes.child import Fault
from gops.errors import BotError, IllegalBidError


class EditedError(BotError):
    """A bot's code changed in the middle of a run, which no forfeit can make good."""


def fault_of(error: BaseException) -> Fault:
    """What a Python bot did wrong, with the last line of its own code that ran."""
    if isinstance(error, IllegalBidError) and not failing_line(error):
        return Fault("illegal bid", f"made an illegal bid ({error})")
    return Fault("error", f"raised {describe_failure(error)}")


def explain(error: BaseException) -> str:
    return fault_of(error).text


def describe_position(view: View) -> str:
    def listed(numbers: tuple[int, ...]) -> str:
        return " ".join(map(str, numbers)) or "none"

    return (
        f"round {len(view.rounds) + 1}: seat {view.seat}, prize {view.prize}, pot {view.pot}, "
        f"hands {' / '.join(map(listed, view.hands))}, later prizes {listed(view.later)}, "
        f"scores {listed(view.scores)}"
    )
