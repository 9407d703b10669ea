"""How long a table waits for its people."""

from collections.abc import Iterable
from typing import Final

from gops.play.match import MatchInPlay
from gops.play.race import HEAD_START, Clock
from gops.play.seats import people_of, share_a_device
from gops.play.tables.setup import TableSetup

PATIENCE_SECONDS: Final = 60  # Then the others may go on without a seat.


class Timing:
    """None of it is saved, so each wait starts afresh after a restart, and costs nobody time.

    Attributes:
        due: The seats whose lowest cards are to be laid when `seconds_left` reaches 0.
    """

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.due: list[int] = []
        self._turn: object = None
        self._deadline: float | None = None
        self._patience_ends: float | None = None
        self._heard: dict[int, float] = {}  # When each seat last bid, or left the table.

    def follow(self, match: MatchInPlay, setup: TableSetup, plays_last_card: bool) -> None:
        """Call this after each change."""
        if self._turn is None:
            self._heard = dict.fromkeys(setup.people, self._clock()) | self._heard
        played, over = len(match.game.rounds), match.status != "unfinished"
        is_forced = plays_last_card and played == setup.rules.cards - 1
        # People who share a device bid one after another, and each has the whole time.
        in_turn = not is_forced and share_a_device(match.seats)
        self.due = match.awaited[:1] if in_turn else match.awaited
        if (turn := (match.number, played, over, in_turn and self.due)) != self._turn:
            self._turn, self._deadline, self._patience_ends = turn, None, None
            if not over and (is_forced or setup.clock):
                # The screens first show the last round, or count down to a race.
                to_look = HEAD_START if played or is_forced or setup.rules.ties == "first" else 0
                self._deadline = self._clock() + to_look + (0 if is_forced else setup.clock or 0)
        if over:
            someone_waits = bool(setup.rematch)
        else:
            has_laid = any(match.bids[seat] for seat in people_of(match.seats))
            someone_waits = has_laid and self._deadline is None and not setup.on_one_device
        if not someone_waits:
            self._patience_ends = None
        elif self._patience_ends is None:
            self._patience_ends = self._clock() + PATIENCE_SECONDS

    def start_afresh(self) -> None:
        """At the next `follow`."""
        self._turn = None

    def hear_from(self, seats: Iterable[int]) -> None:
        self._heard |= dict.fromkeys(seats, self._clock())

    def is_silent(self, seat: int) -> bool:
        return self._clock() - self._heard[seat] >= PATIENCE_SECONDS

    def seconds_left(self) -> float | None:
        return self._until(self._deadline)

    def patience_left(self) -> float | None:
        """None unless someone waits for another's card, or for their answer to a rematch."""
        return self._until(self._patience_ends)

    def _until(self, moment: float | None) -> float | None:
        return None if moment is None else max(moment - self._clock(), 0.0)
