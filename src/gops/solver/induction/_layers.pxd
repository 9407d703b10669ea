cimport cython
from libc.stdint cimport uint8_t, uint32_t

from gops._core cimport MAX_CARDS, Position, RuleSet, TieRule, lead_of, stake_of
from gops.solver.induction._blocks cimport Block
from gops.solver.induction._induction cimport Buffer, Induction
from gops.solver._matrix cimport Matrix
from gops.solver.induction._plan cimport Plan, Subgame


cdef struct Slot:  # Where a pattern's block is.
    const Block* block
    uint32_t size
    bint checked


cdef class Solution:
    cdef const Plan* plan
    cdef bint compact
    cdef Slot* slots[MAX_CARDS]

    cdef int reset(self, const Plan* plan) except -1 nogil
    cdef void clear(self) noexcept nogil
    cdef bint is_for(self, const RuleSet* rules) noexcept nogil
    cdef const Block* block_at(self, int left, int index) except NULL nogil
    cdef int induce(self, Induction work, int left, int index) except -1 nogil
    cdef int look_up(self, const Position* after, double* value) except -1 nogil
    cdef int fill_matrix(self, const Subgame* subgame, Matrix* matrix) except -1 nogil


@cython.final
cdef class Endgame(Solution):
    cdef Plan own_plan
    cdef Induction work
    cdef Buffer layers[MAX_CARDS]
    cdef bint solved

    cdef int recall(
        self, const RuleSet* rules, bint win, const Subgame* subgame, Matrix* matrix
    ) except -1 nogil
    cdef int solve(
        self, const RuleSet* rules, bint win, const Subgame* subgames, int count
    ) except -1 nogil
    cdef void keep_layer(self, int left) noexcept nogil


cdef Subgame checked_subgame(object mine, object theirs, object later, int stake, int lead) except *
cdef list matrix_rows(const Matrix* matrix)
cdef int positions_after(
    TieRule ties, const Subgame* subgame, int row, int column, Position* after
) noexcept nogil


cdef inline Subgame subgame_of(const Position* position, int seat) noexcept nogil:
    return Subgame(
        position.hands[seat], position.hands[1 - seat], position.later,
        stake_of(position), lead_of(position, seat),
    )
