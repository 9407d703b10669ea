cimport cython
from libc.stdint cimport uint64_t

from gops._core cimport MAX_CARDS, MAX_POINTS, Cards, Position, TieRule
from gops.kernel._kernel cimport LANES
from gops.solver._matrix cimport Matrix
from gops.solver.induction._layers cimport Subgame


cdef struct Splits:  # The ways to share out some prizes.
    Cards prizes
    int points  # Of them all.
    float below[MAX_CARDS + 1][MAX_POINTS + 2]  # [k][s]: how many sets of k are worth less than s.


cdef struct Estimate:  # A slot of a hash table. Its key is 0 while it is empty.
    uint64_t key
    double value  # For the side of the position that `key_of` names.


cdef struct Waiting:  # Positions to estimate together, one in each lane.
    int count
    Position positions[LANES]
    int sides[LANES]
    Estimate* estimates[LANES]


@cython.final
cdef class Network:
    cdef bytes data
    cdef const float* weights
    cdef int width
    cdef int depth
    cdef bint win

    cdef int fill_matrices(
        self, TieRule ties, const Subgame* subgames, int count, Matrix* matrices
    ) except -1 nogil
    cdef int estimate_children(
        self, TieRule ties, const Subgame* subgames, int count, Estimate* estimates, int slots
    ) except -1 nogil
    cdef int flush(self, TieRule ties, const Splits* splits, Waiting* waiting) except -1 nogil
    cdef int evaluate(
        self, TieRule ties, const Position* positions, int count, const Splits* splits,
        double* values,
    ) except -1 nogil
