"""Perfect: the exact equilibrium, from a table."""

from gops._core cimport MAX_CARDS, PublicState, RuleSet, nth_card
from gops.bots._base cimport MixedBot
from gops.solver._matrix cimport Equilibrium, Matrix, solve_matrix
from gops.solver._payoffs cimport Payoffs
from gops.solver.induction._layers cimport Solution, Subgame, subgame_of

from gops.bots.tables import layers_to_play, open_table
from gops.engine.rules import PRIZE_ORDERS, TIE_RULES, Rules
from gops.errors import TableError
from gops.solver import MAX_EXACT_CARDS


cdef class Perfect(MixedBot):
    """Plays to win, and cannot be beaten on average by any opponent.

    `table` is a Table or its folder. Without one, its first bid solves a deck of up to 10 cards,
    or any deck whose prizes come in a fixed order.
    """

    cdef object table
    cdef void* solutions[MAX_CARDS + 1][4][3]  # By cards, tie rule and order of prizes.
    cdef list owned  # References to the solutions, which keep them alive.
    cdef list idle  # Payoffs that no thread is using, each with its last solve.

    def __cinit__(self):
        self.owned, self.idle = [], []

    def __init__(self, table=None):
        self.table = None if table is None else open_table(table)

    cdef int weigh(self, const PublicState* state, int seat, double* mix) except -1 nogil:
        cdef const RuleSet* rules = &state.rules
        cdef void** solution = &self.solutions[rules.cards][<int>rules.ties][<int>rules.prize_order]
        cdef Matrix matrix
        cdef Equilibrium best
        cdef int rank
        if solution[0] == NULL or rules.players != 2 or not rules.open_bids:
            with gil:
                wanted = Rules(
                    rules.cards, rules.players, TIE_RULES[rules.ties],
                    prize_order=PRIZE_ORDERS[rules.prize_order], open_bids=rules.open_bids,
                )
                layers = <Solution?>layers_to_play(wanted, self.table)
                self.owned.append(layers)
                solution[0] = <void*>layers
        cdef Subgame subgame = subgame_of(&state.position, seat)
        if not (<Solution>solution[0]).fill_matrix(&subgame, &matrix):
            with gil:
                self.solve_on_the_spot(rules, &subgame, &matrix)
        solve_matrix(&matrix, &best)
        for rank in range(matrix.rows):
            mix[nth_card(subgame.mine, rank)] += best.row_mix[rank]
        return 0

    cdef int solve_on_the_spot(
        self, const RuleSet* rules, const Subgame* subgame, Matrix* matrix
    ) except -1:
        """For the last rounds, which a slim table leaves out."""
        cdef Payoffs payoffs = self.idle.pop() if self.idle else Payoffs(True)
        cdef int exact_cards = MAX_EXACT_CARDS
        cdef bint exact
        with nogil:
            exact = payoffs.fill_matrix(rules, subgame, exact_cards, matrix)
        self.idle.append(payoffs)
        if not exact:
            raise TableError("the table lacks this position, as no play of its game leads to it")
        return 0

    def __getstate__(self):
        return super().__getstate__() | {"table": self.table}

    def __setstate__(self, state):
        super().__setstate__(state)
        Perfect.__init__(self, state["table"])
