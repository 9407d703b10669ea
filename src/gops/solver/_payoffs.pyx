"""The payoff of each pair of bids, from the best source that there is for the position."""

cimport cython

from gops._core cimport count_cards
from gops.solver.induction._layers cimport checked_subgame, matrix_rows

from gops.engine.rules import TIE_RULES
from gops.solver.evaluator.shipped import network, opening_book


@cython.final
cdef class Payoffs:
    """It keeps its last exact solve for the rounds that follow, so each thread needs its own."""

    def __cinit__(self, bint win, Solution table=None):
        self.win, self.table, self.endgame = win, table, Endgame()

    cdef int load_evaluator(self) except -1:
        self.book, self.network = opening_book(), network("win" if self.win else "points")
        return 0

    cdef int fill_matrix(
        self, TieRule ties, const Subgame* subgame, int exact_cards, Matrix* matrix
    ) except -1 nogil:
        """Try the table, a solve of up to `exact_cards` in hand, the book, and then the evaluator.

        Returns whether the matrix is exact.
        """
        if self.table is not None and self.table.fill_matrix(subgame, matrix):
            return True
        if count_cards(subgame.mine) <= exact_cards:
            self.endgame.solve(ties, self.win, subgame, matrix)
            return True
        if self.network is None:
            with gil:
                self.load_evaluator()
        if self.win and self.book.fill_matrix(ties, subgame, matrix):
            return True
        self.network.fill_matrix(ties, subgame, matrix)
        return False

    def matrix(self, ties, int exact_cards, mine, theirs, later, int stake, int lead):
        """A subgame's matrix as rows, and whether it is exact."""
        cdef Subgame subgame = checked_subgame(mine, theirs, later, stake, lead)
        cdef TieRule rule = TIE_RULES.index(ties)
        cdef Matrix matrix
        cdef bint exact
        with nogil:
            exact = self.fill_matrix(rule, &subgame, exact_cards, &matrix)
        return matrix_rows(&matrix), exact
