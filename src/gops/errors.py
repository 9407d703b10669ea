"""Every error that gops raises on purpose."""

from typing import Any


class GopsError(Exception):
    """The base of all gops errors."""


class ArgumentError(GopsError, ValueError):
    """An argument has the wrong type or is out of range."""


class RulesError(ArgumentError):
    """The rule options are invalid, or do not suit what was asked."""


class IllegalBidError(ArgumentError):
    """A bid cannot be played."""


class PositionError(ArgumentError):
    """A position cannot occur."""


class RecordError(GopsError, ValueError):
    """A game record is malformed, illegal or edited."""


class UnknownBotError(ArgumentError):
    """A bot's name, path or parameters do not give a bot."""


class BotError(GopsError):
    """A bot failed while it played."""


class ServiceError(BotError):
    """A language model cannot be asked, through no fault of its own: its server is down, say.

    Attributes:
        result: If it stopped a run of the arena, the result of what was finished by then, if any.
    """

    result: Any = None


class CheckpointError(GopsError):
    """An arena checkpoint is damaged, is from another run, or cannot be written."""


class TableError(GopsError):
    """A solution table is missing, damaged or for other rules."""


class SolutionError(GopsError):
    """A saved hidden-bid solution is missing, damaged, from another solve, or cannot be written."""


class LimitError(GopsError):
    """The work is beyond a stated limit, or cannot fit this machine."""


class MissingExtraError(GopsError, ImportError):
    """An optional dependency is not installed."""
