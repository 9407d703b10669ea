"""A table: a visit, and which account may do what in it."""

from collections import Counter, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Final, Literal

from gops.errors import ArgumentError, GopsError
from gops.play.match import Match, MatchInPlay
from gops.play.opponents import STAND_IN
from gops.play.race import HEAD_START, Clock
from gops.play.saves import Saves
from gops.play.schema import insert_row
from gops.play.seats import OWNER, Person, with_account_moved
from gops.play.seen import Seen, can_hint
from gops.play.store import ConflictError, Store
from gops.play.tables.setup import TableSetup
from gops.play.tables.timing import PATIENCE_SECONDS, Timing
from gops.play.tables.transfers import Transfers
from gops.play.visit import Visit

if TYPE_CHECKING:
    from gops.coach import Hint

Kind = Literal["saved", "guided", "practice"]

_REVISIONS_OF_OPENING: Final = 2**32  # So revisions rise across restarts, without being saved.
_MOST_CLOSED: Final = 1000


class NoTableError(GopsError):
    def __init__(self, closed: bool = False) -> None:
        unknown = "there is no such table: it may have been closed, or have expired"
        super().__init__("this table was closed by its host" if closed else unknown)


class NotAllowedError(GopsError):
    """That is not for this account to do."""


@dataclass(frozen=True)
class House:
    """What all the tables share. `Tables` explains the fields."""

    saves: Saves
    bots: Mapping[str, str]
    clock: Clock
    now: Clock
    tables: dict[str, "Table"]
    closed: deque[str] = field(default_factory=lambda: deque(maxlen=_MOST_CLOSED))  # Their ids.


