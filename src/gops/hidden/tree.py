"""One seat's information states, numbered. Both seats have the same.

An outcome is a round as a seat saw it: lost, tied or won. A public state is a list of outcomes,
and public state p leads to 3 * p + 1 + outcome. An information state is a public state with the
seat's own bids, and a sequence is an information state with one more bid.

States are ordered by round, then by outcomes, then by bids. The last round has no choice to make,
and so no states. Saved solutions and users' arrays rely on this order.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from itertools import product
from math import factorial, prod
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

LOST, TIED, WON = OUTCOMES = range(3)
UNPLAYED: Final = 3

# A policy inside the package: one weight for each sequence of a seat, or a row of those for each
# seat. A state's mix is in proportion to its positive weights, and uniform if it has none.
Weights = NDArray[np.float64]
Numbers = NDArray[np.intp]  # Of states, as a tree numbers them.


class Links(NamedTuple):
    """How the states of a tree follow from one another.

    Attributes:
        hands: For each state, a bit for each card that is held.
        parents: For each state but the first, the sequence that it follows.
        children: For each sequence before the last choice, the state after each outcome.
            Where the tree has no such state, this is `len(hands)`.
    """

    hands: NDArray[np.uint16]
    parents: NDArray[np.int32]
    children: NDArray[np.int32]


class Tree:
    """The states in all public states but those `left_out`. Only `links` takes time or memory.

    Attributes:
        first_states, first_sequences: Of each public state, and then the totals.
    """

    def __init__(self, cards: int, left_out: frozenset[int]) -> None:
        self.cards = cards
        counts = _state_counts(cards).copy()
        counts[list(left_out)] = 0
        self.first_states = np.append(0, counts.cumsum())
        self.first_sequences = np.append(0, (counts * cards_left(cards)).cumsum())
        self.state_count = int(self.first_states[-1])
        self.sequence_count = int(self.first_sequences[-1])

    def states_in(self, public: int) -> slice:
        return slice(*self.first_states[public : public + 2].tolist())

    def sequences_in(self, public: int) -> slice:
        return slice(*self.first_sequences[public : public + 2].tolist())

    @cached_property
    def publics(self) -> list[int]:
        """Those that have states, in order."""
        return list(map(int, np.flatnonzero(np.diff(self.first_states))))

    def publics_of(self, numbers: Numbers) -> Numbers:
        return self.first_states.searchsorted(numbers, "right") - 1

    def bids_before(self, numbers: Numbers) -> NDArray[np.intp]:
        """For each of these states, its bids so far and then zeros."""
        hands, parents, _ = self.links
        bids, states = np.zeros((len(numbers), self.cards), np.intp), numbers.copy()
        while (rows := np.flatnonzero(states)).size:
            sequences = parents[states[rows]]
            publics = self.first_sequences.searchsorted(sequences, "right") - 1
            held = cards_left(self.cards)[publics]
            places = (sequences - self.first_sequences[publics]) // held
            before = self.first_states[publics] + places
            spent = held_cards(hands[before] ^ hands[states[rows]], self.cards)
            bids[rows, self.cards - held], states[rows] = spent.argmax(1) + 1, before
        return bids

    @cached_property
    def links(self) -> Links:
        cards, total = self.cards, self.state_count
        before_last_choice = self.first_sequences[(cards_left(cards) > 2).sum()]
        hands, parents, children = links = Links(
            hands=np.full(total, 2**cards - 1, np.uint16),
            parents=np.zeros(total, np.int32),
            children=np.full((before_last_choice, len(OUTCOMES)), total, np.int32),
        )

        def grow(public: int, fates: NDArray[np.intp]) -> None:
            # Each sequence is a state of this public state, and the bit of a card that it holds.
            held = hands[self.states_in(public)]
            state, bit = held_cards(held, cards).nonzero()
            for outcome in OUTCOMES:
                new = self.states_in(after(public, outcome))
                if new.start < new.stop:
                    new_fates = fates[state] - ((UNPLAYED - outcome) << 2 * bit)
                    kept = np.flatnonzero(_possible_fates(cards)[new_fates])
                    hands[new] = held[state[kept]] ^ (1 << bit[kept])
                    parents[new] = self.first_sequences[public] + kept
                    children[parents[new], outcome] = np.arange(new.start, new.stop)
                    if cards_left(cards)[public] > 3:
                        grow(after(public, outcome), new_fates[kept])

        grow(0, np.array([4**cards - 1]))
        return links

    def find_sequences(self, bids: Sequence[int], outcomes: Sequence[int]) -> slice | None:
        """Those of the state after these rounds, which `has_choice`. None if it is left out."""
        hand, public, start = list(range(1, self.cards + 1)), 0, 0
        for bid, outcome in zip(bids, outcomes, strict=True):
            state = self.links.children[start + hand.index(bid), outcome]
            if state == self.state_count:
                return None
            hand.remove(bid)
            public = after(public, outcome)
            start = self.first_sequences[public] + (state - self.first_states[public]) * len(hand)
        return slice(start, start + len(hand))

    def moved_from(self, other: "Tree", weights: Weights) -> Weights:
        """Another tree's weights, laid out for this one. States that it lacks get zeros."""
        if other is self:
            return weights
        moved = np.zeros((*weights.shape[:-1], self.sequence_count))
        for public in set(self.publics) & set(other.publics):
            moved[..., self.sequences_in(public)] = weights[..., other.sequences_in(public)]
        return moved


