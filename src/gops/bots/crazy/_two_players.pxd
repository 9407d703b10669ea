cimport cython

from gops._core cimport MAX_CARDS, PublicState, RuleSet
from gops.bots.models._experts cimport Forecast, Experts
from gops.solver._matrix cimport Equilibrium, Matrix
from gops.solver._payoffs cimport Payoffs
from gops.solver.induction._layers cimport Subgame


cdef enum:  # Cards in hand.
    ALWAYS_EXACT = 6
    EXACT_IF_CLOSE = 7  # Eight times the work, which a lopsided match does not repay.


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
    cdef int exact  # From this many cards in hand.
    cdef Payoffs payoffs

    cdef void reset(self, double exploit, int exact) noexcept nogil
    cdef int weigh(self, const PublicState* state, int seat, double* by_rank) except -1 nogil
    cdef int learn(self, const PublicState* state, int seat, int exact) except -1 nogil
    cdef int follow(self, const PublicState* state, int seat, int exact) except -1 nogil
    cdef int solve_quickly(
        self, const RuleSet* rules, const Subgame* subgame, Equilibrium* safe
    ) except -1 nogil
    cdef int solve_exactly(
        self, const RuleSet* rules, const Subgame* subgame, Equilibrium* safe
    ) except -1
    cdef int decide(self, const PublicState* state, int seat, int exact) except -1 nogil
    cdef void exploit_within_bank(self, const Equilibrium* safe) noexcept nogil
    cdef int play_decided_match(
        self, const PublicState* state, int seat, double tolerance
    ) except -1 nogil
    cdef void settle(self, int their_rank) noexcept nogil
