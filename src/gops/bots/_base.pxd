from gops._core cimport MAX_CARDS, PublicState
from gops._rng cimport Rng, Stream, uniform


cdef class NativeBot:
    cdef int choose(self, const PublicState* state, int seat, Stream* stream) except -1 nogil
    cdef int learn(self, const PublicState* state, int seat) except -1 nogil


cdef class MixedBot(NativeBot):
    # Adds each card's probability to mix[card]. The caller clears MIX_SIZE entries first.
    cdef int weigh(self, const PublicState* state, int seat, double* mix) except -1 nogil


cdef class PythonBot(NativeBot):
    cdef readonly object bot
    cdef object rules
    cdef object call_bid
    cdef object call_finish
    cdef Rng rng


cdef NativeBot as_native(object bot, object rules)


cdef inline int draw_card(const double* mix, Stream* stream) noexcept nogil:
    """A card from a mix that sums to 1. Rounding never yields a card with no weight."""
    cdef double rest = uniform(stream)
    cdef int card, chosen = 0
    for card in range(1, MAX_CARDS + 1):
        if mix[card] > 0 and rest >= 0:
            chosen = card
            rest -= mix[card]
    return chosen
