"""A visit: the matches played at one sitting. Every screen is a view of one."""

import copy
import os
import shlex
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Final, Self

from gops._core import Game
from gops.bots import builtin_bots
from gops.engine._rng import Rng, checked_seed
from gops.engine.checks import checked_path, show, whole_number
from gops.engine.rewinding import rewound
from gops.engine.rules import Round, Rules
from gops.errors import ArgumentError, GopsError, IllegalBidError, RulesError, UnknownBotError
from gops.play import guide, seen
from gops.play.match import Absence, MatchInPlay, Proxy, seed_of_deal
from gops.play.opponents import Opponents, OutsideBotError
from gops.play.race import Clock, Race
from gops.play.saves import Saves
from gops.play.seats import (
    OWNER,
    Person,
    Seat,
    checked_account,
    checked_bots,
    checked_seats,
    is_outside,
    people_of,
    seats_of,
    share_a_device,
)
from gops.play.store import ConflictError
from gops.runners import split_name

if TYPE_CHECKING:
    from gops.coach import Hint

_ROLE_DELAY: Final = 1020  # It names a random stream that the engine does not use.
_MAX_HEAD_START: Final = 60
_ALONE: Final = (Person(), "normal")


class Visit:
    """Deals, has the bots choose before any person, and saves each bid before it is shown.

    A method that fails changes nothing, except that a ConflictError brings the visit up to date.
    One thread at a time may change a visit.

    Args:
        seats: Two to six of: a Person, a bot's name, or (without `saves`) a bot.
        rules: By default the standard ones, for that many players.
        seed: The same bids then bring the same deals and the same replies.
        saves: Where to keep the matches, if anywhere.
        clock: Seconds, such as `time.monotonic`. With one, ties to the first laid are a race that
            starts with each round. Without one they are drawn by lot.
        head_start: Whole seconds before each race starts, for a screen that shows the last round
            while the clock runs.
        table: The folder of the solution table that `perfect` plays from.
        bots: Outside bots by the names that seat them, as in `{"Ana": "ana.py"}`. A save holds only
            the name, so opening one runs nothing but these.
    """

    def __init__(
        self,
        seats: Sequence[Seat] = _ALONE,
        rules: Rules | None = None,
        *,
        seed: int | None = None,
        saves: Saves | None = None,
        clock: Clock | None = None,
        head_start: int = 0,
        table: str | os.PathLike[str] | None = None,
        bots: Mapping[str, str] | None = None,
    ) -> None:
        if saves is not None and not isinstance(saves, Saves):
            raise ArgumentError(f"saves must be a gops.play.Saves, not {show(saves)}")
        if clock is not None and not callable(clock):
            raise ArgumentError(f"clock must be a function that gives seconds, not {show(clock)}")
        self._specs = checked_bots(bots)
        self._seats = self._checked_seats(seats)
        self._rules = _rules_for(self._seats, rules)
        self._seed = None if seed is None else checked_seed(seed)
        self._store = None if saves is None else saves._store
        self._clock = clock
        self._head_start = whole_number("head_start", head_start, 0, _MAX_HEAD_START)
        self._table_path = None if table is None else str(checked_path("table", table))
        self._delays = Rng(seed, role=_ROLE_DELAY)
        self._dealt = 0
        self._remember = False
        self._failure: str | None = None
        self._met: list[Opponents] = []
        self._current: MatchInPlay | None = None
        self._race: Race | None = None
        self._unsaved = False

    @classmethod
    def play_on(
        cls, seats: Sequence[Seat], game: Game, round: int, *, bots: Mapping[str, str] | None = None
    ) -> Self:
        """An unsaved visit that takes up a game at a round, from 1. Later prizes are dealt anew."""
        if not isinstance(game, Game):
            raise ArgumentError(f"game must be a gops.Game, not {show(game)}")
        reached = len(game.rounds) if game.over else len(game.rounds) + 1
        shown = whole_number("round", round, 1, reached)
        known = game.prizes[:shown]
        later = (prize for prize in Game(game.rules).prizes if prize not in known)
        again = rewound(game, shown, prizes=(*known, *later))
        visit = cls(seats, game.rules, bots=bots)
        visit._begin(again, visit._opponents(visit._seats), lots=True)
        return visit

    @classmethod
    def guided(cls) -> Self:
        """An unsaved visit with a short first match dealt. `guidance` explains each round."""
        visit = cls(guide.SEATS, guide.RULES)
        visit._begin(Game(guide.RULES, prizes=guide.PRIZES), visit._opponents(visit._seats))
        return visit

    @staticmethod
    def save_together(visits: Sequence["Visit"]) -> list[bool]:
        """Save each visit's `bid(..., save=False)`, all with one wait for the disk.

        A visit gets False if another program changed its match first, and must then `resume` it.
        """
        if not isinstance(visits, list | tuple) or not all(isinstance(v, Visit) for v in visits):
            raise ArgumentError(f"visits must be a list of visits, not {show(visits)}")
        stores = {visit: visit._store for visit in visits if visit._store and visit._unsaved}
        if len({store.database for store in stores.values()}) > 1:
            raise ArgumentError("the visits must have their saves from one Saves")
        store, saved = next(iter(stores.values()), None), {}
        if store:
            saved = dict(zip(stores, store.save_all([v._match for v in stores]), strict=True))
        for visit, match in saved.items():
            if match:
                visit._current, visit._unsaved = match, False
        return [saved.get(visit, True) is not None for visit in visits]

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self._seats

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def match_id(self) -> int | None:
        """The number of the current match in the saves."""
        return (self._current and self._current.id) or None

    def deal(
        self,
        seats: Sequence[Seat] | None = None,
        rules: Rules | None = None,
        *,
        lots: bool | None = None,
        remember: bool | None = None,
    ) -> None:
        """Begin a match. Whatever is not given stays as in the last one, so `deal()` is a rematch.

        An unfinished match stays saved.

        Args:
            lots: Draw lots for ties to the first laid, even though there is a clock.
            remember: Have Crazy go on from the last saved match at these seats, of any visit.
        """
        self._check_saved()
        seats = self._checked_seats(self._seats if seats is None else seats)
        if rules is None:
            rules = replace(self._rules, players=len(seats))
        rules = _rules_for(seats, rules)
        if lots is None:
            lots = self._current is not None and self._current.lots
        remember = self._remember if remember is None else bool(remember)
        opponents = self._opponents(seats)
        opponents.recall(always=remember)
        self._begin(Game(rules, seed=self._next_seed()), opponents, lots=bool(lots))
        self._remember = remember

    def resume(self, match_id: int) -> None:
        """Take up a saved match, with its seats and rules. The bots have laid in its open round."""
        if self._store is None:
            raise ArgumentError("a visit without saves has nothing to resume")
        match = self._store.load(match_id)
        if match.status == "imported":
            raise ArgumentError(f"match {match.id} was imported, so it cannot be continued")
        if match.table_path:  # The table may have moved since the save.
            match = replace(match, table_path=self._table_path or match.table_path)
        unfinished = match.status == "unfinished"
        if unfinished and (name := self._unknown_bot(match.seats)):
            raise UnknownBotError(
                f"match {match.id} is against {name}, and a save never starts a bot by itself. "
                f"{_how_to_name_again(name)}"
            )
        opponents = Opponents(match.seats, match.table_path, self._specs, self._store)
        opponents.learned = match.follows
        if match.game.over:
            opponents.learn(match)
        if unfinished:
            opponents.choose(match.game)  # The saved bids stand, but a slow bot gets ready now.
        self._sit_down(match, opponents)
        self.pause()  # Or leaving would run a lost race again.

    def seen_by(self, seat: int) -> seen.Seen:
        """All that this seat may know, as a JSON-ready dict."""
        seat = whole_number("seat", seat, 0, len(self._match.seats) - 1)
        return seen.seen_by(seat, self._match, self._race, self._draws_lots, self._failure)

    def seen_in_turn(self, account: str = OWNER, *, uncovered: bool = False) -> seen.Seen:
        """What to show people who share a device: that of the first who has yet to lay.

        Under hidden bids that person's cards are covered too, so that all may look. Ask for them
        `uncovered` only while the others look away.
        """
        match = self._match
        if not (seats := seats_of(checked_account(account), match.seats)):
            raise ArgumentError(f"the account {show(account)} has no seat in this match")
        playing = [seat for seat in seats if seat in match.remaining] or seats
        seat = next((seat for seat in playing if not match.bids[seat]), playing[-1])
        covered = len(playing) > 1 and not uncovered
        return seen.seen_by(seat, match, self._race, self._draws_lots, self._failure, covered)

    def bid(self, seat: int, card: int, *, save: bool = True) -> Round | None:
        """Lay a person's card. Returns the round as this seat sees it, or None until it is played.

        Laying the same card again is harmless. After a ConflictError, the visit holds the match as
        another program left it. Without `save`, show nobody the bid until `save_together` returns.
        """
        match, seat = self._unfinished(), self._playing(seat)
        card = whole_number("a bid", card, 1, match.game.rules.cards, IllegalBidError)
        if match.bids[seat] == card:
            return None
        if match.bids[seat] is not None:
            raise IllegalBidError(f"{match.names[seat]} has already laid a card in this round")
        if card not in match.game.view(seat).hand:
            raise IllegalBidError(f"{match.names[seat]} has already spent the {card}")
        self._go_on(self._laid(_with_absence(match, seat, None), seat, card), save)
        return self._round_since(match, seat)

    def finish(self, seat: int | None = None) -> None:
        """Play out a match that is clinched, or has no people. People bid by rank.

        The others are told that `seat` asked for it.
        """
        match = self._unfinished()
        if match.clinched is None and people_of(match.seats):
            raise GopsError("the match is not decided yet, so it must be played out or resigned")
        match = replace(match, finished_by=None if seat is None else self._playing(seat))
        while match.status == "unfinished":
            for person in match.yet_to_lay:
                view = match.game.view(person)
                rank = sum(prize < view.prize for prize in view.later)
                match = _with_bid(match, person, view.hand[rank], "finish")
            match = self._played(match, order=None)
        self._save(match)

    def resign(self, seat: int) -> Round | None:
        """Lose the match. If two or more seats remain they play on, with Normal in this one.

        Returns the round, if it was waiting only for this seat and the match goes on.
        """
        match, seat = self._unfinished(), self._playing(seat)
        first = seat if match.resigned is None else match.resigned
        match = replace(_with_absence(match, seat, "resigned"), resigned=first)
        if len(match.remaining) < 2:
            match = replace(match, status="finished", bids=(None,) * len(match.seats), order=())
        self._go_on(match)
        return self._round_since(match, seat) if self._match.status == "unfinished" else None

    def stand_in(self, seat: int) -> None:
        """Have Normal play for a person, from this round until they bid or `come_back`.

        If they are still absent at the end they lose, unless they have clinched the match by now.
        """
        match, seat = self._unfinished(), self._playing(seat)
        if seat in match.absences:
            return
        if match.bids[seat] is None:
            card = self._opponents(match.seats).stand_in(seat, match.game)
            match = self._laid(match, seat, card, "stand-in")
        self._go_on(_with_absence(match, seat, "clinched" if match.clinched == seat else "absent"))

    def come_back(self, seat: int) -> None:
        """Take a seat back from Normal. A card that it has laid stays."""
        match, seat = self._unfinished(), self._playing(seat)
        if seat in match.absences:
            self._save(_with_absence(match, seat, None))

    def lay_lowest(self, late: Sequence[int]) -> None:
        """For those of these seats that have yet to lay, as when their time has run out."""
        match = self._unfinished()
        if not isinstance(late, list | tuple):
            raise ArgumentError(f"late must be a list of seats, not {show(late)}")
        for seat in self._by_lot(set(map(self._person, late)).intersection(match.awaited)):
            match = self._laid(match, seat, min(match.game.view(seat).hand), "clock")
        self._go_on(match)

    def pause(self) -> None:
        """Give up this round's race, as whoever stops the clock must: the bots lay at once."""
        if self._race:
            self._race.give_up()

    def rest(self) -> None:
        """Free the memory that the bots hold. They learn it again from the saves when needed."""
        self._check_saved()
        for opponents in self._met:
            opponents.rest()

    def close(self) -> None:
        """End the outside bots' processes. If the visit goes on, they start afresh."""
        for opponents in self._met:
            opponents.close()

    def hint(self, seat: int) -> "Hint":
        """Advice for one person against one bot. It marks the match, and gives up the race."""
        from gops import coach  # It loads the solver, which the first screen need not wait for.

        match, seat = self._unfinished(), self._person(seat)
        if not seen.can_hint(match):
            raise RulesError("hints are only for one person against one bot, with open bids")
        advice = coach.hint(
            match.game.view(seat), laid_first=self._race is not None, table=match.table_path
        )
        self._note(replace(match, first_hint=match.first_hint or len(match.game.rounds) + 1))
        self.pause()
        return advice

    def arrange(self, seat: int, hand: Iterable[int]) -> None:
        """Keep a person's cards in this order."""
        match, seat = self._match, self._person(seat)
        suit = match.hand_orders[seat]
        cards = list(hand) if isinstance(hand, list | tuple) else [0]
        if not all(type(card) is int and card in suit for card in cards):
            raise ArgumentError(f"hand must list cards of this deck, not {show(hand)}")
        orders = list(match.hand_orders)
        orders[seat] = tuple(dict.fromkeys((*cards, *suit)))
        self._note(replace(match, hand_orders=tuple(orders)))

    @property
    def _match(self) -> MatchInPlay:
        if self._current is None:
            raise GopsError("no match has been dealt: call deal() first")
        return self._current

    def _check_saved(self) -> None:
        if self._unsaved:
            raise GopsError("the last bid has yet to be saved: call Visit.save_together first")

    def _unfinished(self) -> MatchInPlay:
        self._check_saved()
        if self._match.status != "unfinished":
            raise IllegalBidError("the match is over")
        return self._match

    def _person(self, seat: int) -> int:
        seat = whole_number("seat", seat, 0, len(self._seats) - 1)
        if seat not in people_of(self._seats):
            raise ArgumentError(f"seat {seat} holds a bot, which plays for itself")
        return seat

    def _playing(self, seat: int) -> int:
        seat = self._person(seat)
        if seat not in self._match.remaining:
            raise IllegalBidError(f"{self._match.names[seat]} resigned from this match")
        return seat

    @property
    def _draws_lots(self) -> bool:
        """People who share a device take turns, so the first of them would win every race."""
        return not self._clock or self._match.lots or share_a_device(self._match.seats)

    def _checked_seats(self, seats: Sequence[Seat]) -> tuple[Seat, ...]:
        seats = checked_seats(seats)
        if name := self._unknown_bot(seats):
            known = ", ".join([*builtin_bots(), *self._specs])
            raise UnknownBotError(f"no bot is called {show(name)}: try {known}")
        return seats

    def _unknown_bot(self, seats: Sequence[Seat]) -> str | None:
        return next((str(s) for s in seats if is_outside(s) and s not in self._specs), None)

    def _next_seed(self) -> int | None:
        return None if self._seed is None else seed_of_deal(self._seed, self._dealt)

    def _opponents(self, seats: tuple[Seat, ...]) -> Opponents:
        """Those of this visit's earlier matches at these seats, or else fresh ones."""
        known = (met for met in self._met if met.seats == seats)
        return next(known, None) or Opponents(seats, self._table_path, self._specs, self._store)

    def _begin(self, game: Game, opponents: Opponents, lots: bool = False) -> None:
        seats = opponents.seats
        rematch = self._current if seats == self._seats else None
        match = MatchInPlay(
            game,
            seats,
            bids=opponents.choose(game),
            hand_orders=(tuple(range(1, game.rules.cards + 1)),) * len(seats),
            lots=lots,
            seeded=self._seed is not None,
            number=self._dealt,
            wins=rematch.wins_so_far if rematch else (0,) * len(seats),
            follows=opponents.learned,
            table_path=self._table_path if "perfect" in seats else None,
        )
        self._sit_down(self._store.add(match) if self._store else match, opponents)

    def _sit_down(self, match: MatchInPlay, opponents: Opponents) -> None:
        self._met = [*(met for met in self._met if met.seats != match.seats), opponents]
        self._unsaved, self._failure = False, None
        self._current, self._seats, self._rules = match, match.seats, match.game.rules
        self._dealt = max(self._dealt, match.number + 1)
        self._table_path = self._table_path or match.table_path
        self._start_race()

    def _start_race(self) -> None:
        """The last card is forced, and a screen may lay it unasked, so it is never raced."""
        match = self._match
        self._race = None
        if not self._clock or match.game.rules.ties != "first" or self._draws_lots:
            return
        if match.status == "unfinished" and len(match.game.view(0).hand) > 1:
            bots = [seat for seat in range(len(match.seats)) if seat not in people_of(match.seats)]
            self._race = Race(self._clock, self._head_start, bots, self._delays)

    def _laid(
        self, match: MatchInPlay, seat: int, card: int, proxy: Proxy | None = None
    ) -> MatchInPlay:
        countdowns = self._race.countdowns() if self._race else None
        order = (*seen.seats_laid(match, countdowns), seat)
        return replace(_with_bid(match, seat, card, proxy), order=order)

    def _by_lot(self, seats: Iterable[int]) -> list[int]:
        """Cards that are laid for people at one moment must favour no seat in a tie."""
        return sorted(sorted(seats), key=lambda _: self._delays.random())

    def _go_on(self, match: MatchInPlay, save: bool = True) -> None:
        """Play each round that waits for nobody, and save."""
        race = self._race
        while match.status == "unfinished" and not match.awaited:
            for seat in match.yet_to_lay:
                card = self._opponents(match.seats).stand_in(seat, match.game)
                match = _with_bid(match, seat, card, "stand-in")
            order = None
            if race:  # Bots that have yet to lay follow as they would have, and then stand-ins.
                turns = (*match.order, *race.countdowns(), *self._by_lot(match.absences))
                order = list(dict.fromkeys(turns))
            match, race = self._played(match, order), None
        self._save(match, save)

    def _round_since(self, before: MatchInPlay, seat: int) -> Round | None:
        """The latest round as the seat sees it, if one has been played since then."""
        game = self._match.game
        return None if game is before.game else game.view(seat).rounds[-1]

    def _played(self, match: MatchInPlay, order: Sequence[int] | None) -> MatchInPlay:
        """The match after its laid cards are turned over, with the bots' next ones chosen."""
        game = copy.copy(match.game)
        game.play(*(bid or 0 for bid in match.bids), order=order)
        status, self._failure = "finished" if game.over else match.status, None
        try:
            bids = self._opponents(match.seats).choose(game)
        except OutsideBotError as error:  # The round stands, and the match has no result.
            status, bids, self._failure = "abandoned", (None,) * len(match.seats), str(error)
        return replace(match, game=game, status=status, bids=bids, order=())

    def _save(self, match: MatchInPlay, now: bool = True) -> None:
        if self._store and not now:
            self._unsaved = True
        elif self._store:
            try:
                match = self._store.save(match)
            except ConflictError:
                self._failure = None
                self._move_on(self._store.load(match.id))
                raise
        self._move_on(match)

    def _move_on(self, match: MatchInPlay) -> None:
        before, self._current = self._match, match
        if match.game.over:
            try:
                self._opponents(match.seats).learn(match)
            except OutsideBotError as error:
                self._failure = str(error)
        if match.game is not before.game or match.status != before.status:
            self._start_race()

    def _note(self, match: MatchInPlay) -> None:
        """Keep a change that plays no card."""
        if self._store:
            self._store.note(match)
        self._current = match


