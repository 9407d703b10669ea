"""What the coach says, in plain ASCII, in line mode, at the tables and in gops review."""

from __future__ import annotations

import copy
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import gops
from gops.cards import symbol
from gops.play import Match, Person, Saves
from gops.play.seats import OWNER as OWNER
from gops.play.seats import is_outside, seats_of
from gops_cli.text import wording

if TYPE_CHECKING:  # The coach loads the solver, which the first screen need not wait for.
    from gops import coach

NO_HINT = "No hints with three players: there is no best play against two opponents."
NO_HINT_AMONG_PEOPLE = "No hints against another person: that would be cheating."
NO_VALUES = (
    "This is a replay without values. With three players there is no best play to measure a bid "
    "against, because what it is worth depends on which rival each opponent chooses to fight."
)
MARKS = {"sound": "", "doubtful": "?", "mistake": "!"}

_READERS = ("hard", "crazy")  # The levels that study their opponent.
_BETTER_BIDS = 3
_USUAL_SHARE = 0.05  # The likeliest of 13 cards always has more.


@dataclass(frozen=True)
class MatchReview:
    """A finished match, and all that the coach has to say to one seat after it.

    Attributes:
        seat: Whose bids are judged.
        review: None with three players.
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
    def game(self) -> gops.Game:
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
        raise gops.GopsError("that match is not finished, so it cannot be reviewed")
    if not match.game.rounds:
        raise gops.GopsError("that match was resigned at once, so there is nothing to review")
    seat = own_seats(match)[0] if seat is None else seat
    series = saves.series(match.id, coach.MAX_HABIT_GAMES) if match.id else []
    review = None
    if len(match.seats) == 2 and not match.game.over:
        review = _review_so_far(match.game, seat, table)
    elif len(match.seats) == 2:
        opponent = match.seats[1 - seat]
        can_read = isinstance(opponent, Person) or opponent in _READERS or is_outside(opponent)
        earlier = [before.game for before in series] if can_read else None
        review = coach.review(match.game, seat, earlier=earlier, table=table)
    title = f"Match {match.id}" if match.id else "A recorded match"
    title += " (hinted)" if match.hinted else ""
    sitter, imported = match.seats[seat], match.status == "imported"
    if not isinstance(sitter, Person) or (imported and sitter.name != wording.YOU):
        return MatchReview(title, match, seat, review, [], None)

    among_people = sum(isinstance(other, Person) for other in match.seats) > 1
    if among_people and not imported:
        history, habit_seat = [*series, match][-coach.MAX_HABIT_GAMES :], seat
    else:
        history, habit_seat = saves.unaided(coach.MAX_HABIT_GAMES), 0 if imported else seat % 2
    games = [
        past.game
        for past in history
        if past.game.over and len(past.seats) == 2 and isinstance(past.seats[habit_seat], Person)
    ]
    habits = coach.habits(games, habit_seat) if games else []
    return MatchReview(title, match, seat, review, habits, len(games))


def _review_so_far(game: gops.Game, seat: int, table: str | None) -> coach.Review:
    """No round's review depends on a later one, so any ending will do for a resigned game."""
    from gops import coach

    ended = copy.copy(game)
    while not ended.over:
        ended.play(*(hand[0] for hand in ended.view(0).hands))
    return coach.Review(coach.review(ended, seat, table=table).rounds[: len(game.rounds)])


def own_seats(match: Match, account: str = OWNER) -> list[int]:
    """Those of the people at this account's keyboard."""
    return seats_of(account, match.seats)


def describe_side(reviewed: MatchReview) -> str:
    """Who "you" is in a review, where that needs saying."""
    name = reviewed.names[reviewed.seat]
    return "" if name == wording.YOU or not reviewed.review else f"Seen from {name}'s side."


def explain_no_hint(rules: gops.Rules) -> str:
    return NO_HINT if rules.players == 3 else NO_HINT_AMONG_PEOPLE


def percent(share: float) -> str:
    """Only a certainty reads as 0% or 100%."""
    text = f"{share:.0%}"
    return {"0%": "<1%", "100%": ">99%"}.get(text, text) if 0 < share < 1 else text


def change(amount: float) -> str:
    """In percentage points."""
    return f"{amount * 100:+.0f}" if round(amount * 100) else "0"


def describe_hint(hint: coach.Hint) -> str:
    if hint.chance == 0 and hint.exact:
        return "Best play beats every card you hold: 0% to win, unless they slip."
    chance = f"{'' if hint.exact else 'about '}{percent(hint.chance)}"
    return f"Mix your bids like this for {chance} to win (a draw counts half)."


