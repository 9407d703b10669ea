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


SECONDS = {Phase.DEAL: 0.3, Phase.LAY: 0.3, Phase.TURN: 0.3, Phase.SHOW: 0.8, Phase.AWARD: 0.45}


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
        public: The same for all to see, if people who share the keyboard have hidden hands.
        peeking: Whether the person has then asked to see their own.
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
    public: Seen | None = None
    peeking: bool = False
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
    def shown(self) -> Seen:
        """What may be drawn."""
        return self.public if self.public and not self.peeking else self.seen

    @property
    def raised(self) -> int | None:
        """The lifted card, if it may be seen to be."""
        return None if self.concealed or self.shown["covered"] else self.lifted

    @property
    def racing(self) -> bool:
        """Whether a bot has yet to lay its card in a race."""
        return any(self.seen["countdowns"])

    @property
    def moving(self) -> bool:
        return self.phase in SECONDS or self.racing or any(slid < 1 for slid in self.laid.values())

    def layout(self, size: Size) -> Layout:
        return Layout(size, self.rules, self.seat, home=self.seen["bots"].index(None))

    def move(self, seconds: float, animated: bool, skipping: bool) -> bool:
        """Let time pass. Says whether all that moves in this phase has arrived."""
        hurry = skipping or not animated
        for seat, slid in self.laid.items():
            self.laid[seat] = 1 if hurry else min(1, slid + seconds / SECONDS[Phase.LAY])
        if self.phase == Phase.LAY:
            return all(slid == 1 for slid in self.laid.values())
        if self.phase not in SECONDS:
            return False
        if self.phase == Phase.SHOW and not self.rules.open_discards:
            hurry = skipping  # This is the only sight of these bids.
        if self.phase == Phase.SHOW:
            seconds *= 2 / self.rules.players  # More bids take longer to read.
        self.progress = 1 if hurry else min(1, self.progress + seconds / SECONDS[self.phase])
        return self.progress == 1
