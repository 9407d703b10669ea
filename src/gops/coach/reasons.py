"""Why a bid was costly, in a sentence or two. Every figure comes from the position's matrix."""

from collections.abc import Iterable
from typing import Final

from gops.cards import symbol
from gops.coach.turns import Turn
from gops.solver import Analysis

_USUAL_SHARE: Final = 0.05  # The likeliest of 13 cards always has more.
_ABOUT_AS_OFTEN: Final = 0.15
_NAMED_PRIZES: Final = 2


def reason_against(turn: Turn) -> str:
    """Set the bid beside the likeliest better card below it, or above it, or both."""
    bid, found = turn.bid, turn.found
    better = [
        card
        for card, share in sorted(found.strategy.items(), key=lambda item: -item[1])
        if share >= _USUAL_SHARE and card != bid
    ]
    lower = next((card for card in better if card < bid), None)
    higher = next((card for card in better if card > bid), None)
    if lower and higher:
        return _between(turn, lower, higher)
    return _too_high(turn, lower) if lower else _too_low(turn, better[0])


def _between(turn: Turn, lower: int, higher: int) -> str:
    bid, found = turn.bid, turn.found
    return (
        f"It fell between two plans. Against best play it takes {_stake(turn)} "
        f"{_often(_takes(bid, found))}. The {symbol(higher)} fights harder, and takes the round "
        f"{_often(_takes(higher, found))}. The {symbol(lower)} is cheaper, and takes it "
        f"{_often(_takes(lower, found))}."
    )


def _too_high(turn: Turn, lower: int) -> str:
    bid, found = turn.bid, turn.found
    takes, would_take = _takes(bid, found), _takes(lower, found)
    saves = f"saves your {symbol(bid)} for later prizes, such as {_best(turn.position.later)}"
    if round(takes, 2) == 0:
        return (
            f"It was wasted: against best play it does not take {_stake(turn)}. "
            f"The {symbol(lower)} {saves}."
        )
    about_as_often = takes - would_take <= _ABOUT_AS_OFTEN
    fault = "paid more than it had to for" if about_as_often else "was too much to spend on"
    return (
        f"It {fault} {_stake(turn)}. Against best play it takes the round {_often(takes)}. The "
        f"{symbol(lower)} takes it {_often(would_take)}, and {saves}."
    )


def _too_low(turn: Turn, higher: int) -> str:
    bid, found = turn.bid, turn.found
    return (
        f"It was too little for {_stake(turn)}, with {_standing(turn.lead)} and "
        f"{sum(turn.position.later)} more to play for. Against best play it takes the round "
        f"{_often(_takes(bid, found))}, and loses it {_often(_loses(bid, found))}. "
        f"The {symbol(higher)} takes it "
        f"{_often(_takes(higher, found))}, and loses it {_often(_loses(higher, found))}."
    )


def _takes(card: int, found: Analysis) -> float:
    return sum(share for theirs, share in found.their_strategy.items() if theirs < card)


def _loses(card: int, found: Analysis) -> float:
    return sum(share for theirs, share in found.their_strategy.items() if theirs > card)


def _often(share: float) -> str:
    return f"{share:.0%} of the time"


def _stake(turn: Turn) -> str:
    stake = turn.position.stake
    return "this 1 point" if stake == 1 else f"these {stake} points"


def _standing(lead: int) -> str:
    return f"you {abs(lead)} {'ahead' if lead > 0 else 'behind'}" if lead else "the scores level"


def _best(prizes: Iterable[int]) -> str:
    return "the " + " and the ".join(map(symbol, sorted(prizes, reverse=True)[:_NAMED_PRIZES]))
