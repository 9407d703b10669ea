"""The payoff of each pair of bids, from the best source that there is for the position."""

cimport cython
from libc.stdlib cimport free

from gops._core cimport SHUFFLED, count_cards, native_rules
from gops.solver._matrix cimport Equilibrium, solve_matrix
from gops.solver.induction._layers cimport checked_subgame, matrix_rows
from gops.solver.induction._plan cimport resize

from gops.engine.rules import PRIZE_ORDERS, TIE_RULES, Rules
from gops.solver.evaluator.shipped import network, opening_book
from gops.solver.whole import shared_layers


cdef inline bint is_solved(
    const RuleSet* rules, const Subgame* subgame, int exact_cards
) noexcept nogil:
    """The evaluator knows only shuffled prizes."""
    return count_cards(subgame.mine) <= exact_cards or rules.prize_order != SHUFFLED


cdef double value_of(const Matrix* matrix) noexcept nogil:
    cdef Equilibrium best
    solve_matrix(matrix, &best)
    return best.value + 0.0  # Never -0.0.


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
        """Returns whether it is exact. A hand of up to `exact_cards` is solved if need be."""
        if self.look_up(rules, subgame, exact_cards, matrix):
            return True
        self.fill_matrices(rules, subgame, 1, exact_cards, matrix)
        return is_solved(rules, subgame, exact_cards)

    cdef int look_up(
        self, const RuleSet* rules, const Subgame* subgame, int exact_cards, Matrix* matrix
    ) except -1 nogil:
        """Try the table, and for a large hand the whole game of a fixed order, or else the book."""
        if self.table is not None and self.table.fill_matrix(subgame, matrix):
            return True
        if count_cards(subgame.mine) <= exact_cards:
            return False
        if rules.prize_order != SHUFFLED:
            self.load_fixed_game(rules)
            return self.fixed_game.fill_matrix(subgame, matrix)
        if self.network is None:
            with gil:
                self.load_evaluator()
        return self.win and self.book.fill_matrix(rules.ties, subgame, matrix)

    cdef int fill_matrices(
        self, const RuleSet* rules, const Subgame* subgames, int count, int exact_cards,
        Matrix* matrices,
    ) except -1 nogil:
        """For subgames with the same later prizes, which `look_up` did not find."""
        cdef int index
        if not is_solved(rules, subgames, exact_cards):
            return self.network.fill_matrices(rules.ties, subgames, count, matrices)
        for index in range(count):
            if not self.endgame.recall(rules, self.win, subgames + index, matrices + index):
                # One solve covers them all, unless they are made up and their leads do not fit.
                self.endgame.solve(rules, self.win, subgames + index, 1 if index else count)
                self.endgame.fill_matrix(subgames + index, matrices + index)
        return 0

    def matrix(self, rules, int exact_cards, mine, theirs, later, int stake, int lead):
        """A subgame's matrix as rows, and whether it is exact."""
        cdef Subgame subgame = checked_subgame(mine, theirs, later, stake, lead)
        cdef RuleSet native = native_rules(rules)
        cdef Matrix matrix
        cdef bint exact
        with nogil:
            exact = self.fill_matrix(&native, &subgame, exact_cards, &matrix)
        return matrix_rows(&matrix), exact

    def values(self, rules, int exact_cards, later, list sides):
        """The values of subgames with the same later prizes, which share most of the work.

        Each of `sides` has the two hands, the stake and the lead.
        """
        cdef RuleSet native = native_rules(rules)
        cdef Subgame* subgames = NULL
        cdef Matrix* matrices = NULL
        cdef int count = 0, index
        values, places = [0.0] * len(sides), []
        try:
            subgames = <Subgame*>resize(NULL, len(sides) * sizeof(Subgame))
            matrices = <Matrix*>resize(NULL, len(sides) * sizeof(Matrix))
            for place, (mine, theirs, stake, lead) in enumerate(sides):
                subgames[count] = checked_subgame(mine, theirs, later, stake, lead)
                if self.look_up(&native, subgames + count, exact_cards, matrices):
                    values[place] = value_of(matrices)
                else:
                    places.append(place)
                    count += 1
            if count:
                with nogil:
                    self.fill_matrices(&native, subgames, count, exact_cards, matrices)
            for index in range(count):
                values[places[index]] = value_of(matrices + index)
        finally:
            free(subgames)
            free(matrices)
        return values
