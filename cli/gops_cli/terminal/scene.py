"""What is on the table during one round. It learns the others' cards only at the reveal."""

from dataclasses import dataclass, field
from enum import IntEnum, auto
from typing import TYPE_CHECKING

from textual.geometry import Offset, Size

import gops
from gops.play import Guidance, Seen
from gops_cli.terminal.layout import Layout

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
        seen: By the person whose turn it is, before their bid.
        hand: Their cards in their order, the one they lay included.
        concealed: Whether the others at the keyboard must not see which card is lifted, if any is.
        laid: The seats that have laid, in that order, with how far each card has slid.
        hint: The advice on show, if any.
        played: The round, once it is saved.
        previous: The round before, left lying if nothing was animated.
        progress: How far the phase has gone, from 0 to 1.
    """

    seen: Seen
    rules: gops.Rules
    hand: list[int]
    message: str = ""
    guidance: Guidance | None = None
    lifted: int | None = None
    concealed: bool = False
    drag: Drag | None = None
    laid: dict[int, float] = field(default_factory=dict)
    hint: "Hint | None" = None
    played: gops.Round | None = None
    previous: gops.Round | None = None
    phase: Phase = Phase.DEAL
    progress: float = 0.0

    @property
    def seat(self) -> int:
        return self.seen["seat"]

    @property
    def shared(self) -> bool:
        """Whether people share the keyboard."""
        return self.seen["bots"].count(None) > 1

    @property
    def raised(self) -> int | None:
        """The lifted card, if it may be seen to be."""
        return None if self.concealed else self.lifted

    def layout(self, size: Size) -> Layout:
        return Layout(size, self.rules, self.seat, home=self.seen["bots"].index(None))
