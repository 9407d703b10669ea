"""A table: a visit, and which browser may do what in it.

Most of its methods wait for the disk or for bots, so they run in a worker thread, one at a time.
Those that return a bool tell whether there is anything new to see.
"""

import time
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Final, Literal

from starlette.exceptions import HTTPException

from gops import GopsError
from gops.play import Person, Saves, Seen, Visit
from gops_cli.web.table_setup import TableSetup

if TYPE_CHECKING:
    from gops.coach import Hint

Kind = Literal["saved", "guided", "practice"]

SETUPS: Final = "tables"  # The account whose settings are the setups, by the table's id.
HEAD_START_SECONDS: Final = 2  # For the page to show a round, in a race. It is HEAD_START_MS there.

_THINKERS: Final = ("hard", "crazy", "perfect")


class CardTable:
    def __init__(
        self,
        id: str,
        setup: TableSetup,
        saves: Saves,
        kind: Kind = "saved",
        visit: Visit | None = None,
    ) -> None:
        self.id, self.setup, self.kind = id, setup, kind
        self.is_open = visit is not None
        self._saves, self._visit = saves, visit

    @property
    def thinks(self) -> bool:
        """Whether a bot here takes long enough to keep other tables waiting."""
        return any(sitter in _THINKERS for sitter in self.setup.seats)

    @property
    def learns(self) -> bool:
        return "crazy" in self.setup.seats

    def is_awaited(self) -> bool:
        """Whether it has a free seat, or a match going on among several browsers."""
        if self.setup.on_one_device or not self.setup.match_id:
            return not self.setup.on_one_device
        try:
            return self._saves.of(self.setup.host).match(self.setup.match_id).status == "unfinished"
        except GopsError:  # It is damaged, or gone.
            return False

    def begin(self) -> bool:
        """Save a new table, with its match dealt or taken up if no seat is free."""
        if self.kind == "saved":
            self._resume()
            self._seat(self.setup)
        self.is_open = True
        return True

    def open(self) -> bool:
        """Read the match back from the saves."""
        self._resume()
        self._keep(replace(self.setup, openings=self.setup.openings + 1))
        self.is_open = True
        return True

    def put_away(self) -> None:
        self._visit, self.is_open = None, False

    def rest(self) -> None:
        if self._visit:
            self._visit.rest()

    def remove(self) -> None:
        """A match among several browsers cannot go on without its table. Any other still can."""
        if self.setup.match_id and self.is_awaited():
            self._saves.of(self.setup.host).abandon(self.setup.match_id)
        self._saves.of(SETUPS).remove_setting(self.id)
        self.put_away()

    def catch_up(self) -> bool:
        """Follow what `gops play`, or the opening screen, has done to the match."""
        seen = self.seen_by(self.setup.host)
        if not (seen and self.setup.match_id):
            return False
        match = self._saves.of(self.setup.host).match(self.setup.match_id)
        played = self.setup.rules.cards - len(seen["hand"])
        if (match.status, len(match.game.rounds)) == (seen["status"], played):
            return False
        self._dealt.resume(match.id)
        return True

    def seen_by(self, account: str) -> Seen | None:
        """None before the deal. People who share a device see for the next of them to lay."""
        if self._visit is None:
            return None
        for seat in self.setup.seats_of(account):
            seen = self._visit.seen_by(seat)
            if seen["bid"] is None:
                break
        return seen

    def join(self, person: Person) -> bool:
        seats = list(self.setup.seats)
        if self.setup.seats_of(person.account or ""):
            return False
        if None not in seats:
            raise HTTPException(409, "every seat at this table is taken")
        seats[seats.index(None)] = person
        self._seat(replace(self.setup, seats=tuple(seats)))
        return True

    def bid(self, seat: int, match: int, round: int, card: int) -> Visit | None:
        """Gives the visit, which has yet to be saved, unless that card was laid already."""
        seen = self._current(seat, match)
        if _card_laid(seen, round) == card:
            return None
        if seen["over"]:
            raise HTTPException(409, "the match is over")
        if round != seen["round"]:
            raise HTTPException(409, f"the table is in round {seen['round']}")
        if seen["bid"] is not None:
            raise HTTPException(409, "you have already laid another card in this round")
        self._dealt.bid(seat, card, save=False)
        return self._dealt

    def rematch(self, account: str, match: int) -> bool:
        seats = self.setup.seats_of(account)
        if 1 <= match < self._dealt.seen_by(seats[0])["match"]:
            return False
        if not self._current(seats[0], match)["over"]:
            raise HTTPException(409, "the match is not over")
        if self.kind != "saved":
            raise HTTPException(409, "a match that is not saved has no rematch")
        asked = tuple(sorted({*self.setup.rematch, *seats}))
        if asked == self.setup.rematch:
            return False
        if len(asked) == len(self.setup.people):
            self._deal(self.setup)
        else:
            self._keep(replace(self.setup, rematch=asked))
        return True

    def resign(self, seat: int, match: int) -> bool:
        if self._current(seat, match)["over"]:
            return False
        self._dealt.resign(seat)
        return True

    def finish(self, seat: int, match: int) -> bool:
        if self._current(seat, match)["over"]:
            return False
        self._dealt.finish()
        return True

    def hint(self, account: str, match: int, round: int) -> "Hint":
        seat = self.setup.seats_of(account)[0]
        seen = self._current(seat, match)
        if seen["over"] or seen["round"] != round:
            raise HTTPException(409, "that round is not in play")
        if not seen["can_hint"]:
            raise HTTPException(403, "hints are only for one person against one bot")
        return self._dealt.hint(seat)

    def arrange(self, seat: int, hand: list[Any]) -> bool:
        """Nobody else may learn of it, so it is nothing new to see."""
        self._dealt.arrange(seat, hand)
        return False

    @property
    def _dealt(self) -> Visit:
        if self._visit is None:
            raise HTTPException(409, "the cards are dealt when every seat is taken")
        return self._visit

    def _current(self, seat: int, match: int) -> Seen:
        seen = self._dealt.seen_by(seat)
        if match != seen["match"]:
            raise HTTPException(409, f"the table is in match {seen['match']}")
        return seen

    def _new_visit(self) -> Visit:
        saves, seed = self._saves.of(self.setup.host), self.setup.seed
        return Visit(seed=seed, saves=saves, clock=time.monotonic, head_start=HEAD_START_SECONDS)

    def _resume(self) -> None:
        if self.setup.match_id:
            visit = self._new_visit()
            visit.resume(self.setup.match_id)
            self._visit = visit

    def _seat(self, setup: TableSetup) -> None:
        if None in setup.seats or setup.match_id:
            self._keep(setup)
        else:
            self._deal(setup)

    def _deal(self, setup: TableSetup) -> None:
        visit = self._visit or self._new_visit()
        seats = [sitter for sitter in setup.seats if sitter is not None]
        visit.deal(seats, setup.rules, lots=setup.lots, remember=setup.remember)
        self.put_away()  # If the setup cannot be saved, the table goes back to the one that is.
        self._keep(replace(setup, match_id=visit.match_id, rematch=()))
        self._visit, self.is_open = visit, True

    def _keep(self, setup: TableSetup) -> None:
        setup = replace(setup, used=time.time())
        self._saves.of(SETUPS).change_setting(self.id, setup.stored())
        self.setup = setup


def _card_laid(seen: Seen, round: int) -> int | None:
    """This seat's card in that round, as far as it may still know."""
    played = seen["rules"]["cards"] - len(seen["hand"])
    if round == played + 1:
        return seen["bid"]
    earlier = dict(enumerate(seen["rounds"], 1)) | {played: seen["last"]}
    found = earlier.get(round)
    return found["bids"][seen["seat"]] if found else None