@lru_cache(maxsize=4)
def tree_of(cards: int, left_out: frozenset[int]) -> Tree:
    return Tree(cards, left_out)


def after(public: int, outcome: int) -> int:
    return len(OUTCOMES) * public + 1 + outcome


def held_cards(hands: NDArray[np.uint16], cards: int) -> NDArray[np.bool_]:
    """For each hand, whether it holds each card."""
    return (hands[:, None] >> np.arange(cards, dtype=np.uint16) & 1).astype(np.bool_)


@cache
def public_outcomes(cards: int) -> NDArray[np.uint8]:
    """The outcome of every round, for each public state up to the end of the game."""
    rows = [
        (*played, *[UNPLAYED] * (cards - rounds))
        for rounds in range(cards + 1)
        for played in product(OUTCOMES, repeat=rounds)
    ]
    return np.array(rows, np.uint8)


@cache
def cards_left(cards: int) -> NDArray[np.intp]:
    """The cards in hand in each public state."""
    return np.asarray((public_outcomes(cards) == UNPLAYED).sum(1), np.intp)


def has_choice(cards: int, bids: Sequence[int], outcomes: Sequence[int]) -> bool:
    """Whether these rounds can happen, and leave more than one card in hand."""
    if len(set(bids)) < len(bids) or len(bids) > cards - 2:
        return False
    played = dict(zip(bids, outcomes, strict=True))
    fates = sum(played.get(bit + 1, UNPLAYED) << 2 * bit for bit in range(cards))
    return bool(_possible_fates(cards)[fates])


def _all_fates(cards: int) -> NDArray[np.uint8]:
    """A card's fate is an outcome or UNPLAYED. A row's number holds each card's in two bits."""
    return np.indices([4] * cards, np.uint8).reshape(cards, -1)[::-1].T


@cache
def _possible_fates(cards: int) -> NDArray[np.bool_]:
    """For each row of fates, whether some bids of the opponent's bring it about."""

    def enough_to_beat(fates: NDArray[np.uint8], outcome: int) -> NDArray[np.bool_]:
        # Each winner needs an earlier card of its own to beat, and a tie uses one up.
        winners, untied = fates == outcome, fates != TIED
        return np.asarray((~winners | (winners.cumsum(1) < untied.cumsum(1))).all(1))

    fates = _all_fates(cards)
    return enough_to_beat(fates, WON) & enough_to_beat(fates[:, ::-1], LOST)


@cache
def _state_counts(cards: int) -> NDArray[np.intp]:
    """For each public state. Cards with the same fate may have been bid in any order."""

    def tallies(rows: NDArray[np.uint8]) -> list[tuple[int, ...]]:
        return list(zip(*((rows == outcome).sum(1).tolist() for outcome in OUTCOMES), strict=True))

    ways = Counter(tallies(_all_fates(cards)[_possible_fates(cards)]))
    counts = [
        ways[tally] * prod(map(factorial, tally)) for tally in tallies(public_outcomes(cards))
    ]
    return np.where(cards_left(cards) > 1, np.array(counts, np.intp), 0)
