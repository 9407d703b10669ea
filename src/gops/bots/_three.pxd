from gops._core cimport Sight
from gops.bots._habits cimport Habits

# `visit` holds the habits of the seats one and two places after this one.
cdef void weigh_three(
    const Habits* visit, const Sight* sight, int seat, double* by_rank
) noexcept nogil
cdef void learn_three(Habits* visit, const Sight* sight, int seat) noexcept nogil
