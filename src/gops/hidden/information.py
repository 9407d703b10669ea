"""What a player has seen: the information states, one at a time."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from typing import Final, Literal, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from gops.engine.checks import show, whole_number
from gops.errors import ArgumentError
from gops.hidden._sweep import mix_of
from gops.hidden.game import SEATS, HiddenGame, check_game
from gops.hidden.tree import TIED, UNPLAYED, Weights, find_sequences, public_outcomes, tree_of

Outcome = Literal["lost", "tied", "won"]
OUTCOME_NAMES: Final[tuple[Outcome, ...]] = ("lost", "tied", "won")

CHUNK_STATES: Final = 4096

Numbers = NDArray[np.intp]  # Of states, as the tree numbers them.
Item = TypeVar("Item")


class State(NamedTuple):
    """All that a seat knows when it bids.

    Attributes:
        hand: Its cards, lowest first.
        prize: The one to bid for now.
        bids: Its own so far.
        outcomes: For each round so far, whether it `won`, `lost` or `tied`.
        lead: Its points minus the opponent's.
    """

    seat: int
    hand: tuple[int, ...]
    prize: int
    bids: tuple[int, ...]
    outcomes: tuple[Outcome, ...]
    lead: int

    def __str__(self) -> str:
        return f"seat {self.seat} {_describe(self.bids, self.outcomes)}"


def states(game: HiddenGame) -> Iterator[State]:
    """Every state, in the order of a policy's rows: seat 0's and then seat 1's."""
    check_game(game)
    count = game.state_count // len(SEATS)
    return (
        state
        for seat in SEATS
        for numbers in in_chunks(np.arange(count))
        for state in states_at(game, seat, numbers)
    )


def in_chunks(numbers: Numbers) -> Iterator[Numbers]:
    return (numbers[first : first + CHUNK_STATES] for first in range(0, len(numbers), CHUNK_STATES))


def states_at(game: HiddenGame, seat: int, numbers: Numbers) -> Iterator[State]:
    tree = tree_of(game.cards)

    @cache
    def seen_by_both(public: int) -> tuple[int, tuple[Outcome, ...], int]:
        played = [each for each in public_outcomes(game.cards)[public].tolist() if each != UNPLAYED]
        lead = sum((each - TIED) * prize for each, prize in zip(played, game.prizes, strict=False))
        return game.prizes[len(played)], tuple(OUTCOME_NAMES[each] for each in played), lead

    @cache
    def cards_in(hand: int) -> tuple[int, ...]:
        return tuple(card for card in range(1, game.cards + 1) if hand >> (card - 1) & 1)

    columns = (column[numbers].tolist() for column in (tree.hands, tree.bids, tree.publics))
    for hand, bids, public in zip(*columns, strict=True):
        prize, outcomes, lead = seen_by_both(public)
        yield State(seat, cards_in(hand), prize, tuple(bids[: len(outcomes)]), outcomes, lead)


def mix_after(
    game: HiddenGame, weights: Weights, bids: Iterable[int], outcomes: Iterable[Outcome]
) -> dict[int, float]:
    """The chance of each card that a seat holds after these rounds, by that seat's weights."""
    bids = [whole_number("a bid", bid, 1, game.cards) for bid in _listed("bids", bids, game)]
    outcomes = _listed("outcomes", outcomes, game)
    if not all(isinstance(each, str) and each in OUTCOME_NAMES for each in outcomes):
        raise ArgumentError(f"each outcome must be won, lost or tied, not {show(outcomes)}")
    if len(bids) != len(outcomes):
        raise ArgumentError(f"bids and outcomes differ in length: {len(bids)} and {len(outcomes)}")
    found = find_sequences(game.cards, bids, [OUTCOME_NAMES.index(each) for each in outcomes])
    if found is None:
        raise ArgumentError(
            f"with {game.cards} cards, no seat has a choice {_describe(bids, outcomes)}"
        )
    hand = [card for card in range(1, game.cards + 1) if card not in bids]
    return dict(zip(hand, mix_of(weights[found]), strict=True))


def _listed(name: str, items: Iterable[Item], game: HiddenGame) -> list[Item]:
    if isinstance(items, str) or not isinstance(items, Iterable):
        raise ArgumentError(f"{name} must be a list with one for each round, not {show(items)}")
    return list(islice(items, game.cards + 1))


def _describe(bids: Sequence[int], outcomes: Sequence[Outcome]) -> str:
    rounds = (f"{outcome} with {bid}" for bid, outcome in zip(bids, outcomes, strict=True))
    return f"after it {', '.join(rounds)}" if bids else "in the first round"
