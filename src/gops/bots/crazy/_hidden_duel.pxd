from gops._core cimport PublicState
from gops.bots.models._experts cimport Experts
from gops.solver._payoffs cimport Payoffs


cdef int weigh_hidden_duel(
    Payoffs payoffs, int exact_cards, const Experts* experts, double trust,
    const PublicState* state, int seat, double* by_rank,
) except -1 nogil
