cimport cython

from gops._core cimport MAX_CARDS, Sight
from gops.bots._reader cimport Forecast, Reader
from gops.solver._book cimport Book
from gops.solver._matrix cimport Equilibrium, Matrix
from gops.solver._network cimport Network
from gops.solver._solution cimport Endgame


cdef struct Memory:
    Reader reader
    double bank  # How much value it may yet put at risk.


cdef struct Decision:  # One bid, kept until the opponent's is known.
    Matrix matrix
    Forecast forecast
    double safe_value
    double mix[MAX_CARDS]


@cython.final
cdef class Duel:
    cdef Memory visit  # As of the last finished match.
    cdef Memory match  # As of `sight`.
    cdef Sight sight
    cdef int seat
    cdef bint following  # Whether `match` and `decision` are for `sight` and `seat`.
    cdef Decision decision
    cdef double exploit
    cdef Endgame endgame
    cdef Network network
    cdef Book book

    cdef void reset(self, double exploit) noexcept nogil
    cdef int weigh(self, const Sight* sight, int seat, double* by_rank) except -1 nogil
    cdef int learn(self, const Sight* sight, int seat) except -1 nogil
    cdef int follow(self, const Sight* sight, int seat) except -1 nogil
    cdef int solve_round(self, const Sight* sight, int seat, Equilibrium* safe) except -1 nogil
    cdef int decide(self, const Sight* sight, int seat) except -1 nogil
    cdef void settle(self, int their_rank) noexcept nogil
