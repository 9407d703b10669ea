from gops._core cimport Cards, PublicState
from gops.bots._base cimport NativeBot
from gops.engine._rng cimport Rng


cdef class PythonBot(NativeBot):
    cdef object bot, rules, call_bid, call_finish
    cdef Rng rng
    cdef bint has_own_rng


cdef class Channel:
    cdef public int input, output
    cdef public bint slow
    cdef public unsigned long long answers
    cdef bytes backlog
    cdef bint has_backlog

    cdef int put(self, const char* data, int size, double limit) except -1 nogil
    cdef int take_card(self, Cards hand) except -1 nogil


cdef class RemoteBot(NativeBot):
    cdef public Channel child
    cdef public object rules
    cdef public double limit
    cdef public bint asked

    cdef int ask_ahead(self, const PublicState* state, int seat) except -1 nogil
    cdef int ask(self, const PublicState* state, int seat) except -1 nogil


cdef NativeBot as_native(object bot, object rules)
