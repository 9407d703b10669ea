"""How a review opens: why the match was won or lost, and one thing to try next."""

from typing import NamedTuple

from gops import coach
from gops.cards import symbol
from gops.coach.reasons import usual_cards
from gops.play.reviews import MatchReview
from gops_cli.text import coaching, wording

_NAMED_CARDS = 3
_SERIOUS = 0.05  # Of the chance of winning.
_DECISIVE = 0.25  # Half the way from an even chance to the result.


class Summary(NamedTuple):
    """`round` is the one that `advice` says to play again, if it does."""

    cause: str
    advice: str
    round: int | None


def summarise(reviewed: MatchReview) -> Summary:
    review = reviewed.review
    assert review
    number, advice = _advice(reviewed, review)
    return Summary(_cause(reviewed, review), advice, number)


def _advice(reviewed: MatchReview, review: coach.Review) -> tuple[int | None, str]:
    """A small slip is worth playing again only if there is no habit or bad guess to work on."""
    if read := next((entry for entry in review.worst if entry.read), None):
        return read.number, f"Play round {read.number} again with a card that they do not expect."
    guess = min(review.rounds, key=lambda entry: entry.guess if entry.own else 0)
    outguessed = review.rounds[-1].chance < 0.5 and guess.own and guess.guess <= -_SERIOUS
    worst = review.worst[0] if review.worst else None
    if worst and (worst.cost >= _SERIOUS or not (reviewed.habits or outguessed)):
        better = symbol(usual_cards(worst.mix)[0])
        return worst.number, f"Play round {worst.number} again, and try the {better}."
    if reviewed.habits:
        return None, f"Break a habit in your next match. {reviewed.habits[0].description}"
    if outguessed and len(cards := usual_cards(guess.mix)[:_NAMED_CARDS]) > 1:
        mix = wording.listing([symbol(card) for card in cards], "or")
        return guess.number, f"Play round {guess.number} again, and pick {mix} at random."
    return None, "No bid cost much, so try a puzzle to practise the endgame."


def _cause(reviewed: MatchReview, review: coach.Review) -> str:
    """Whatever moved the chance furthest towards the result, and the round where it did most."""
    who, last = coaching.subject(reviewed), review.rounds[-1]
    if not reviewed.game.over:
        resigned = who if reviewed.match.resigned == reviewed.seat else "They"
        return (
            f"{resigned} resigned after round {last.number}, when {coaching.whose(reviewed, False)}"
            f" chance of winning was {coaching.about(last.chance, last.exact)}."
        )
    if last.chance == 0.5:
        return f"{who} drew: neither side gained an edge that lasted."
    won = last.chance == 1
    result, sign = f"{who} {'won' if won else 'lost'}", 1 if won else -1
    totals = coaching.parts(review.rounds, reviewed)
    part = max(totals, key=lambda name: sign * totals[name])
    # What the player can mend comes before luck.
    part = next(
        (p for p in ("being read", "your bid") if sign * totals.get(p, 0) >= _DECISIVE), part
    )
    entry = max(review.rounds, key=lambda each: sign * coaching.parts([each], reviewed)[part])
    played = reviewed.game.rounds[entry.number - 1]
    mine = f"{coaching.whose(reviewed, False)} {symbol(played.bids[reviewed.seat])}"
    theirs = f"their {symbol(played.bids[1 - reviewed.seat])}"
    stake = wording.plural(played.stake, "point")
    if part == "being read" and review.habit_read:
        habit = review.habit_read.description.replace("You bid", "bidding")
        return f"{result} because they read a habit: {habit}"
    when = f"above all in round {entry.number}"
    return {
        "your bid": f"{result} mainly by costly bids, {when}, with {mine} for {stake}.",
        "auto play": f"{result} mainly by cards that the clock or a stand-in laid, {when}.",
        "their bid": f"{result} mainly by the opponent's mistakes, {when}, with {theirs} "
        f"for {stake}.",
        "guess luck": f"{result} mainly by guessing {'right' if won else 'wrong'}, {when}, when "
        f"{mine} met {theirs} for {stake}.",
        "deal luck": f"{result} mainly by the order of the prizes, {when}, when the "
        f"{symbol(played.prize)} came up.",
        "tie luck": f"{result} mainly by who laid first in a tie, {when}.",
    }[part]
