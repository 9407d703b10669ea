"""What is on the table during one round. It learns the bots' cards only at the reveal."""

from dataclasses import dataclass, field
from enum import IntEnum, auto
from typing import TYPE_CHECKING

from textual.geometry import Offset

import gops

if TYPE_CHECKING:
    from gops.coach import Hint


class Phase(IntEnum):
    DEAL = auto()  # The prize turns over.
    BID = auto()  # The only phase in which input can bid.
    LAY = auto()  # The bids slide in face down while the round is saved.
    TURN = auto()
    SHOW = auto()
    AWARD = auto()
    OVER = auto()


@dataclass
class Drag:
    """The lifted card, held by the mouse."""

    corner: Offset
    would_bid: bool


@dataclass
class Scene:
    """All that the painter needs.

    Attributes:
        view: The position before this round's bids.
        hand: Your cards in your order, the one you lay included.
        fan_places: For each bot, the place in its fan that it draws from.
        countdowns: In a race, the seconds until each bot that has yet to lay does so.
        laid: The seats that have laid, in that order, with how far each card has slid.
        hint: The advice on show, if any.
        played: The round, once it is saved.
        previous: The round before, left lying if nothing was animated.
        progress: How far the phase has gone, from 0 to 1.
    """

    view: gops.View
    difficulty: str
    hand: list[int]
    fan_places: dict[int, int]
    countdowns: dict[int, float]
    message: str = ""
    lifted: int | None = None
    drag: Drag | None = None
    laid: dict[int, float] = field(default_factory=dict)
    hint: "Hint | None" = None
    played: gops.Round | None = None
    previous: gops.Round | None = None
    phase: Phase = Phase.DEAL
    progress: float = 0.0
