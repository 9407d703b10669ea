"""What the coach says, in plain ASCII, in line mode, at the tables and in gops review."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import gops
from gops.cards import symbol
from gops.play.reviews import MatchReview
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

_BETTER_BIDS = 3
_USUAL_SHARE = 0.05  # The likeliest of 13 cards always has more.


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
    return f"{bid} {judged}: it cost {cost}. Better: {wording.listing(usual[:_BETTER_BIDS], 'or')}."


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
