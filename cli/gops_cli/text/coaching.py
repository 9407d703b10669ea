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

LUCK = "Deal luck is which prize came up, and guess luck is which two cards met."
MARKS = {"sound": "", "doubtful": "?", "mistake": "!"}

_BETTER_BIDS = 3
_PROXIES = {"stand-in": "Normal, standing in,", "clock": "The clock", "finish": "Finish now"}


def subject(reviewed: MatchReview) -> str:
    """Whose bids are judged. A bot, or a player in someone else's game, goes by name."""
    return wording.YOU if reviewed.studied is not None else reviewed.names[reviewed.seat]


def whose(reviewed: MatchReview, capital: bool = True) -> str:
    if (name := subject(reviewed)) != wording.YOU:
        return f"{name}'s"
    return "Your" if capital else "your"


def describe_side(reviewed: MatchReview) -> str:
    """Who "you" is in a review, where that needs saying."""
    name = reviewed.names[reviewed.seat]
    return "" if name == wording.YOU or not reviewed.review else f"Seen from {name}'s side."


def explain_no_hint(rules: gops.Rules) -> str:
    if rules.players > 2:
        return "No hints at this table: there is no best play against several opponents."
    if not rules.open_bids:
        return "No hints with hidden bids: advice would need to know their hand."
    return "No hints against another person: that would be cheating."


def explain_no_values(rules: gops.Rules) -> str:
    if rules.players > 2:
        return (
            "This is a replay without values. With more than two players there is no best play to "
            "measure a bid against, because its worth depends on which rival each opponent fights."
        )
    return (
        "This is a replay without values. The bids were hidden, and it would be unfair to judge a "
        "bid by cards that its player could not see."
    )


def percent(share: float) -> str:
    """Only a certainty reads as 0% or 100%."""
    text = f"{share:.0%}"
    return {"0%": "<1%", "100%": ">99%"}.get(text, text) if 0 < share < 1 else text


def about(share: float, exact: bool) -> str:
    return percent(share) if exact else f"about {percent(share)}"


def marked(share: float, exact: bool) -> str:
    """For a table or a figure, where there is no room for "about"."""
    return percent(share) if exact else f"~{percent(share)}"


def change(amount: float) -> str:
    """In percentage points."""
    return f"{amount * 100:+.0f}" if round(amount * 100) else "0"


def describe_hint(hint: coach.Hint) -> str:
    if hint.chance == 0 and hint.exact:
        return "Best play beats every card you hold: 0% to win, unless they slip."
    chance = about(hint.chance, hint.exact)
    return f"Mix your bids like this for {chance} to win (a draw counts half)."


def describe_mix(mix: Mapping[int, float]) -> str:
    return ", ".join(f"{symbol(card)} ({percent(share)})" for card, share in mix.items())


def parts(entries: Sequence[coach.RoundReview], reviewed: MatchReview) -> dict[str, float]:
    """What moved the chance in these rounds, in the order that it happens."""
    moves = {
        "deal luck": sum(entry.deal for entry in entries),
        "your bid": -sum(entry.cost for entry in entries if entry.own),
        "their bid": sum(entry.gift for entry in entries),
    }
    if reviewed.review and any(e.guess != e.cost for e in reviewed.review.rounds if not e.own):
        moves["auto play"] = sum(entry.guess - entry.cost for entry in entries if not entry.own)
    if reviewed.review and reviewed.review.habit_read:
        moves["being read"] = sum(entry.guess for entry in entries if entry.read)
    moves["guess luck"] = sum(entry.guess for entry in entries if entry.own and not entry.read)
    if reviewed.game.rules.ties == "first":
        moves["tie luck"] = sum(entry.toss for entry in entries)
    return moves


def describe_parts(entries: Sequence[coach.RoundReview], reviewed: MatchReview) -> dict[str, str]:
    """The `parts` as they are shown: a name of two words, and a change."""
    own = "your" if subject(reviewed) == wording.YOU else "own"
    bids = "bid" if len(entries) == 1 else "bids"
    return {
        name.replace("your", own).replace("bid", bids): change(amount)
        for name, amount in parts(entries, reviewed).items()
    }


def explain_parts(reviewed: MatchReview) -> str:
    assert reviewed.review
    key = (
        "The chance starts at 50%, and each part adds or takes away percentage points. "
        f"{LUCK} A bid's part is what it gave away against best play."
    )
    if reviewed.game.rules.ties == "first":
        key += " Tie luck is who laid first."
    if "auto play" in parts([], reviewed):
        key += " Auto play is the cards that the clock or a stand-in laid."
    exact = all(entry.exact for entry in reviewed.review.rounds)
    return key if exact else f"{key} ~ marks an estimate."


