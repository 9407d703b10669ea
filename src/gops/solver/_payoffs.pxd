cimport cython

from gops._core cimport RuleSet
from gops.solver._matrix cimport Matrix
from gops.solver.evaluator._book cimport Book
from gops.solver.evaluator._network cimport Network
from gops.solver.induction._layers cimport Endgame, Solution, Subgame


@cython.final
cdef class Payoffs:
    cdef bint win
    cdef Solution table
    cdef Endgame endgame
    cdef Solution fixed_game  # The whole game under the last fixed order that was asked about.
    cdef Book book
    cdef Network network

    cdef int load_evaluator(self) except -1
    cdef int load_fixed_game(self, const RuleSet* rules) except -1 nogil
    cdef int fill_matrix(
        self, const RuleSet* rules, const Subgame* subgame, int exact_cards, Matrix* matrix
    ) except -1 nogil
    cdef int look_up(
        self, const RuleSet* rules, const Subgame* subgame, int exact_cards, Matrix* matrix
    ) except -1 nogil
    cdef int fill_matrices(
        self, const RuleSet* rules, const Subgame* subgames, int count, int exact_cards,
        Matrix* matrices,
    ) except -1 nogil
