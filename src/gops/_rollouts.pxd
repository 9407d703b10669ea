# A rollout plays a position to the end, with each opponent following habits: rules of thumb such
# as "one rank above the prize's rank" or "the prize's value less two".

from libc.stdint cimport uint8_t

from gops._core cimport (
    MAX_CARDS, Cards, Position, PublicState, cards_up_to, count_cards, rank_of, stake_of,
)
from gops._rng cimport Stream

cdef enum:
    REACH = 4  # The furthest that a habit bids from its anchor.
    SHIFTS = 9
    BY_RANK = 0  # Habits from here on are anchored on the stake's rank among the prizes,
    BY_VALUE = 9  # and from here on, on the prize's value.
    ANY_CARD = 18
    HABITS = 19
    DRAWS = 256


cdef struct HabitDraws:  # Each habit, as often as it is likely, so that one random byte picks one.
    uint8_t habits[2][DRAWS]


# `draws` has an entry for each seat, and `scores` one for each card in hand, by rank.
cdef void score_bids(
    const PublicState* state, int seat, const HabitDraws* draws, int rollouts, Stream* stream,
    double* scores,
) noexcept nogil
cdef Cards cards_near_best(Cards hand, const double* scores, bint vary) noexcept nogil


cdef inline bint is_big(const Position* position, int cards) noexcept nogil:
    return 2 * stake_of(position) > cards + 1


cdef inline int stake_rank(const Position* position) noexcept nogil:
    """How many of the later prizes are worth no more than the stake."""
    return count_cards(position.later & cards_up_to(min(stake_of(position), <int>MAX_CARDS)))


cdef inline int habit_rank(const Position* position, int seat, int habit) noexcept nogil:
    """The rank in hand of the card that any habit but ANY_CARD bids."""
    cdef int value = max(1, min(position.prize + habit - BY_VALUE - REACH, <int>MAX_CARDS))
    cdef int by_value = rank_of(position.hands[seat], value)
    cdef int by_rank = stake_rank(position) + habit - BY_RANK - REACH
    # Arithmetic, because in rollouts a branch on the habit could not be predicted.
    cdef int rank = by_rank + (by_value - by_rank) * (habit >= BY_VALUE)
    return max(0, min(rank, position.left - 1))
