from gops._core cimport PublicState
from gops.bots.models._habits cimport Habits

# `visit` holds the habits of the seats one and two places after this one.
cdef int weigh_three_players(
    const Habits* visit, const PublicState* state, int seat, double* by_rank
) except -1 nogil
cdef void learn_three_players(Habits* visit, const PublicState* state, int seat) noexcept nogil