def describe_mix(mix: Mapping[int, float]) -> str:
    return ", ".join(f"{symbol(card)} ({percent(share)})" for card, share in mix.items())


def parts(entries: Sequence[coach.RoundReview], reviewed: MatchReview) -> dict[str, float]:
    """What moved the chance in these rounds, in the order that it happens."""
    moves = {
        "deal luck": sum(entry.deal for entry in entries),
        "your bid": -sum(entry.cost for entry in entries),
        "their bid": sum(entry.gift for entry in entries),
    }
    if reviewed.review and reviewed.review.habit_read:
        moves["being read"] = sum(entry.guess for entry in entries if entry.read)
    moves["guess luck"] = sum(entry.guess for entry in entries if not entry.read)
    if reviewed.game.rules.ties == "first":
        moves["tie luck"] = sum(entry.toss for entry in entries)
    return moves


def describe_totals(reviewed: MatchReview) -> dict[str, str]:
    assert reviewed.review
    totals = parts(reviewed.review.rounds, reviewed)
    return {name.replace("bid", "bids"): change(total) for name, total in totals.items()}


def describe_reading(reviewed: MatchReview) -> str | None:
    """That the opponent read a habit, if they did. It belongs at the top of the review."""
    if not (reviewed.review and (habit := reviewed.review.habit_read)):
        return None
    read = [entry for entry in reviewed.review.rounds if entry.read]
    return (
        f"You were read. {habit.description} Against {reviewed.names[1 - reviewed.seat]} that "
        f"showed in {habit.times} of {habit.occasions} bids that mattered, and the replies beat it "
        f"more than luck explains. In this match it cost {percent(-sum(e.guess for e in read))}."
    )


def describe_standing(entry: coach.RoundReview, played: gops.Round) -> str:
    standing = f"{abs(entry.lead)} {'ahead' if entry.lead > 0 else 'behind'}"
    return f"The stake was {played.stake}, and you were {standing if entry.lead else 'level'}."


def describe_position(entry: coach.RoundReview, played: gops.Round) -> list[str]:
    """What a round's bid had to go on."""
    return [
        describe_standing(entry, played),
        f"Your hand:  {wording.card_list(entry.hand)}",
        f"Their hand: {wording.card_list(entry.their_hand)}",
        f"To come:    {wording.card_list(entry.later)}",
    ]


def describe_bid(entry: coach.RoundReview, reviewed: MatchReview) -> str:
    """The verdict. `entry.reason` follows it."""
    bid = f"Your {symbol(reviewed.game.rounds[entry.number - 1].bids[reviewed.seat])}"
    if entry.verdict == "sound":
        if entry.faced == 0:
            lost = "was already lost" if entry.exact else "looked lost"
            return f"{bid} made no difference: against best play the match {lost}."
        unsure = not entry.exact and round(entry.cost, 2) > 0
        return f"{bid} {'was too close to call' if unsure else 'was sound'}."
    cost = f"{'' if entry.exact else 'about '}{percent(entry.cost)}"
    judged = "was a mistake" if entry.verdict == "mistake" else "looks doubtful"
    usual = [symbol(card) for card, share in entry.mix.items() if share >= _USUAL_SHARE]
    *others, last = usual[:_BETTER_BIDS]
    better = f"{', '.join(others)} or {last}" if others else last
    return f"{bid} {judged}: it cost {cost}. Better: {better}."


def describe_worst(reviewed: MatchReview) -> list[str]:
    assert reviewed.review
    return [
        f"Round {entry.number}: {describe_bid(entry, reviewed)}" for entry in reviewed.review.worst
    ] or ["None of your bids was a clear mistake."]


def introduce_habits(reviewed: MatchReview) -> str:
    from gops import coach

    if (reviewed.studied or 0) < coach.MIN_HABIT_GAMES:
        return (
            f"It takes {coach.MIN_HABIT_GAMES} two-player matches, played out without hints, to "
            f"tell a habit from chance. Matches that count so far: {reviewed.studied}."
        )
    matches = f"your last {reviewed.studied} two-player matches without hints"
    return f"From {matches}:" if reviewed.habits else f"Nothing stands out in {matches}."


def describe_evidence(habit: coach.Habit) -> str:
    return (
        f"Seen in {habit.times} of {habit.occasions} bids (best play: {habit.expected:.0f}). "
        f"It risks about {percent(habit.cost)} a bid."
    )
