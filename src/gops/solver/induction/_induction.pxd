cimport cython

from gops.kernel._kernel cimport OUTCOMES, Entries, Kernel, Line, Span
from gops.solver.induction._blocks cimport Block
from gops.solver.induction._leads cimport Bounds
from gops.solver.induction._patterns cimport MAX_ENTRIES, Moves
from gops.solver.induction._plan cimport Layer, Plan


cdef struct Buffer:
    char* data
    size_t used
    size_t size


cdef struct Child:  # Where one pair of bids leads.
    const Block* block
    bint mirrored
    int row
    int column


@cython.final
cdef class Induction:
    cdef Buffer blocks  # The output, one block after another.
    # The caller fills in these two for the pattern in hand.
    cdef Moves moves
    cdef const Block* children[MAX_ENTRIES]

    cdef const Kernel* kernel
    cdef const Plan* plan
    cdef const Layer* layer
    cdef const Layer* below
    cdef int streak
    cdef bint compact
    cdef Entries entries[OUTCOMES]
    cdef Child sorted_children[OUTCOMES][MAX_ENTRIES]  # In the order of `entries`.
    cdef int open_rows[OUTCOMES]  # Of the children, that the entries read.
    cdef Bounds won  # Of the entries in which my bid is higher, at a stake of 0.
    cdef Bounds lost
    cdef Buffer values  # Of the games, in the order they were queued.
    cdef Buffer games  # For each row of the layer below, its GameValues.
    cdef Buffer cells  # The block's undecided cells, before they are packed.
    cdef void* space  # Holds the next two, aligned.
    cdef Line* lines
    cdef float* batch
    cdef int queued
    cdef int solved
    cdef float gap

    cdef int solve_pattern(
        self, const Plan* plan, int left, int index, bint compact
    ) except -1 nogil
    cdef Block* new_block(self, size_t values) except NULL nogil
    cdef Block* final_block(self) except NULL nogil
    cdef void solve_lanes(self, int first, int count, float* values) noexcept nogil
    cdef Block* points_block(self) except NULL nogil
    cdef Block* win_block(self) except NULL nogil
    cdef void pack_cells(self, const float* cells, int count, char* values) noexcept nogil
    cdef void sort_entries(self) noexcept nogil
    cdef void queue_games(self, int later) noexcept nogil
    cdef void open_entries(self, int outcome, int row) noexcept nogil
    cdef void bound_entries(self, int outcome, int cells_won, Bounds* bounds) noexcept nogil
    cdef Span find_leads(self, int game) noexcept nogil
    cdef void read_entries(self, int outcome, Span cells) noexcept nogil
    cdef void read_ties(self, int game, Span leads) noexcept nogil
    cdef void toss_ties(self, int game, Span leads, int stake) noexcept nogil
    cdef void queue_leads(self, int game) noexcept nogil
    cdef void flush(self, int count) noexcept nogil
    cdef Span average_games(self, int row, float* cells) noexcept nogil
