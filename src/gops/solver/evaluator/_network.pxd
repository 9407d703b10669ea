cimport cython

from gops._core cimport Position, TieRule
from gops.solver._matrix cimport Matrix
from gops.solver.evaluator._inputs cimport Splits
from gops.solver.induction._solution cimport Subgame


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
