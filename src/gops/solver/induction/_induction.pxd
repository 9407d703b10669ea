cimport cython

from gops._core cimport MAX_CARDS
from gops._kernel cimport BATCH_STRIDE, Kernel, Run
from gops.solver.induction._blocks cimport Block
from gops.solver.induction._leads cimport Bounds, Span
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
    cdef bint mirrored[MAX_ENTRIES]
    cdef int tie_entries[MAX_CARDS]
    cdef int tie_rows[MAX_CARDS]
    cdef int tie_columns[MAX_CARDS]
    cdef int tie_count
    cdef int tosses  # The ties that a coin decides.
    cdef Run runs[MAX_ENTRIES + MAX_CARDS]  # For each entry, then a spare one for each toss.
    cdef Bounds won  # Of the entries in which my bid is higher, at a stake of 0.
    cdef Bounds lost
    cdef Buffer values  # Of the games, in the order they were queued.
    cdef Buffer games  # For each row of the layer below, where its games are in `values`.
    cdef Buffer cells  # The block's undecided cells, before they are packed.
    cdef float batch_space[(MAX_ENTRIES + MAX_CARDS + 1) * BATCH_STRIDE]
    cdef float* batch
    cdef int queued
    cdef int solved
    cdef float gap

    cdef int solve_pattern(
        self, const Plan* plan, int left, int index, bint compact
    ) except -1 nogil
    cdef Block* new_block(self, size_t values) except NULL nogil
    cdef Block* final_block(self) except NULL nogil
    cdef void flush(self, int count) noexcept nogil
    cdef Block* points_block(self) except NULL nogil
    cdef Block* win_block(self) except NULL nogil
    cdef void pack_cells(self, const float* cells, int count, char* values) noexcept nogil
    cdef void queue_games(self, int later) noexcept nogil
    cdef void open_entries(self, int later) noexcept nogil
    cdef Span open_ties(self, int game, int stake, int awarded) noexcept nogil
    cdef void queue_leads(self, int stake, Span leads) noexcept nogil
    cdef int average_games(self, int row, float* cells, int* first) noexcept nogil
