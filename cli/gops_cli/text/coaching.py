"""What the coach says, in plain ASCII, in line mode, at the table and in gops review."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import gops
from gops.cards import symbol
from gops_cli.saves import Match, Saves
from gops_cli.text import wording
from gops_cli.visit import YOU

if TYPE_CHECKING:  # The coach loads the solver, which the first screen need not wait for.
    from gops import coach

NO_HINT = "No hints with three players: there is no best play against two opponents."
NO_VALUES = (
    "This is a replay without values. With three players there is no best play to measure a bid "
    "against, because what it is worth depends on which rival each opponent chooses to fight."
)
MARKS = {"sound": "", "doubtful": "?", "mistake": "!"}

_BETTER_BIDS = 3
_USUAL_SHARE = 0.05  # The likeliest of 13 cards always has more.


@dataclass(frozen=True)
class MatchReview:
    """A finished match, and all that the coach has to say after it.

    Attributes:
        review: None with three players.
        studied: How many matches of the history the habits come from.
    """

    title: str
    game: gops.Game
    names: tuple[str, ...]
    review: coach.Review | None
    habits: list[coach.Habit]
    studied: int


def review_match(match: Match, saves: Saves) -> MatchReview:
    from gops import coach

    game, players = match.game, match.game.rules.players
    history = [earlier.game for earlier in saves.unaided_duels(coach.MAX_HABIT_GAMES)]
    title = f"Match {match.id}" if match.id else "A recorded match"
    return MatchReview(
        title + (" (hinted)" if match.hinted else ""),
        game,
        wording.seat_names(match.difficulty or "rival", players),
        coach.review(game, YOU) if players == 2 else None,
        coach.habits(history, YOU),
        len(history),
    )


def percent(share: float) -> str:
    """Only a certainty reads as 0% or 100%."""
    text = f"{share:.0%}"
    return {"0%": "<1%", "100%": ">99%"}.get(text, text) if 0 < share < 1 else text


def change(amount: float) -> str:
    """In percentage points."""
    return f"{amount * 100:+.0f}" if round(amount * 100) else "0"


def describe_hint(hint: coach.Hint) -> str:
    if hint.chance == 0:
        return "Best play beats every card you hold: 0% to win, unless they slip."
    chance = f"{'' if hint.exact else 'about '}{percent(hint.chance)}"
    return f"Mix your bids like this for {chance} to win (a draw counts half)."


def describe_mix(mix: Mapping[int, float]) -> str:
    return ", ".join(f"{symbol(card)} ({percent(share)})" for card, share in mix.items())


def parts(entries: Sequence[coach.RoundReview], rules: gops.Rules) -> dict[str, float]:
    """What moved the chance in these rounds, in the order that it happens."""
    moves = {
        "deal luck": sum(entry.deal for entry in entries),
        "your bid": -sum(entry.cost for entry in entries),
        "their bid": sum(entry.gift for entry in entries),
        "guess luck": sum(entry.guess for entry in entries),
    }
    if rules.ties == "first":
        moves["tie luck"] = sum(entry.toss for entry in entries)
    return moves


def describe_totals(review: coach.Review, rules: gops.Rules) -> dict[str, str]:
    totals = parts(review.rounds, rules)
    return {name.replace("bid", "bids"): change(total) for name, total in totals.items()}


def describe_bid(entry: coach.RoundReview, played: gops.Round) -> str:
    bid = f"Your {symbol(played.bids[YOU])}"
    if entry.verdict == "sound":
        if entry.faced == 0:
            return f"{bid} made no difference: against best play the match was already lost."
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
        f"Round {entry.number}: {describe_bid(entry, reviewed.game.rounds[entry.number - 1])}"
        for entry in reviewed.review.worst
    ] or ["None of your bids was a clear mistake."]


def introduce_habits(reviewed: MatchReview) -> str:
    from gops import coach

    if reviewed.studied < coach.MIN_HABIT_GAMES:
        return (
            f"It takes {coach.MIN_HABIT_GAMES} two-player matches without hints to tell a habit "
            f"from chance. You have finished {reviewed.studied}."
        )
    matches = f"your last {reviewed.studied} two-player matches without hints"
    return f"From {matches}:" if reviewed.habits else f"Nothing stands out in {matches}."


def describe_evidence(habit: coach.Habit) -> str:
    return (
        f"Seen in {habit.times} of {habit.occasions} bids (best play: {habit.expected:.0f}). "
        f"It risks about {percent(habit.cost)} a bid."
    )


def running_scores(game: gops.Game) -> list[tuple[int, ...]]:
    """The scores after each round."""
    scores, after = [0] * game.rules.players, []
    for played in game.rounds:
        if played.winner is not None:
            scores[played.winner] += played.stake
        after.append(tuple(scores))
    return after
