"""The bots at one set of seats, which keep what they learn from match to match."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Final

from gops import bots, runners
from gops._core import Game
from gops.bots import Bot
from gops.engine._rng import Rng
from gops.engine.checks import show
from gops.errors import BotError
from gops.play.match import Match
from gops.play.seats import Person, Seat, is_outside, people_of
from gops.play.store import Store

_ROLE_BID: Final = 1010  # Plus the seat, this names the random stream of a bot's bids.
STAND_IN: Final = "normal"  # It plays for a person who has gone.
_EXACT_FOR_PEOPLE: Final = 8  # Cards. Nobody minds a tenth of a second once in a match.
_RELEARNED_IN_FULL: Final = 5  # Crazy skims all earlier matches, since each takes as long to learn.


class OutsideBotError(BotError):
    """An outside bot has failed. If it is asked again, it starts afresh."""


class Opponents:
    """`specs` has each outside bot by its name. No other is ever run.

    Attributes:
        learned: The id of the last saved match that they have learned from. An outside bot is not
            shown saved matches, because one that keeps notes of its own would count them twice.
    """

    def __init__(
        self,
        seats: tuple[Seat, ...],
        table_path: str | None,
        specs: Mapping[str, str],
        store: Store | None,
    ) -> None:
        self.seats, self._table_path, self._specs, self._store = seats, table_path, specs, store
        self.learned: int | None = None
        self._awake: dict[int, Bot] | None = None
        self._running: dict[int, runners.ChildBot] = {}

    @property
    def bots(self) -> dict[int, Bot]:
        """By seat, all but the outside ones. They are made when needed, and taught the saves."""
        if self._awake is None:
            made = {
                seat: _create(sitter, self._table_path, bool(people_of(self.seats)))
                for seat, sitter in enumerate(self.seats)
                if not (isinstance(sitter, Person) or is_outside(sitter))
            }
            if self._store and self.learned:
                _teach(made, self._store.matches_up_to(self.learned))
            self._awake = made
        return self._awake

    def recall(self, always: bool) -> None:
        """Have Crazy go on from a saved match at these seats, if it should.

        With `always` that is the last of any visit. Where a visit spans tables, it is the last of
        this one, and when there is none Crazy starts afresh.
        """
        store, last = self._store, self.learned
        if store and "crazy" in self.seats:
            if store.visit_spans_tables:
                last = store.last_played(self.seats, 0 if always else store.start_of_visit())
            elif always:
                last = last or store.last_played(self.seats)
        if last != self.learned:
            self.learned, self._awake = last, None

    def choose(self, game: Game) -> tuple[int | None, ...]:
        """Each bot's card for the prize that is up, by seat. A game's seed repeats them."""
        return tuple(
            None if game.over or isinstance(sitter, Person) else self._bid(seat, game)
            for seat, sitter in enumerate(self.seats)
        )

    def stand_in(self, seat: int, game: Game) -> int:
        """The card to lay for a person who has gone."""
        return runners.create_bot(STAND_IN).bid(game.view(seat), _rng_for(seat, game))

    def learn(self, match: Match) -> None:
        """Show them a match that they have just played out."""
        _teach(self.bots, [match])
        if any(hasattr(bot, "finish") for bot in self.bots.values()):
            self.learned = match.id or None
        for seat in list(self._running):
            with self._outside_bot(seat, "after the match") as bot:
                bot.finish(match.game.view(seat))

    def rest(self) -> None:
        if self._store:
            self._awake = None

    def close(self) -> None:
        while self._running:
            self._running.popitem()[1].close()

    def _bid(self, seat: int, game: Game) -> int:
        view, played = game.view(seat), len(game.rounds)
        rng = _rng_for(seat, game)
        if seat not in self.bots:
            with self._outside_bot(seat, f"in round {played + 1}") as bot:
                return bot.bid(view, rng)
        card = self.bots[seat].bid(view, rng)
        if isinstance(card, bool) or card not in view.hand:
            raise BotError(f"seat {seat} bid {show(card)}, which is not in its hand")
        return int(card)

    @contextmanager
    def _outside_bot(self, seat: int, when: str) -> Iterator["runners.ChildBot"]:
        """Starts it if need be, and stops it if it fails."""
        name = str(self.seats[seat])
        if seat not in self._running:
            self._running[seat] = runners.ChildBot(self._specs[name])
        try:
            yield self._running[seat]
        except BotError as error:
            self._running.pop(seat).close()
            cause = str(error).replace(f"{self._specs[name]} ", "it ", 1)  # Guests need no path.
            raise OutsideBotError(f"{name} failed {when}: {cause}") from error


def _rng_for(seat: int, game: Game) -> Rng:
    return Rng(game.seed, game=len(game.rounds), role=_ROLE_BID + seat)


def _teach(by_seat: Mapping[int, Bot], matches: Sequence[Match]) -> None:
    """Oldest first. Of the built-in bots, only Crazy learns."""
    for number, match in enumerate(matches):
        for seat, bot in by_seat.items():
            # Version 1 saves mix two and three players in a visit.
            if not hasattr(bot, "finish") or seat >= match.game.rules.players:
                continue
            if number < len(matches) - _RELEARNED_IN_FULL and isinstance(bot, bots.Crazy):
                bot._skim(match.game.view(seat))
            else:
                bot.finish(match.game.view(seat))


def _create(sitter: str | Bot, table_path: str | None, with_people: bool) -> Bot:
    if sitter == "crazy" and with_people:
        return runners.create_bot(f"crazy:exact={_EXACT_FOR_PEOPLE}")
    if sitter == "perfect":
        return bots.Perfect(table=table_path)
    return runners.create_bot(sitter) if isinstance(sitter, str) else sitter
