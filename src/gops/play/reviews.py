"""After a match: what the coach has to say about it, and who sits down to play on from a round."""

from __future__ import annotations

import copy
from collections.abc import Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING, Final

from gops._core import Game
from gops.bots import builtin_bots
from gops.errors import GopsError
from gops.play.match import Match, has_best_play
from gops.play.saves import Saves
from gops.play.seats import OWNER, Person, Seat, own_name, people_of, seats_of

if TYPE_CHECKING:  # The coach loads the solver, which the first screen need not wait for.
    from gops import coach

_READERS: Final = ("hard", "crazy")  # The levels that study their opponent.
_STAND_IN: Final = "crazy"


@dataclass(frozen=True)
class MatchReview:
    """A finished match, and all that the coach has to say to one seat after it.

    Attributes:
        seat: Whose bids are judged.
        review: None for a plain replay, where the rules have no best play to judge a bid by.
        studied: How many matches of the history the habits come from. None for a game of bots,
            which has nothing to do with the person's habits.
    """

    title: str
    match: Match
    seat: int
    review: coach.Review | None
    habits: list[coach.Habit]
    studied: int | None

    @property
    def game(self) -> Game:
        return self.match.game

    @property
    def names(self) -> tuple[str, ...]:
        return self.match.names


def review_match(
    match: Match, saves: Saves, seat: int | None = None, table: str | None = None
) -> MatchReview:
    """By default for the first seat of whoever owns the saves."""
    from gops import coach

    if match.results is None:
        raise GopsError("that match is not finished, so it cannot be reviewed")
    if not match.game.rounds:
        raise GopsError("that match was resigned at once, so there is nothing to review")
    seat = seats_of(OWNER, match.seats)[0] if seat is None else seat
    series = saves.series(match.id, coach.MAX_HABIT_GAMES) if match.id else []
    series = [before for before in series if has_best_play(before.game.rules)]
    review, is_judged = None, has_best_play(match.game.rules)
    if is_judged and not match.game.over:
        review = _review_so_far(match, seat, table)
    elif is_judged:
        earlier = [before.game for before in series] if _can_read(match, 1 - seat) else None
        not_own = {each.game: each.laid_for(seat) for each in (*series, match)}
        review = coach.review(match.game, seat, earlier=earlier, table=table, not_own=not_own)
    title = f"Match {saves.number_of(match.id)}" if match.id else "A recorded match"
    title += " (hinted)" if match.hinted else ""
    sitter, imported = match.seats[seat], match.status == "imported"
    if not isinstance(sitter, Person) or (imported and sitter.name != Person().name):
        return MatchReview(title, match, seat, review, [], None)

    among_people = len(people_of(match.seats)) > 1
    if among_people and not imported:
        history, habit_seat = [*series, match][-coach.MAX_HABIT_GAMES :], seat
    else:
        history = saves.unaided(coach.MAX_HABIT_GAMES)
        habit_seat = seat if is_judged and not imported else 0
    games = {
        past.game: past.laid_for(habit_seat)
        for past in history
        if past.game.over
        and has_best_play(past.game.rules)
        and isinstance(past.seats[habit_seat], Person)
    }
    habits = coach.habits(list(games), habit_seat, not_own=games) if games else []
    return MatchReview(title, match, seat, review, habits, len(games))


def _can_read(match: Match, seat: int) -> bool:
    """Not a built-in bot that never looks, even under the name that the arena gave it."""
    sitter = match.seats[seat]
    if isinstance(sitter, Person) and match.status != "imported":
        return True
    bot, _, options = own_name(sitter).lower().partition(":")
    return (bot in _READERS or bot not in builtin_bots()) and "exploit=0" not in options.split(",")


def _review_so_far(match: Match, seat: int, table: str | None) -> coach.Review:
    """No round's review depends on a later one, so any ending will do for a resigned game."""
    from gops import coach

    ended = copy.copy(match.game)
    while not ended.over:
        ended.play(*(hand[0] for hand in ended.view(0).hands))
    review = coach.review(ended, seat, table=table, not_own={ended: match.laid_for(seat)})
    return coach.Review(review.rounds[: len(match.game.rounds)])


def seats_to_play_on(
    match: Match, reviewed: int, account: str = OWNER, outside: Collection[str] = ()
) -> list[Seat]:
    """You take the reviewed seat. Crazy stands in for whoever is not here, or may need a table."""
    at_hand = {*builtin_bots(), *outside} - {"perfect"}
    present = seats_of(account, match.seats) if match.status != "imported" else []
    present = present if reviewed in present else []
    seats: list[Seat] = [
        sitter if seat in present or sitter in at_hand else _STAND_IN
        for seat, sitter in enumerate(match.seats)
    ]
    if not present:
        seats[reviewed] = Person(account=account)
    return seats
