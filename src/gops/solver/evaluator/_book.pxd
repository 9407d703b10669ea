cimport cython
from libc.stdint cimport int16_t, uint64_t

from gops._core cimport TieRule
from gops.solver._matrix cimport Matrix
from gops.solver.induction._layers cimport Subgame


@cython.final
cdef class Book:
    cdef bytearray body
    cdef int count
    cdef uint64_t* keys  # Sorted.
    cdef const int16_t* values

    cdef bint fill_matrix(self, TieRule ties, const Subgame* subgame, Matrix* matrix) noexcept nogil