class Table:
    """One thread at a time may use it. Each change is saved before it can be seen.

    A request names its match and round, so repeating it is harmless. People who share a device
    have one account, and must also say which seat acts.

    Attributes:
        id: Whoever knows it may take a free seat, so it is the invitation.
        kind: Only a table of the kind `saved` outlasts the program.
        is_open: Whether its match is in memory. If not, the next call reads it back.
        has_unsaved_bid: Whether it waits for `save_together`.
        present: How many screens each account has at the table.
        unseated: The accounts whose seats have been freed or moved since the program began.
        last_active: When it was last used, in seconds since 1970.
        timed_out: The match and round in which the clock last ran out, and for which seats.
    """

    def __init__(self, id: str, setup: TableSetup, house: House, kind: Kind = "saved") -> None:
        self.id, self.setup, self.kind = id, setup, kind
        self.is_open = self.has_unsaved_bid = False
        self.present: Counter[str] = Counter()
        self.unseated: set[str | None] = set()
        self.last_active = setup.used
        self._house, self._store = house, house.saves._store
        self._visit: Visit | None = None
        self._next_setup = setup  # What to save together with the match that is being dealt.
        self._changes = 0
        self.timed_out: tuple[int, int, list[int]] = (0, 0, [])
        self._timing, self._transfers = Timing(house.clock), Transfers(house.clock)

    # What there is to see.

    @property
    def revision(self) -> int:
        """It rises whenever there is something new for everyone to see."""
        return self.setup.openings * _REVISIONS_OF_OPENING + self._changes

    @property
    def is_removed(self) -> bool:
        return self.id not in self._house.tables

    def seen_by(self, account: str) -> Seen | None:
        """None before the deal. Where people share a device, their screen must cover it."""
        seats = self._seats_of(account)
        self.open()
        if self._visit is None:
            return None
        if len(seats) > 1:
            return self._visit.seen_in_turn(account, uncovered=True)
        seen = self._visit.seen_by(seats[0])
        if self.setup.room:
            seen["can_hint"] = False
        return seen

    def check_seated(self, account: str) -> None:
        self._seats_of(account)

    def seconds_left(self) -> float | None:
        """On the clock. It is more than the whole while the screens show the last round."""
        return self._timing.seconds_left() if self.setup.clock else None

    def overdue(self) -> list[int]:
        """The seats that the others may go on without."""
        if self._timing.patience_left() != 0:
            return []
        return self._dealt._match.awaited or self.setup.undecided

    def gone(self) -> list[int]:
        """The seats that Normal would take in a rematch: of those who left or never came back."""
        setup, absences = self.setup, self._visit._match.absences if self._visit else {}
        never_back = (
            seat
            for seat, why in absences.items()
            if why != "resigned" and setup.people[seat].account not in self.present
        )
        return sorted({*setup.leavers, *never_back}.difference(setup.rematch))

    def next_tick(self) -> float | None:
        """The seconds until something happens unasked, as when a bot lays in a race."""
        if self._visit is None:
            return None
        race = self._visit._race
        waits = [self._timing.patience_left(), *(race.countdowns().values() if race else ())]
        moments = [*filter(None, waits), self._timing.seconds_left()]
        return min((seconds for seconds in moments if seconds is not None), default=None)

    def tick(self) -> None:
        """Call this when those seconds have passed. It lays the cards whose time has come."""
        self._changes += 1
        if self._visit and self._timing.seconds_left() == 0:
            now, due = self._visit._match, self._timing.due
            self._timing.start_afresh()  # So if the disk fails, the next try is not at once.
            with self._changing():
                self._visit.lay_lowest(due)
                if self.setup.room:
                    self._stand_in_for_the_missing(due)
            if _round_of(now) < now.game.rules.cards:
                self.timed_out = (now.number + 1, _round_of(now), due)

    # What people do.

    def join(self, person: Person) -> None:
        """Take the first free seat, unless the account has one. The last to sit down deals."""
        self.open()
        if person.account in self.setup.accounts:
            return
        if None not in self.setup.seats:
            raise GopsError("every seat at this table is taken")
        with self._changing():
            self._seat(self.setup.reseated([self.setup.seats.index(None)], person))

    def reseat(self, account: str, seat: int, bot: str | None = None) -> None:
        """Before the deal, the host frees a seat or gives it to a bot."""
        self._check_host(account)
        if seat not in range(len(self.setup.seats)) or seat in self.setup.seats_of(account):
            raise ArgumentError("the host may change only another seat of this table")
        if self.setup.seats[seat] != bot:
            self._check_undealt()
            with self._changing():
                self._seat(self.setup.reseated([seat], bot))

    def leave(self, account: str) -> None:
        """Before the deal, get up. After it, resign, and play no rematch."""
        if not (seats := self.setup.seats_of(account)):
            return
        self.open()
        if self._visit is None:
            setup = self.setup.reseated(seats, None)
            if not setup.people:
                self.close(account)
                return
            with self._changing():
                self._keep(setup)
            return
        for seat in seats:
            self.resign(account, self._match_number, seat)
        self._do_without(seats)

    def go_on(self, account: str, match: int, seat: int) -> None:
        """Have Normal take a seat that is `overdue`, in this match or else in the rematch."""
        own = self._seats_of(account)[0]
        if 1 <= match < self._match_number:
            return
        now = self._current(match)
        if seat not in self.setup.people or seat in self.setup.seats_of(account):
            raise ArgumentError("you can go on only without another person at this table")
        is_replaced = seat in self.setup.leavers or seat in now.absences
        if is_replaced and seat not in self.overdue():
            return
        if not _is_over(now) and self.setup.clock:
            raise GopsError("this table has a clock, which lays a card for whoever is late")
        if not _is_over(now) and own not in now.remaining:
            raise NotAllowedError("you resigned, so that is for the others to decide")
        if seat not in self.overdue():
            raise GopsError(f"that seat has not kept you waiting for {PATIENCE_SECONDS} seconds")
        if _is_over(now):
            self._do_without([seat])
            return
        self.come_back(account)
        with self._changing():
            self._dealt.stand_in(seat)

    def is_stood_in_for(self, account: str) -> bool:
        """Whether Normal keeps its seat until it comes back."""
        match = self._visit._match if self._visit else None
        if not (match and match.absences and match.status == "unfinished"):
            return False
        seats = self.setup.seats_of(account)
        return any(seat in match.absences and seat in match.remaining for seat in seats)

    def come_back(self, account: str) -> None:
        self.open()
        if self.is_stood_in_for(account):
            with self._changing():
                self._dealt.come_back(self._own_seat(account, None))

    def offer_transfer(self, account: str) -> str:
        """A token that moves this account's seat to whoever shows it."""
        self.check_seated(account)
        if self.kind != "saved":
            raise GopsError("a match that is not saved cannot move to another device")
        return self._transfers.offer(account)

    def transfer_token(self, account: str) -> str | None:
        return self._transfers.token_of(account)

    def transfer(self, token: str, account: str) -> None:
        """Move a seat to this account. The latest match moves with it, into its history."""
        self.open()
        old, setup = self._transfers.holder_of(token), self.setup
        if old == account:
            return
        if old is None or not self._transfers.token_of(old):
            raise NotAllowedError("that link is used or too old: get a new one where the seat is")
        if account in setup.accounts:
            raise GopsError("this browser already has another seat at this table")
        setup = replace(
            setup,
            host=account if setup.host == old else setup.host,
            seats=with_account_moved(setup.seats, old, account),
        )
        with self._store.database.writing():
            if setup.match_id:
                Store(self._store.database, old).hand_over(setup.match_id, account)
            if setup.room:
                self._move_entrant(old, account)
            self._write(setup)
        self._take_up(setup)
        self._transfers.mark_used(token, account)
        self.put_away()
        self.come_back(account)

    def arrive(self, account: str) -> None:
        if account not in self.present:
            self._changes += 1
        self.present[account] += 1

    def depart(self, account: str) -> None:
        self.present -= Counter([account])
        self.last_active = self._house.now()
        self._timing.hear_from(self.setup.seats_of(account))
        if account not in self.present:
            self._changes += 1

    def bid(
        self,
        account: str,
        match: int,
        round: int,
        card: int,
        seat: int | None = None,
        *,
        save: bool = True,
    ) -> None:
        """Without `save`, show nobody the table until `save_together` has saved the bid."""
        seat = self._own_seat(account, seat)
        now = self._current(match)
        self._timing.hear_from([seat])
        if _card_laid(now, seat, round) == card:
            return
        _check_in_play(now, round)
        if now.bids[seat] is not None:
            raise GopsError("you have already laid another card in this round")
        with self._changing():
            self._dealt.bid(seat, card, save=save)
        self.has_unsaved_bid = not save and self.kind == "saved"

    @staticmethod
    def save_together(tables: Sequence["Table"]) -> list[bool]:
        """As `Visit.save_together`. A table whose bid is not saved goes back to what is."""
        saved = [False] * len(tables)
        try:
            saved = Visit.save_together([table._dealt for table in tables])
        finally:
            for table, is_saved in zip(tables, saved, strict=True):
                table.has_unsaved_bid = False
                if not is_saved:
                    table.put_away()
        return saved

    def rematch(self, account: str, match: int) -> None:
        """Ask for a match after this one. It is dealt when all who have not gone have asked."""
        seats = self._seats_of(account)
        if 1 <= match < self._match_number:
            return
        if not _is_over(self._current(match)):
            raise GopsError("the match is not over")
        if self.kind != "saved":
            raise GopsError("a match that is not saved has no rematch")
        if self.setup.room:
            raise GopsError("a room's tables have no rematch: the host starts the next round")
        asked = tuple(sorted({*self.setup.rematch, *seats}))
        if asked != self.setup.rematch:
            leavers = tuple(seat for seat in self.gone() if seat not in seats)
            self._settle_rematch(replace(self.setup, rematch=asked, leavers=leavers))

    def withdraw(self, account: str, match: int) -> None:
        """Take back the request for a rematch."""
        seats = self._seats_of(account)
        self._current(match)
        asked = tuple(seat for seat in self.setup.rematch if seat not in seats)
        if asked != self.setup.rematch:
            with self._changing():
                self._keep(replace(self.setup, rematch=asked))

    def resign(self, account: str, match: int, seat: int | None = None) -> None:
        seat, now = self._own_seat(account, seat), self._current(match)
        if not _is_over(now) and seat in now.remaining:
            with self._changing():
                self._dealt.resign(seat)

    def finish(self, account: str, match: int, seat: int | None = None) -> None:
        """Play out a match that is clinched."""
        seat = self._own_seat(account, seat)
        if not _is_over(self._current(match)):
            self.come_back(account)
            with self._changing():
                self._dealt.finish(seat)

    def pause(self, account: str, match: int, round: int) -> None:
        """Give up this round's race against bots. Nobody can stop a race among people."""
        self.check_seated(account)
        if _round_of(self._current(match)) == round and self.setup.on_one_device:
            with self._changing():
                self._dealt.pause()

    def hint(self, account: str, match: int, round: int) -> "Hint":
        seat, now = self._seats_of(account)[0], self._current(match)
        _check_in_play(now, round)
        if self.setup.room:
            raise NotAllowedError("a room's tables have no hints")
        if not can_hint(now):
            raise NotAllowedError("hints are only for one person against one bot, with open bids")
        with self._changing():
            return self._dealt.hint(seat)

    def arrange(self, account: str, hand: list[int], seat: int | None = None) -> None:
        """The revision stays, or the others would learn that this person is handling cards."""
        self._dealt.arrange(self._own_seat(account, seat), hand)

    def close(self, account: str) -> None:
        """Withdraw the invitation."""
        self._check_host(account)
        self._check_undealt()
        self.remove()
        self._house.closed.append(self.id)

    # Its life, in memory and in the saves.

    def begin(self, unsaved: Callable[[], Visit] | None = None) -> None:
        """Save a new table, and deal if no seat is free, or else have `unsaved` make its visit."""
        try:
            self._visit = unsaved() if unsaved else self._resumed(self.setup)
            if unsaved:
                self._keep(self.setup)
            else:
                self._seat(self.setup)
        except BaseException:
            self._leave_house()
            raise
        self.is_open = True
        self._follow()

    def open(self) -> None:
        """Read its match back from the saves, unless that is in memory."""
        if self.is_removed:
            raise NoTableError(self.id in self._house.closed)
        self.last_active = self._house.now()
        if not self.is_open:
            self.put_away()
            self._visit = self._resumed(self.setup)
            self._keep(replace(self.setup, openings=self.setup.openings + 1))
            self.is_open = True
            self._follow()

    def catch_up(self) -> None:
        """Follow what another program, such as `gops play`, has done to the match."""
        if self.setup.match_id:
            now = self._dealt._match
            match = self._house.saves.of(self.setup.host).match(self.setup.match_id)
            if (match.status, _round_of(match)) != (now.status, _round_of(now)):
                with self._changing():
                    self._dealt.resume(match.id)

    def rest(self) -> None:
        """Free its bots' memory and processes until they next bid."""
        if self._visit:
            self._visit.rest()
            self._visit.close()

    def put_away(self) -> None:
        """Free all its memory. A saved table loses nothing by that."""
        if self._visit:
            self._visit.close()
        self._visit, self.is_open = None, False

    def remove(self) -> None:
        """A match among several devices cannot go on without its table. Any other still can."""
        with self._store.database.writing() as connection:
            connection.execute("DELETE FROM tables WHERE id = ?", (self.id,))
            if self.setup.match_id and not self.setup.on_one_device:
                self._store.abandon(self.setup.match_id)
        self._leave_house()

    def _move_entrant(self, old: str, account: str) -> None:
        """A place in a room goes with the seat."""
        if self._dealt._match.status != "unfinished":
            raise GopsError("in a room, a seat can move only during its match")
        if not self._store.database.change(
            "UPDATE entrants SET account = :new WHERE room = :room AND account = :old "
            "AND NOT EXISTS (SELECT 1 FROM entrants WHERE room = :room AND account = :new)",
            {"room": self.setup.room, "old": old, "new": account},
        ):
            raise GopsError("this browser already has another place in this room")

    def _leave_house(self) -> None:
        self._house.tables.pop(self.id, None)
        self.put_away()

    @property
    def _dealt(self) -> Visit:
        self.open()
        if self._visit is None:
            raise GopsError("the cards are dealt when every seat is taken")
        return self._visit

    def _seats_of(self, account: str) -> list[int]:
        if not (seats := self.setup.seats_of(account)):
            raise NotAllowedError("you have no seat at this table")
        return seats

    def _check_host(self, account: str) -> None:
        if account != self.setup.host:
            raise NotAllowedError("only the table's host may do that")

    def _check_undealt(self) -> None:
        if None not in self.setup.seats:
            raise GopsError("the cards are dealt, so the table stays as it is")

    def _own_seat(self, account: str, seat: int | None) -> int:
        return chosen_seat(self._seats_of(account), seat)

    @property
    def _match_number(self) -> int:
        return self._dealt._match.number + 1

    def _current(self, match: int) -> MatchInPlay:
        if match != self._match_number:
            raise GopsError(f"the table is in match {self._match_number}")
        return self._dealt._match

    @contextmanager
    def _changing(self) -> Iterator[None]:
        try:
            yield
        except ConflictError:  # The visit has taken up what the other program did.
            self._changes += 1
            raise
        finally:
            self._follow()
        self._changes += 1

    def _follow(self) -> None:
        if self._visit:  # The guide has something to say about the last card.
            self._timing.follow(self._visit._match, self.setup, self.kind != "guided")

    def _stand_in_for_the_missing(self, late: Sequence[int]) -> None:
        """Or a whole room would wait out the clock for each of their cards."""
        for seat in late:
            now = self._dealt._match
            is_here = self.setup.people[seat].account in self.present
            has_choices = not _is_over(now) and _round_of(now) < now.game.rules.cards
            if has_choices and not is_here and self._timing.is_silent(seat):
                self._dealt.stand_in(seat)

    def _do_without(self, seats: Sequence[int]) -> None:
        leavers = tuple(sorted({*self.setup.leavers, *seats}))
        asked = tuple(seat for seat in self.setup.rematch if seat not in seats)
        if len(self.setup.people) - len(leavers) < 2:
            asked = ()  # Whoever is left asked to play people, and may not want a bot.
        if leavers != self.setup.leavers:
            self._settle_rematch(replace(self.setup, rematch=asked, leavers=leavers))

    def _settle_rematch(self, setup: TableSetup) -> None:
        with self._changing():
            if setup.rematch and not setup.undecided:
                self._deal(setup.reseated(setup.leavers, STAND_IN))
            else:
                self._keep(setup)

    def _new_visit(self, setup: TableSetup) -> Visit:
        saves = self._house.saves.of(setup.host)
        saves._store.with_each_deal, saves._store.visit_spans_tables = self._keep_with, True
        return Visit(
            seed=self.setup.seed,
            saves=saves,
            clock=self._house.clock,
            head_start=HEAD_START,
            bots=self._house.bots,
        )

    def _resumed(self, setup: TableSetup) -> Visit | None:
        if not setup.match_id:
            return None
        visit = self._new_visit(setup)
        visit.resume(setup.match_id)
        return visit

    def _seat(self, setup: TableSetup) -> None:
        if None in setup.seats or setup.match_id:
            self._keep(setup)
        else:
            self._deal(setup)

    def _deal(self, setup: TableSetup) -> None:
        # A visit saves in its host's name, so a new host needs a new one.
        visit = self._visit if setup.host == self.setup.host else self._resumed(setup)
        visit = visit or self._new_visit(setup)
        self._next_setup = replace(setup, rematch=(), leavers=(), used=self._house.now())
        seats = [sitter for sitter in setup.seats if sitter is not None]
        try:
            visit.deal(seats, setup.rules, lots=setup.lots, remember=setup.remember)
        except BaseException:
            visit.close()
            raise
        if self._visit and self._visit is not visit:
            self._visit.close()
        self._visit = visit
        self._take_up(replace(self._next_setup, match_id=visit.match_id))

    def _keep_with(self, match_id: int) -> None:
        """Runs in the transaction that saves a new match, so that none is left at no table."""
        self._write(replace(self._next_setup, match_id=match_id))

    def _keep(self, setup: TableSetup) -> None:
        setup = replace(setup, used=self._house.now())
        self._write(setup)
        self._take_up(setup)

    def _take_up(self, setup: TableSetup) -> None:
        for account in self.setup.accounts - setup.accounts:
            self._transfers.withdraw(account or OWNER)
            self.unseated.add(account)
        self.setup = setup

    def _write(self, setup: TableSetup) -> None:
        with self._store.database.writing() as connection:
            if self.kind == "saved":
                insert_row(connection, "tables", {"id": self.id} | setup.to_row())
            if setup.room:
                query = "UPDATE pairings SET match_id = ? WHERE table_id = ?"
                connection.execute(query, (setup.match_id, self.id))
            for guest in setup.accounts - {OWNER, None}:
                insert_row(connection, "guests", {"account": guest, "seen": setup.used})


def chosen_seat(own: Sequence[int], seat: int | None) -> int:
    """The seat that acts, of those that an account has."""
    if seat is None and len(own) > 1:
        raise ArgumentError("people who share a device must say which seat acts")
    if seat is not None and seat not in own:
        raise NotAllowedError("that seat is not yours")
    return own[0] if seat is None else seat


def _is_over(match: MatchInPlay) -> bool:
    return match.status != "unfinished"


def _round_of(match: Match) -> int:
    return len(match.game.rounds) + 1


def _check_in_play(match: MatchInPlay, round: int) -> None:
    if _is_over(match):
        raise GopsError("the match is over")
    if round != _round_of(match):
        raise GopsError(f"the table is in round {_round_of(match)}")


def _card_laid(match: MatchInPlay, seat: int, round: int) -> int | None:
    played = match.game.rounds
    if round == len(played) + 1:
        return match.bids[seat]
    return played[round - 1].bids[seat] if 1 <= round <= len(played) else None
