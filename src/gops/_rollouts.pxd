# A rollout plays a position to the end, either at random or with each opponent following habits:
# rules of thumb such as "one rank above the prize's rank" or "the prize's value less two".

from libc.stdint cimport int64_t

from gops._core cimport (
    MAX_CARDS, MAX_PLAYERS, Cards, Position, PublicState, RuleSet, cards_up_to, count_cards,
    rank_of, stake_of,
)
from gops._kernel cimport BY_RANK, BY_VALUE, REACH, HabitOdds
from gops._rng cimport Stream


cdef struct Outcomes:  # Of many games.
    int64_t wins[MAX_PLAYERS]
    int64_t draws
    int64_t margins[MAX_PLAYERS]  # The sum of each seat's final `lead_of`.


# Adds `games` games of uniformly random bids to `outcomes`. The position may be over, or have no
# prize up yet. Its scores, pot and prizes must add up to at most 127.
cdef int play_random_games(
    const RuleSet* rules, const Position* position, int64_t games, Stream* stream,
    Outcomes* outcomes,
) except -1 nogil

# `odds` has an entry for each seat, and `scores` one for each card in hand, by rank.
cdef int score_bids(
    const PublicState* state, int seat, const HabitOdds* odds, int rollouts, Stream* stream,
    double* scores,
) except -1 nogil
cdef Cards cards_near_best(Cards hand, const double* scores, bint vary) noexcept nogil


cdef inline int small_stake(int cards) noexcept nogil:
    """The largest stake that is not big."""
    return (cards + 1) // 2


cdef inline bint is_big(const Position* position, int cards) noexcept nogil:
    return stake_of(position) > small_stake(cards)


cdef inline int stake_rank(const Position* position) noexcept nogil:
    """How many of the later prizes are worth no more than the stake."""
    return count_cards(position.later & cards_up_to(min(stake_of(position), <int>MAX_CARDS)))


cdef inline int habit_rank(const Position* position, int seat, int habit) noexcept nogil:
    """The rank in hand of the card that any habit but ANY_CARD bids."""
    cdef int value = max(1, min(position.prize + habit - BY_VALUE - REACH, <int>MAX_CARDS))
    cdef int by_value = rank_of(position.hands[seat], value)
    cdef int by_rank = stake_rank(position) + habit - BY_RANK - REACH
    return max(0, min(by_value if habit >= BY_VALUE else by_rank, position.left - 1))
