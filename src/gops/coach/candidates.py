"""The habits that the coach looks for. Each is a rule that names some cards before the bid."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

from gops._core import View
from gops.coach.replay import Turn


@dataclass(frozen=True)
class Candidate:
    """A possible habit.

    Attributes:
        family: Candidates that overlap share one, and only the one that fits best is reported.
        cards: The bids that would fit. They need not be in the hand.
        when: The turns that it is about, if not all.
    """

    family: str
    description: str
    counter: str
    cards: Callable[[Turn], Sequence[int | None]]
    when: Callable[[View], bool] | None = None

    def applies(self, turn: Turn) -> bool:
        return self.when is None or self.when(turn.view)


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


def _third(number: int, view: View) -> int:
    """Which third of the deck a card or a round's number is in: 0, 1 or 2."""
    return (6 * number - 3) // (2 * view.rules.cards)


def _last_winner(view: View) -> int | None:
    return view.rounds[-1].winner if view.rounds else None


# The family of each occasion, its words, and its test.
_OCCASIONS: Sequence[tuple[str, str, Callable[[View], bool]]] = (
    ("small", "for small prizes", lambda view: not view.pot and _third(view.prize, view) == 0),
    ("middle", "for middling prizes", lambda view: not view.pot and _third(view.prize, view) == 1),
    ("big", "for big prizes", lambda view: not view.pot and _third(view.prize, view) == 2),
    ("pot", "when a tie has left a pot", lambda view: view.pot > 0),
    ("mood", "early in a match", lambda view: _third(len(view.rounds) + 1, view) == 0),
    ("mood", "after winning a round", lambda view: _last_winner(view) == view.seat),
    ("mood", "after losing a round", lambda view: _last_winner(view) == 1 - view.seat),
    ("mood", "when you are ahead", lambda view: view.lead > 0),
    ("mood", "when you are behind", lambda view: view.lead < 0),
)


def _median_place(turn: Turn) -> int:
    """Where in the hand the best mix has its middle card."""
    totals = accumulate(turn.found.strategy.values())
    return next(place for place, total in enumerate(totals) if total >= 0.5)


def _high_cards(turn: Turn) -> Sequence[int]:
    return turn.view.hand[_median_place(turn) + 1 :]


def _low_cards(turn: Turn) -> Sequence[int]:
    return turn.view.hand[: _median_place(turn)]


def _by_rank(turn: Turn) -> Sequence[int]:
    return [turn.view.hand[sum(prize < turn.view.stake for prize in turn.view.later)]]


def _by_offset(offset: int) -> Callable[[Turn], Sequence[int]]:
    return lambda turn: [turn.view.prize + offset]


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
    yield Candidate("card", "You bid your highest card.", _DUCK, lambda turn: turn.view.hand[-1:])
    yield Candidate("card", "You bid your lowest card.", _STEAL, lambda turn: turn.view.hand[:1])
    for family, words, when in _OCCASIONS:
        yield Candidate(family, f"You bid high {words}.", _DUCK, _high_cards, when)
        yield Candidate(family, f"You bid low {words}.", _STEAL, _low_cards, when)


CANDIDATES = tuple(_candidates())
