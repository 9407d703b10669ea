from gops._core cimport Position
from gops.bots.models._habits cimport Habits


cdef enum:  # The styles. Pickles hold beliefs in this order.
    SOUND
    CARELESS
    HABITUAL
    STYLES


cdef struct Beliefs:
    double chances[<int>STYLES]


cdef void forget_opponent(Habits* habits, Beliefs* beliefs) noexcept nogil
# `sound` is the mix, by rank, that a sound player would have drawn this bid from.
cdef void watch_opponent(
    Habits* habits, Beliefs* beliefs, const Position* position, int cards, int seat, int rank,
    const double* sound,
) noexcept nogil
