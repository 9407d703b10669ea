from gops._core cimport PublicState
from gops.engine._rng cimport Stream


cdef class NativeBot:
    cdef int choose(self, const PublicState* state, int seat, Stream* stream) except -1 nogil
    cdef int learn(self, const PublicState* state, int seat) except -1 nogil


cdef class MixedBot(NativeBot):
    # Adds each card's probability to mix[card]. The caller clears MIX_SIZE entries first.
    cdef int weigh(self, const PublicState* state, int seat, double* mix) except -1 nogil
