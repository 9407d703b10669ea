cimport cython

from gops._core cimport MAX_CARDS, MAX_PLAYERS, Position, RuleSet


cdef enum Result:  # Of a round, for one seat.
    TAKEN
    LOST  # To another seat.
    UNCLAIMED
    RESULTS


cdef struct Style:  # The chance of each way of bidding. For the rest, the seat plays soundly.
    double careless  # Any card.
    double habitual  # As its habits forecast.


cdef struct Strengths:  # A seat's chance of winning is its share of the strength at the table.
    double after[MAX_PLAYERS][MAX_CARDS][<int>RESULTS]  # By the rank of its bid.


@cython.final
cdef class StrengthNetwork:
    cdef bytes data
    cdef const float* weights

    cdef int estimate(
        self, const RuleSet* rules, const Position* position, const Style* styles,
        Strengths* strengths,
    ) except -1 nogil
