"""Why a bid was costly, in a sentence or two. Every figure comes from the position's matrix."""

from collections.abc import Mapping
from typing import Final

from gops.cards import symbol
from gops.coach.turns import Turn

_USUAL_SHARE: Final = 0.05  # The likeliest of 13 cards always has more.
_ABOUT_AS_OFTEN: Final = 0.1


def usual_cards(mix: Mapping[int, float]) -> list[int]:
    """The likeliest first."""
    return sorted((card for card in mix if mix[card] >= _USUAL_SHARE), key=lambda card: -mix[card])


def reason_against(turn: Turn) -> str:
    """Set the bid beside a better card: a cheaper one that does as well, or one that does more."""
    bid = turn.bid
    better = usual_cards(turn.found.strategy)
    lower, higher = [c for c in better if c < bid], [c for c in better if c > bid]
    for card in lower:
        if _gap(turn, bid, card) < _ABOUT_AS_OFTEN:
            return _needless(turn, card)
    for card in higher:
        if _gap(turn, card, bid) >= _ABOUT_AS_OFTEN:
            return _too_low(turn, card)
    if lower:
        return _too_high(turn, lower[0])
    return (
        f"The {symbol(higher[0])} does much the same in this round, and leaves a hand that suits "
        "the later rounds better."
    )


def _needless(turn: Turn, lower: int) -> str:
    if _loses(turn, turn.bid) > 1 - _ABOUT_AS_OFTEN:
        usually = "" if round(_loses(turn, turn.bid), 2) == 1 else "nearly always "
        return (
            f"It was wasted: a strong opponent {usually}bids higher for {_stake(turn)}. "
            f"The {symbol(lower)} gives the round up more cheaply, and {_saves(turn)}."
        )
    nearly = "just" if round(_gap(turn, turn.bid, lower), 2) == 0 else "nearly"
    return (
        f"It paid more than it had to for {_stake(turn)}. Against a strong opponent the "
        f"{symbol(lower)} does {nearly} as well, and {_saves(turn)}."
    )


def _too_high(turn: Turn, lower: int) -> str:
    return (
        f"It was too much to spend on {_stake(turn)}. The {symbol(lower)} does worse in this "
        f"round, but {_saves(turn)}."
    )


def _too_low(turn: Turn, higher: int) -> str:
    """It quotes whichever differs more: how often the round is won, or how often it is lost."""
    verb, measure = max(
        (("wins", _wins), ("loses", _loses)),
        key=lambda pair: abs(pair[1](turn, higher) - pair[1](turn, turn.bid)),
    )
    return (
        f"It was too little for {_stake(turn)}. In this round, against a strong opponent, it "
        f"{_how_often(verb, measure(turn, turn.bid))}, and the {symbol(higher)} "
        f"{_how_often(verb, measure(turn, higher))}."
    )


def _gap(turn: Turn, higher: int, lower: int) -> float:
    """How often the higher card fares better in this round, by a win for a tie or a loss."""
    replies = turn.found.their_strategy
    return sum(share for theirs, share in replies.items() if lower <= theirs <= higher)


def _wins(turn: Turn, card: int) -> float:
    return sum(share for theirs, share in turn.found.their_strategy.items() if theirs < card)


def _loses(turn: Turn, card: int) -> float:
    return sum(share for theirs, share in turn.found.their_strategy.items() if theirs > card)


def _saves(turn: Turn) -> str:
    best = _points(max(turn.position.later))
    return f"saves the {symbol(turn.bid)}, with a prize of {best} still to come"


def _stake(turn: Turn) -> str:
    return _points(turn.position.stake)


def _points(points: int) -> str:
    return "1 point" if points == 1 else f"{points} points"


def _how_often(verb: str, share: float) -> str:
    words = {"0%": f"never {verb}", "100%": f"always {verb}"}
    return words.get(f"{share:.0%}", f"{verb} {share:.0%} of the time")
