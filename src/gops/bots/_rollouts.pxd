from gops._core cimport Sight
from gops._rng cimport Stream
from gops.bots._habits cimport Habits

# `habits` has an entry for each seat, and `scores` one for each card in hand, by rank.
cdef void score_bids(
    const Sight* sight, int seat, const Habits* habits, int rollouts, Stream* stream, double* scores
) noexcept nogil
