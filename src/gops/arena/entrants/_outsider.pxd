cimport cython

from gops._core cimport PublicState
from gops.engine._rng cimport Rng
from gops.bots._base cimport NativeBot
from gops.bots.processes._asking cimport Asker


@cython.final
cdef class Outsider(NativeBot):
    cdef readonly bint remote
    cdef object bot
    cdef Asker asker  # The same bot, if it is one.
    cdef object rules
    cdef Rng rng
    cdef object call_bid
    cdef object call_finish

    cdef int ask(self, const PublicState* state, int seat) except -1 nogil
