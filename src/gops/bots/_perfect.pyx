"""Perfect: the equilibrium, from a table or from a hidden-bid solution."""

from gops._core cimport MAX_CARDS, PublicState, RuleSet, nth_card, view_of
from gops.bots._base cimport MixedBot
from gops.solver._matrix cimport Equilibrium, Matrix, solve_matrix
from gops.solver._payoffs cimport Payoffs
from gops.solver.induction._layers cimport Solution, Subgame, subgame_of

from gops.bots.tables import hidden_mix, layers_to_play, open_table
from gops.engine.rules import PRIZE_ORDERS, TIE_RULES, Rules
from gops.errors import TableError
from gops.solver import MAX_EXACT_CARDS


cdef object rules_to_solve(const RuleSet* rules):
    """Stopping at a target changes no winner, so it is left out."""
    return Rules(
        rules.cards, rules.players, TIE_RULES[rules.ties],
        prize_order=PRIZE_ORDERS[rules.prize_order], open_bids=rules.open_bids,
    )


cdef class Perfect(MixedBot):
    """Plays to win, and cannot be beaten on average by any opponent.

    `table` is a Table or its folder. Without one, its first bid solves a deck of up to 10 cards,
    or any deck whose prizes come in a fixed order.

    With hidden bids, `table` is a `hidden.Solution`, its file or its folder, and Perfect is as
    exploitable as that solution. Without one, it solves up to 6 cards to within 0.001.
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
        if not rules.open_bids:
            with gil:
                view = view_of(rules_to_solve(rules), state, seat)
                for card, chance in hidden_mix(view, self.table).items():
                    mix[card] += chance
            return 0
        if solution[0] == NULL or rules.players != 2:
            with gil:
                layers = <Solution?>layers_to_play(rules_to_solve(rules), self.table)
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
