"""The bots that follow a rule of thumb: the two baselines, Easy and Normal."""

from libc.math cimport exp
from libc.stdlib cimport abs

from gops._core cimport MAX_CARDS, Cards, Position, PublicState, nth_card, random_card, stake_of
from gops._rng cimport Stream
from gops.bots._base cimport MixedBot
from gops._rollouts cimport is_big, stake_rank

cdef double EASY_ANY_CARD = 0.45  # How often Easy ignores the prize.
cdef double EASY_SPREAD = 3.0  # The standard deviation of its other bids, in card values.
cdef double NORMAL_ANY_CARD = 0.04
cdef double NORMAL_SHIFT = 0.6  # How often Normal goes one rank up for a big prize.


cdef void add_any_card(
    const Position* position, int seat, double share, double* mix
) noexcept nogil:
    cdef int rank
    for rank in range(position.left):
        mix[nth_card(position.hands[seat], rank)] += share / position.left


cdef class Random(MixedBot):
    """Bids any card, each as likely as the next."""

    cdef int choose(self, const PublicState* state, int seat, Stream* stream) except -1 nogil:
        return random_card(state.position.hands[seat], state.position.left, stream)

    cdef int weigh(self, const PublicState* state, int seat, double* mix) except -1 nogil:
        add_any_card(&state.position, seat, 1, mix)
        return 0


cdef class Mirror(MixedBot):
    """Bids the prize's value, or the nearest card it holds; the lower of two as near."""

    cdef int weigh(self, const PublicState* state, int seat, double* mix) except -1 nogil:
        cdef Cards hand = state.position.hands[seat]
        cdef int rank, prize = state.position.prize, nearest = nth_card(hand, 0)
        for rank in range(1, state.position.left):
            if abs(nth_card(hand, rank) - prize) < abs(nearest - prize):
                nearest = nth_card(hand, rank)
        mix[nearest] += 1
        return 0


cdef class Easy(MixedBot):
    """Often bids any card at all; otherwise one near the stake, with a wide spread."""

    cdef int weigh(self, const PublicState* state, int seat, double* mix) except -1 nogil:
        cdef const Position* position = &state.position
        cdef int rank, aim = min(stake_of(position), state.rules.cards)
        cdef double weights[MAX_CARDS]
        cdef double miss, total = 0
        for rank in range(position.left):
            miss = (nth_card(position.hands[seat], rank) - aim) / EASY_SPREAD
            weights[rank] = exp(-miss * miss / 2)
            total += weights[rank]
        for rank in range(position.left):
            mix[nth_card(position.hands[seat], rank)] += (1 - EASY_ANY_CARD) * weights[rank] / total
        add_any_card(position, seat, EASY_ANY_CARD, mix)
        return 0


cdef class Normal(MixedBot):
    """Bids the card whose rank in its hand is the stake's rank among the prizes left."""

    cdef int weigh(self, const PublicState* state, int seat, double* mix) except -1 nogil:
        cdef const Position* position = &state.position
        cdef Cards hand = position.hands[seat]
        cdef int rank = stake_rank(position)
        cdef double shift = NORMAL_SHIFT if is_big(position, state.rules.cards) else 0
        mix[nth_card(hand, rank)] += (1 - NORMAL_ANY_CARD) * (1 - shift)
        mix[nth_card(hand, min(rank + 1, position.left - 1))] += (1 - NORMAL_ANY_CARD) * shift
        add_any_card(position, seat, NORMAL_ANY_CARD, mix)
        return 0
