"""The payoff of each pair of bids, from the best source that there is for the position."""

cimport cython

from gops._core cimport SHUFFLED, count_cards, native_rules
from gops.solver.induction._layers cimport checked_subgame, matrix_rows

from gops.engine.rules import PRIZE_ORDERS, TIE_RULES, Rules
from gops.solver.evaluator.shipped import network, opening_book
from gops.solver.whole import shared_layers


@cython.final
cdef class Payoffs:
    """It keeps its last exact solve for the rounds that follow, so each thread needs its own."""

    def __cinit__(self, bint win, Solution table=None):
        self.win, self.table, self.endgame = win, table, Endgame()

    cdef int load_evaluator(self) except -1:
        self.book, self.network = opening_book(), network("win" if self.win else "points")
        return 0

    cdef int load_fixed_game(self, const RuleSet* rules) except -1 nogil:
        if self.fixed_game is not None and self.fixed_game.is_for(rules):
            if self.fixed_game.plan.layer_count == rules.cards:
                return 0
        with gil:
            order = PRIZE_ORDERS[rules.prize_order]
            wanted = Rules(rules.cards, ties=TIE_RULES[rules.ties], prize_order=order)
            self.fixed_game = shared_layers(wanted, "win" if self.win else "points")
        return 0

    cdef int fill_matrix(
        self, const RuleSet* rules, const Subgame* subgame, int exact_cards, Matrix* matrix
    ) except -1 nogil:
        """Try the table, a solve of up to `exact_cards` in hand, the book, and then the evaluator.

        A fixed order needs neither of the last two, as its whole game is solved. Returns whether
        the matrix is exact.
        """
        if self.table is not None and self.table.fill_matrix(subgame, matrix):
            return True
        if count_cards(subgame.mine) > exact_cards and rules.prize_order != SHUFFLED:
            self.load_fixed_game(rules)
            if self.fixed_game.fill_matrix(subgame, matrix):  # It lacks only made-up positions.
                return True
        if count_cards(subgame.mine) <= exact_cards or rules.prize_order != SHUFFLED:
            self.endgame.solve(rules, self.win, subgame, matrix)
            return True
        if self.network is None:
            with gil:
                self.load_evaluator()
        if self.win and self.book.fill_matrix(rules.ties, subgame, matrix):
            return True
        self.network.fill_matrix(rules.ties, subgame, matrix)
        return False

    def matrix(self, rules, int exact_cards, mine, theirs, later, int stake, int lead):
        """A subgame's matrix as rows, and whether it is exact."""
        cdef Subgame subgame = checked_subgame(mine, theirs, later, stake, lead)
        cdef RuleSet native = native_rules(rules)
        cdef Matrix matrix
        cdef bint exact
        with nogil:
            exact = self.fill_matrix(&native, &subgame, exact_cards, &matrix)
        return matrix_rows(&matrix), exact