def _with_bid(match: MatchInPlay, seat: int, card: int, proxy: Proxy | None) -> MatchInPlay:
    bids, proxies = (*match.bids[:seat], card, *match.bids[seat + 1 :]), match.proxies
    if proxy and (number := len(match.game.rounds) + 1) < match.game.rules.cards:
        proxies = {**proxies, (number, seat): proxy}
    return replace(match, bids=bids, proxies=proxies)


def _with_absence(match: MatchInPlay, seat: int, why: Absence | None) -> MatchInPlay:
    if match.absences.get(seat) == why:
        return match
    others = {other: cause for other, cause in match.absences.items() if other != seat}
    return replace(match, absences=others | {seat: why} if why else others)


def _how_to_name_again(name: str) -> str:
    named = f"{name}=BOT"
    if split_name(named)[0] != name:  # Nobody gave it that name: it is a path or a command.
        return "Add --bot and that bot, written as it was when the match began"
    return f"Add --bot {shlex.quote(named)}, with its file or command for BOT"


def _rules_for(seats: Sequence[Seat], rules: Rules | None) -> Rules:
    if rules is None:
        return Rules(players=len(seats))
    if not isinstance(rules, Rules):
        raise RulesError(f"rules must be a gops.Rules, not {show(rules)}")
    if rules.players != len(seats):
        raise RulesError(f"the rules are for {rules.players} players, but {len(seats)} are seated")
    return rules
