from gops._core cimport Cards, PublicState


cdef class Channel:
    cdef public int input, output
    cdef public bint slow
    cdef public unsigned long long answers
    cdef bytes backlog
    cdef bint has_backlog

    cdef int put(self, const char* data, int size, double limit) except -1 nogil
    cdef int take_card(self, Cards hand) except -1 nogil


cdef class Asker:
    cdef readonly Channel child
    cdef readonly double limit
    cdef bint asked

    cdef int ask(self, object rules, const PublicState* state, int seat) except -1 nogil
    cdef int answer(self, object rules, const PublicState* state, int seat) except -1 nogil
    cdef int send(self, object rules, const PublicState* state, int seat) except -1 nogil
