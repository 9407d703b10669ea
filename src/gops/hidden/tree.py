"""One seat's information states, numbered. Both seats have the same, whatever the prizes.

An outcome is a round as a seat saw it: lost, tied or won. A public state is a list of outcomes,
and public state p leads to 3 * p + 1 + outcome. An information state is a public state with the
seat's own bids, and a sequence is an information state with one more bid.

States are ordered by round, then by outcomes, then by bids. The last round has no choice to make,
and so no states. Saved solutions and users' arrays rely on this order.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from math import factorial
from typing import Final

import numpy as np
from numpy.typing import NDArray

LOST, TIED, WON = OUTCOMES = range(3)
UNPLAYED: Final = 3

# A policy inside the package: one weight for each sequence of a seat, or a row of those for each
# seat. A state's mix is in proportion to its positive weights, and uniform if it has none.
Weights = NDArray[np.float64]


@dataclass(frozen=True)
class Tree:
    """
    Attributes:
        hands: For each state, a bit for each card that is held.
        bids: For each state, the bids so far and then zeros.
        publics: For each state, its public state.
        children: For each sequence before the last choice, the state after each outcome.
            An outcome that cannot happen has `len(hands)`.
    """

    hands: NDArray[np.uint8]
    bids: NDArray[np.uint8]
    publics: NDArray[np.int16]
    children: NDArray[np.int32]


def held_cards(hands: NDArray[np.uint8], cards: int) -> NDArray[np.bool_]:
    """For each hand, whether it holds each card."""
    return np.unpackbits(hands[:, None], axis=1, count=cards, bitorder="little").view(np.bool_)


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
def _possible_fates(cards: int) -> tuple[NDArray[np.bool_], NDArray[np.int_]]:
    """Whether some bids of the opponent's give each card its fate, and how many cards are played.

    A card's fate is an outcome or UNPLAYED. The index holds each card's in two bits, lowest first.
    """
    fates = np.arange(4**cards)[:, None] >> 2 * np.arange(cards) & 3

    def enough_to_beat(fates: NDArray[np.int_], outcome: int) -> NDArray[np.bool_]:
        # Each winner needs an earlier card of its own to beat, and a tie uses one up.
        winners, untied = fates == outcome, fates != TIED
        return np.asarray((~winners | (winners.cumsum(1) < untied.cumsum(1))).all(1))

    possible = enough_to_beat(fates, WON) & enough_to_beat(fates[:, ::-1], LOST)
    return possible, (fates != UNPLAYED).sum(1)


@cache
def states_by_round(cards: int) -> tuple[int, ...]:
    """How many states each round has, without building them."""
    possible, played = _possible_fates(cards)
    counts = np.bincount(played[possible])
    return tuple(int(counts[rounds]) * factorial(rounds) for rounds in range(cards - 1))


def sequences_by_round(cards: int) -> list[int]:
    return [count * (cards - played) for played, count in enumerate(states_by_round(cards))]


def sequence_count(cards: int) -> int:
    return sum(sequences_by_round(cards))


@cache
def tree_of(cards: int) -> Tree:
    possible, _ = _possible_fates(cards)
    total = sum(states_by_round(cards))
    tree = Tree(
        hands=np.full(total, 2**cards - 1, np.uint8),
        bids=np.zeros((total, cards - 2), np.uint8),
        publics=np.zeros(total, np.int16),
        children=np.full((sum(sequences_by_round(cards)[:-1]), 3), total, np.int32),
    )
    fates = np.array([4**cards - 1], np.int32)  # Of the states in the present round.
    first_state = first_sequence = 0
    for played in range(cards - 2):
        end = first_state + len(fates)
        # Each sequence is a state of this round, and the bit of a card that it holds.
        state, bit = held_cards(tree.hands[first_state:end], cards).nonzero()
        changes = (np.array(OUTCOMES) - UNPLAYED) * 4 ** np.arange(cards)[:, None]
        fates = fates[state, None] + changes.astype(np.int32)[bit]
        publics = 3 * tree.publics[first_state + state, None] + 1 + np.array(OUTCOMES, np.int16)

        kept = np.flatnonzero(possible[fates])
        kept = kept[publics.flat[kept].argsort(kind="stable")]
        sequence, new = kept // 3, slice(end, end + len(kept))
        parent, card_bit = first_state + state[sequence], bit.astype(np.uint8)[sequence]
        tree.hands[new] = tree.hands[parent] ^ (1 << card_bit)
        tree.bids[new] = tree.bids[parent]
        tree.bids[new, played] = card_bit + 1
        tree.publics[new] = publics.flat[kept]
        tree.children[first_sequence:].flat[kept] = np.arange(new.start, new.stop)
        fates, first_state, first_sequence = fates.flat[kept], end, first_sequence + len(state)
    return tree


def find_sequences(cards: int, bids: Sequence[int], outcomes: Sequence[int]) -> slice | None:
    """The sequences of the state that these rounds lead to, if there is such a state."""
    tree, states, sequences = tree_of(cards), states_by_round(cards), sequences_by_round(cards)
    hand, start = list(range(1, cards + 1)), 0
    for played, (bid, outcome) in enumerate(zip(bids, outcomes, strict=True), 1):
        if bid not in hand or played == len(states):
            return None
        state = int(tree.children[start + hand.index(bid), outcome])
        if state == len(tree.hands):
            return None
        hand.remove(bid)
        start = sum(sequences[:played]) + (state - sum(states[:played])) * len(hand)
    return slice(start, start + len(hand))
