cimport cython

from gops._core cimport TieRule
from gops.solver._matrix cimport Matrix
from gops.solver.evaluator._book cimport Book
from gops.solver.evaluator._network cimport Network
from gops.solver.induction._layers cimport Endgame, Solution, Subgame


@cython.final
cdef class Payoffs:
    cdef bint win
    cdef Solution table
    cdef Endgame endgame
    cdef Book book
    cdef Network network

    cdef int load_evaluator(self) except -1
    cdef int fill_matrix(
        self, TieRule ties, const Subgame* subgame, int exact_cards, Matrix* matrix
    ) except -1 nogil
