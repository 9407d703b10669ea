"""The bots that follow a rule of thumb: the two baselines, Easy and Normal.

Their mixes are in engine/_rollouts.pyx, where a position's rollouts can reach them.
"""

from gops._core cimport PublicState, random_card
from gops.engine._rng cimport Stream
from gops.engine._rollouts cimport draw_normal_bid, weigh_simply
from gops.kernel._kernel cimport EASY, MIRROR, NORMAL, RANDOM
from gops.bots._base cimport MixedBot


cdef class Random(MixedBot):
    """Bids any card, each as likely as the next."""

    cdef int choose(self, const PublicState* state, int seat, Stream* stream) except -1 nogil:
        return random_card(state.position.hands[seat], state.position.left, stream)

    cdef int weigh(self, const PublicState* state, int seat, double* mix) except -1 nogil:
        weigh_simply(RANDOM, &state.rules, &state.position, seat, mix)
        return 0


cdef class Mirror(MixedBot):
    """Bids the prize's value, or the nearest card it holds; the lower of two as near."""

    cdef int weigh(self, const PublicState* state, int seat, double* mix) except -1 nogil:
        weigh_simply(MIRROR, &state.rules, &state.position, seat, mix)
        return 0


cdef class Easy(MixedBot):
    """Often bids any card at all; otherwise one near the stake, with a wide spread."""

    cdef int weigh(self, const PublicState* state, int seat, double* mix) except -1 nogil:
        weigh_simply(EASY, &state.rules, &state.position, seat, mix)
        return 0


cdef class Normal(MixedBot):
    """Bids the card whose rank in its hand is the stake's rank among the prizes left."""

    cdef int choose(self, const PublicState* state, int seat, Stream* stream) except -1 nogil:
        return draw_normal_bid(&state.rules, &state.position, seat, stream)

    cdef int weigh(self, const PublicState* state, int seat, double* mix) except -1 nogil:
        weigh_simply(NORMAL, &state.rules, &state.position, seat, mix)
        return 0
