# cython: wraparound=False
"""Between a row of chances for each state, as users have them, and a weight for each sequence."""

from libc.math cimport fabs
from libc.stdint cimport uint8_t

from gops._core cimport count_cards, holds, nth_card


def read_mixes(
    const uint8_t[::1] hands, const double[:, :] mixes, double[::1] weights, double tolerance
):
    """Fill in weights until a row is not a mix. Returns how many rows and weights were read."""
    cdef Py_ssize_t state, sequence = 0
    cdef int card
    cdef double chance, total, least
    for state in range(hands.shape[0]):
        total = least = 0
        for card in range(1, mixes.shape[1] + 1):
            chance = mixes[state, card - 1]
            if holds(hands[state], card):
                weights[sequence] = chance
                sequence += 1
                total += chance
                least = min(least, chance)
            elif not fabs(chance) <= tolerance:
                return state, sequence
        if not (fabs(total - 1) <= tolerance and least >= -tolerance):  # A NaN fails too.
            return state, sequence
    return hands.shape[0], sequence


def write_mixes(const uint8_t[::1] hands, const double[::1] weights, double[:, ::1] mixes):
    """Fill in the chance of each card that is held."""
    cdef Py_ssize_t state, sequence = 0
    cdef int rank, bids
    cdef double mix[MOST_CARDS]
    for state in range(hands.shape[0]):
        bids = count_cards(hands[state])
        find_mix(&weights[sequence], bids, mix)
        for rank in range(bids):
            mixes[state, nth_card(hands[state], rank) - 1] = mix[rank]
        sequence += bids


def mix_of(const double[::1] weights):
    """The chances in one state, given its weights."""
    cdef double mix[MOST_CARDS]
    cdef int bids = min(weights.shape[0], MOST_CARDS)
    find_mix(&weights[0], bids, mix)
    return [mix[rank] for rank in range(bids)]
