# A rollout plays a position to the end: at random, as the simple bots would, or with each opponent
# following habits, such as "one rank above the prize's rank" or "the prize's value less two".

from libc.stdint cimport int8_t, int64_t

from gops._core cimport (
    MAX_CARDS, MAX_PLAYERS, Position, PublicState, RuleSet, cards_up_to, count_cards, nth_card,
    only_if, rank_of, stake_of, sum_cards,
)
from gops.engine._rng cimport Stream, uniform
from gops.kernel._kernel cimport (
    BIG, BY_RANK, BY_VALUE, DECIDING, HIGHEST, LOWEST, PERCENT, REACH, SMALL, TOP_RIVAL,
    HabitOdds, SimpleBot,
)


cdef enum:  # Chances in whole percents, which the kernel can draw exactly.
    NORMAL_ANY_CARD = 4
    NORMAL_SHIFT = 60  # That Normal goes one rank up for a big stake.


cdef struct Outcomes:  # Of many games.
    int64_t wins[MAX_PLAYERS]
    int64_t draws
    int64_t margins[MAX_PLAYERS]  # The sum of each seat's final `lead_of`.


cdef struct Outlook:  # How one seat is expected to bid, in this round and in the later ones.
    HabitOdds now
    HabitOdds later


# Adds each card's probability to mix[card]. The caller clears MIX_SIZE entries first.
cdef void weigh_simply(
    SimpleBot bot, const RuleSet* rules, const Position* position, int seat, double* mix
) noexcept nogil

# Plays the position out `count` times, with a bot for each seat, and adds to `outcomes`.
cdef int roll_out_simply(
    const SimpleBot* bots, const RuleSet* rules, const Position* position, int count,
    Stream* stream, Outcomes* outcomes,
) except -1 nogil

# Adds to scores[rank] what that card wins in about `games` games, if the seat goes on as Normal
# would at its best, and all the others bid at random.
cdef int score_against_random(
    const RuleSet* rules, const Position* position, int seat, int games, Stream* stream,
    double* scores,
) except -1 nogil

# `outlooks` has an entry for each seat.
cdef int score_bids(
    const PublicState* state, int seat, int rival, const Outlook* outlooks, int rollouts,
    Stream* stream, double scores[][MAX_CARDS],
) except -1 nogil
cdef void set_odds(const double* weights, int8_t* ends) noexcept nogil


cdef inline int small_stake(int cards) noexcept nogil:
    """The largest stake that is not big."""
    return (cards + 1) // 2


cdef inline bint is_big(const Position* position, int cards) noexcept nogil:
    return stake_of(position) > small_stake(cards)


cdef inline int stake_kind(const Position* position, int cards) noexcept nogil:
    """DECIDING if taking it would put the leader out of reach, and otherwise its size."""
    cdef int seat, best = 0, second = 0
    for seat in range(MAX_PLAYERS):
        second = max(second, min(best, position.scores[seat]))
        best = max(best, position.scores[seat])
    if best - second + stake_of(position) > sum_cards(position.later):
        return DECIDING
    return BIG if is_big(position, cards) else SMALL


cdef inline int stake_rank(const Position* position) noexcept nogil:
    """How many of the later prizes are worth no more than the stake."""
    return count_cards(position.later & cards_up_to(min(stake_of(position), <int>MAX_CARDS)))


cdef inline int draw_normal_bid(
    const RuleSet* rules, const Position* position, int seat, Stream* stream
) noexcept nogil:
    """The card that `draw_card` would draw from Normal's mix, without writing the mix out.

    In whole numbers, each rank has the weight `each`. The stake's rank and the next one share
    `aimed` as well.
    """
    cdef int rank = stake_rank(position), left = position.left
    cdef int each = NORMAL_ANY_CARD * PERCENT, aimed = (PERCENT - NORMAL_ANY_CARD) * left * PERCENT
    cdef int raised = only_if(is_big(position, rules.cards), aimed // PERCENT * NORMAL_SHIFT)
    cdef int drawn = <int>(uniform(stream) * (left * each + aimed))
    if drawn < rank * each:
        rank = drawn // each
    elif drawn < (rank + 2) * each + aimed:
        rank += drawn >= (rank + 1) * each + aimed - raised
    else:
        rank = (drawn - aimed) // each
    return nth_card(position.hands[seat], min(rank, left - 1))


cdef inline int habit_rank(const Position* position, int seat, int habit) noexcept nogil:
    """The rank in hand of the card that any habit but ANY_CARD bids."""
    cdef int rank = stake_rank(position), value = 0, other
    if habit < BY_VALUE:
        rank += habit - BY_RANK - REACH
    elif habit < TOP_RIVAL:
        value = max(1, min(position.prize + habit - BY_VALUE - REACH, <int>MAX_CARDS))
        rank = rank_of(position.hands[seat], value)
    elif habit == TOP_RIVAL:
        for other in range(MAX_PLAYERS):
            if other != seat:
                value = max(value, nth_card(position.hands[other], rank))
        rank = rank_of(position.hands[seat], value + 1)
    else:
        rank = position.left * (habit - LOWEST) // (HIGHEST - LOWEST)
    return max(0, min(rank, position.left - 1))
