cimport cython

from gops._core cimport MAX_CARDS, PublicState
from gops.bots.models._experts cimport Forecast, Experts
from gops.solver._matrix cimport Equilibrium, Matrix
from gops.solver._payoffs cimport Payoffs


cdef struct Memory:
    Experts experts
    double bank  # How much value it may yet put at risk.


cdef struct Decision:  # One bid, kept until the opponent's is known.
    Matrix matrix
    Forecast forecast
    double safe_value
    double mix[MAX_CARDS]


@cython.final
cdef class TwoPlayers:
    cdef Memory visit  # As of the last finished match.
    cdef Memory match  # As of `state`.
    cdef PublicState state
    cdef int seat
    cdef bint following  # Whether `match` and `decision` are for `state` and `seat`.
    cdef Decision decision
    cdef double exploit
    cdef Payoffs payoffs

    cdef void reset(self, double exploit) noexcept nogil
    cdef int weigh(self, const PublicState* state, int seat, double* by_rank) except -1 nogil
    cdef int learn(self, const PublicState* state, int seat) except -1 nogil
    cdef int follow(self, const PublicState* state, int seat) except -1 nogil
    cdef int solve_round(
        self, const PublicState* state, int seat, Equilibrium* safe
    ) except -1 nogil
    cdef int decide(self, const PublicState* state, int seat) except -1 nogil
    cdef void settle(self, int their_rank) noexcept nogil
