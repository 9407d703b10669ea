"""The habits that the coach looks for. Each is a rule that names some cards before the bid."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

from gops.coach.turns import Turn


@dataclass(frozen=True)
class Candidate:
    """A possible habit.

    Attributes:
        group: Candidates that overlap share one, and only the one that fits best is reported.
        cards: The bids that would fit. They need not be in the hand.
        applies: Whether it is about this turn.
    """

    group: str
    description: str
    counter: str
    cards: Callable[[Turn], Sequence[int | None]]
    applies: Callable[[Turn], bool] = lambda turn: True


_TOP_IT = "A bot would top that card by one, or throw its lowest if that is too dear."
_DUCK = "A bot would throw a low card under yours, and save its high ones for later."
_STEAL = "A bot would take those prizes cheaply, with a card just above yours."

_OFFSETS: Mapping[int, str] = {
    -2: "two below the prize's value",
    -1: "one below the prize's value",
    0: "the prize's own value",
    1: "one above the prize's value",
    2: "two above the prize's value",
    3: "three above the prize's value",
}


def _third(number: int, turn: Turn) -> int:
    """Which third of the deck a card or a round's number is in: 0, 1 or 2."""
    return int(3 * (number - 0.5) / turn.position.rules.cards)


def _prize_third(turn: Turn) -> int | None:
    """None if there is a pot, when the prize says little about the stake."""
    return None if turn.position.pot else _third(turn.position.prize, turn)


# The group of each occasion, its words, and its test.
_OCCASIONS: Sequence[tuple[str, str, Callable[[Turn], bool]]] = (
    ("small", "for small prizes", lambda turn: _prize_third(turn) == 0),
    ("middle", "for middling prizes", lambda turn: _prize_third(turn) == 1),
    ("big", "for big prizes", lambda turn: _prize_third(turn) == 2),
    ("pot", "when a tie has left a pot", lambda turn: turn.position.pot > 0),
    ("mood", "early in a match", lambda turn: _third(turn.number, turn) == 0),
    ("mood", "after winning a round", lambda turn: turn.last_winner == turn.seat),
    ("mood", "after losing a round", lambda turn: turn.last_winner == 1 - turn.seat),
    ("mood", "when you are ahead", lambda turn: turn.lead > 0),
    ("mood", "when you are behind", lambda turn: turn.lead < 0),
)


def _median_place(turn: Turn) -> int:
    """Where in the hand the best mix has its middle card."""
    totals = accumulate(turn.found.strategy.values())
    return next(place for place, total in enumerate(totals) if total >= 0.5)


def _high_cards(turn: Turn) -> Sequence[int]:
    return turn.hand[_median_place(turn) + 1 :]


def _low_cards(turn: Turn) -> Sequence[int]:
    return turn.hand[: _median_place(turn)]


def _by_rank(turn: Turn) -> Sequence[int]:
    return [turn.hand[sum(prize < turn.position.stake for prize in turn.position.later)]]


def _by_offset(offset: int) -> Callable[[Turn], Sequence[int]]:
    return lambda turn: [turn.position.prize + offset]


def _candidates() -> Iterator[Candidate]:
    for offset, words in _OFFSETS.items():
        yield Candidate("card", f"You bid {words}.", _TOP_IT, _by_offset(offset))
    yield Candidate(
        "card",
        "You bid by rank: your best card for the best prize left, and so on down.",
        _TOP_IT,
        _by_rank,
    )
    yield Candidate(
        "card",
        "You bid the same card for a prize as in your last match.",
        _TOP_IT,
        lambda turn: [turn.last_answer],
    )
    yield Candidate("card", "You bid your highest card.", _DUCK, lambda turn: turn.hand[-1:])
    yield Candidate("card", "You bid your lowest card.", _STEAL, lambda turn: turn.hand[:1])
    for group, words, when in _OCCASIONS:
        yield Candidate(group, f"You bid high {words}.", _DUCK, _high_cards, when)
        yield Candidate(group, f"You bid low {words}.", _STEAL, _low_cards, when)


CANDIDATES = tuple(_candidates())
