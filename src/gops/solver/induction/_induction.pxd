cimport cython

from gops.kernel._kernel cimport Entry, Kernel, Line, Queue, Span
from gops.solver.induction._blocks cimport Block
from gops.solver.induction._patterns cimport MAX_ENTRIES, Moves
from gops.solver.induction._plan cimport Layer, Plan


cdef struct Buffer:
    char* data
    size_t used
    size_t size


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
    cdef Queue queue
    cdef Entry entries[MAX_ENTRIES]  # Those that I lose, then those that I tie, then the others.
    cdef Buffer values  # Of the games, in the order they were queued.
    cdef Buffer games  # For each row of the layer below, its GameValues.
    cdef Buffer cells  # The block's undecided cells, before they are packed.
    cdef void* space  # Holds the next two, aligned.
    cdef Line* lines
    cdef float* batch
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
    cdef void start_queue(self) noexcept nogil
    cdef void sort_entries(self) noexcept nogil
    cdef Span average_games(self, int row, float* cells) noexcept nogil
