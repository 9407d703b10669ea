cimport cython

from gops._core cimport MAX_CARDS, MAX_POINTS, Cards, Position, TieRule
from gops.solver._matrix cimport Matrix
from gops.solver.induction._layers cimport Subgame


cdef struct Splits:  # The ways to share out some prizes.
    Cards prizes
    float below[MAX_CARDS + 1][MAX_POINTS + 2]  # [k][s]: how many sets of k are worth less than s.


@cython.final
cdef class Network:
    cdef bytes data
    cdef const float* weights
    cdef int width
    cdef int depth
    cdef bint win

    cdef int fill_matrix(self, TieRule ties, const Subgame* subgame, Matrix* matrix) except -1 nogil
    cdef int evaluate(
        self, TieRule ties, const Position* positions, int count, const Splits* splits,
        double* values,
    ) except -1 nogil