def describe_reading(reviewed: MatchReview) -> str | None:
    """That the opponent read a habit, if they did."""
    if not (reviewed.review and (habit := reviewed.review.habit_read)):
        return None
    read = [entry for entry in reviewed.review.rounds if entry.read]
    who, description = subject(reviewed), habit.description
    return (
        f"{who} {'were' if who == wording.YOU else 'was'} read. "
        f"{description.replace('You bid', wording.does(who, 'bid'))} "
        f"Against {reviewed.names[1 - reviewed.seat]} that showed in {habit.times} of "
        f"{habit.occasions} bids that mattered, and the replies beat it more than luck explains. "
        f"In this match it cost about {percent(-sum(entry.guess for entry in read))}."
    )


def describe_lead(lead: int) -> str:
    return f"{abs(lead)} {'ahead' if lead > 0 else 'behind'}" if lead else "level"


def describe_standing(entry: coach.RoundReview, reviewed: MatchReview) -> str:
    who = subject(reviewed)
    was = "you were" if who == wording.YOU else f"{who} was"
    return f"The stake was {entry.stake}, and {was} {describe_lead(entry.lead)}."


def describe_position(entry: coach.RoundReview, reviewed: MatchReview) -> list[str]:
    """What a round's bid had to go on."""
    return [
        describe_standing(entry, reviewed),
        f"{hand_label(reviewed) + ':':<12}{wording.card_list(entry.hand)}",
        f"Their hand: {wording.card_list(entry.their_hand)}",
        f"To come:    {wording.card_list(entry.later)}",
    ]


def hand_label(reviewed: MatchReview) -> str:
    return "Your hand" if subject(reviewed) == wording.YOU else "Own hand"


def had_a_choice(entry: coach.RoundReview) -> bool:
    """If not, no mix of bids is better than another, and none is shown."""
    return len(entry.hand) > 1 and entry.faced > 0 and not _is_clinched(entry)


def _is_clinched(entry: coach.RoundReview) -> bool:
    return entry.faced == 1 and entry.lead > entry.stake + sum(entry.later)


def describe_bid(entry: coach.RoundReview, reviewed: MatchReview) -> str:
    """The verdict. `entry.reason` follows it."""
    from gops.coach.reasons import usual_cards

    bids = reviewed.game.rounds[entry.number - 1].bids
    card, reply = bids[reviewed.seat], symbol(bids[1 - reviewed.seat])
    bid = f"{whose(reviewed)} {symbol(card)}"
    if proxy := reviewed.match.proxies.get((entry.number, reviewed.seat)):
        return f"{_PROXIES[proxy]} laid {whose(reviewed, False)} {symbol(card)}: it is not judged."
    if entry.verdict != "sound":
        judged = "was a mistake" if entry.verdict == "mistake" else "looks doubtful"
        better = wording.listing(list(map(symbol, usual_cards(entry.mix)[:_BETTER_BIDS])), "or")
        return f"{bid} {judged}: it cost {about(entry.cost, entry.exact)}. Better: {better}."
    if entry.read and change(entry.guess).startswith("-"):
        return f"{bid} was expected: meeting their {reply} cost {about(-entry.guess, entry.exact)}."
    if len(entry.hand) == 1:
        return f"{bid} was the last card."
    if _is_clinched(entry):
        return f"{bid} was as good as any: the match was already won."
    if entry.faced == 0 and entry.chance > 0:
        return f"{bid} caught them out: they had a win, but their {reply} let it slip."
    if entry.faced == 0:
        hopeless = "could win" if entry.exact else "seemed able to win"
        return f"{bid} gave nothing away: no card {hopeless} unless they slipped."
    if entry.faced == 1 and entry.exact:
        return f"{bid} {'kept a sure win' if entry.cost == 0 else 'left them a tiny chance'}."
    if not entry.exact and round(entry.cost, 2) > 0:
        return f"{bid} was too close to call."
    if card not in entry.mix:
        return f"{bid} did about as well as the best play, though it is not in that mix."
    return f"{bid} was sound."


def describe_worst(reviewed: MatchReview) -> list[str]:
    assert reviewed.review
    bids = f"{whose(reviewed, False)} bids"
    return [
        f"Round {entry.number}: {describe_bid(entry, reviewed)}" for entry in reviewed.review.worst
    ] or [f"None of {bids} was a clear mistake."]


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
