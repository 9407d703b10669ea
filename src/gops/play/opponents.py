"""The bots at one set of seats, which keep what they learn from match to match."""

from collections.abc import Sequence
from typing import Final

from gops import bots
from gops._core import Game
from gops.engine._rng import Rng
from gops.engine.checks import show
from gops.errors import BotError
from gops.play.match import Match
from gops.play.seats import Person, Seat, people_of

_ROLE_BID: Final = 1010  # Of a keyed random stream, clear of the engine's own. It adds the seat.
_EXACT_FOR_PEOPLE: Final = 8  # Cards. Nobody minds a tenth of a second once in a match.
_RELEARNED_IN_FULL: Final = 5  # Of the latest saved matches. Each takes that long again.


class Opponents:
    """`learned` is the id of the last saved match that they have learned from."""

    def __init__(self, seats: Sequence[Seat], table_path: str | None) -> None:
        self.learned: int | None = None
        self.bots = {
            seat: _create(sitter, table_path, bool(people_of(seats)))
            for seat, sitter in enumerate(seats)
            if not isinstance(sitter, Person)
        }
        self._learners = {
            seat: bot.finish for seat, bot in self.bots.items() if hasattr(bot, "finish")
        }

    @property
    def learn_anything(self) -> bool:
        return bool(self._learners)

    def choose(self, game: Game) -> tuple[int | None, ...]:
        """Each bot's card for the prize that is up, by seat. A game's seed repeats them."""
        cards: list[int | None] = [None] * game.rules.players
        if not game.over:
            played = len(game.rounds)
            for seat, bot in self.bots.items():
                rng = Rng(game.seed, game=played, role=_ROLE_BID + seat)
                view = game.view(seat)
                card = bot.bid(view, rng)
                if isinstance(card, bool) or card not in view.hand:
                    raise BotError(f"seat {seat} bid {show(card)}, which is not in its hand")
                cards[seat] = int(card)
        return tuple(cards)

    def learn(self, game: Game, match_id: int) -> None:
        for seat, finish in self._learners.items():
            if seat < game.rules.players:  # Version 1 saves mix two and three players in a visit.
                finish(game.view(seat))
            self.learned = match_id or None

    def catch_up(self, saved: Sequence[Match]) -> None:
        """Learn from saved matches, oldest first. Of the bots that are saved, only Crazy learns."""
        for match in saved[:-_RELEARNED_IN_FULL]:
            for seat, bot in self.bots.items():
                if isinstance(bot, bots.Crazy) and seat < match.game.rules.players:
                    bot._skim(match.game.view(seat))
        for match in saved[-_RELEARNED_IN_FULL:]:
            self.learn(match.game, match.id)


def _create(sitter: str | bots.Bot, table_path: str | None, with_people: bool) -> bots.Bot:
    if sitter == "crazy" and with_people:
        return bots.create_bot(f"crazy:exact={_EXACT_FOR_PEOPLE}")
    if sitter == "perfect":
        return bots.Perfect(table=table_path)
    return bots.create_bot(sitter) if isinstance(sitter, str) else sitter
