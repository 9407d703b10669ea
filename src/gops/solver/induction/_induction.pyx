"""One step of backward induction: a pattern's block, from the blocks of its children.

All games of a pattern have the same shape, so they are queued into batches for the kernel. Each row
of the block is then the mean of the games for the prizes that might be turned up.
"""

cimport cython
from libc.stdint cimport int16_t, uint8_t, uint32_t, uintptr_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from gops._core cimport MAX_POINTS
from gops.kernel._kernel cimport (
    BATCH_STRIDE, COMPACT_ONE, FIRST_BITS, LANES, OUTCOMES, TIED, WIDEST_ROW, GameValues, Margins,
    active_kernel,
)
from gops.solver._matrix cimport solve_batch
from gops.solver.induction._blocks cimport (
    MARGIN, block_size, margins_of, runs_of, values_of, words_of
)
from gops.solver.induction._patterns cimport MAX_ENTRIES
from gops.solver.induction._plan cimport (
    carries, is_mirrored, lead_gain, points_awarded, ranks_of, reached_of, resize, row_width,
    rows_within,
)

# A game with a wider duality gap than this is solved again in double precision.
cdef float WIN_TOLERANCE = 4.5e-6
cdef float POINTS_TOLERANCE = 2e-5
# Only a forced result is stored as exactly 1 or -1.
cdef float NEARLY_ONE = 0.99999994


cdef inline float within(float limit, float value) noexcept nogil:
    return max(-limit, min(limit, value))  # In this order, even if the value is not a number.


cdef void solve_queued(void* induction, int count) noexcept nogil:
    cdef int lane = 0
    while lane < count:
        (<Induction>induction).solve_lanes(
            lane, min(count - lane, LANES), (<Induction>induction).queue.values + lane
        )
        lane += LANES


cdef int reserve(Buffer* buffer, size_t size) except -1 nogil:
    if size > buffer.size:
        buffer.data = <char*>resize(buffer.data, 2 * size)
        buffer.size = 2 * size
    return 0


@cython.final
cdef class Induction:
    """The working memory of one thread."""

    def __cinit__(self):
        cdef size_t batch_bytes = MAX_ENTRIES * BATCH_STRIDE * sizeof(float)
        self.space = resize(NULL, MARGIN + MAX_ENTRIES * sizeof(Line) + batch_bytes)
        self.lines = <Line*>((<uintptr_t>self.space + MARGIN - 1) // MARGIN * MARGIN)
        # The kernel solves the lanes that hold no game too.
        self.batch = <float*>memset(self.lines + MAX_ENTRIES, 0, batch_bytes)

    def __dealloc__(self):
        free(self.space)
        free(self.blocks.data)
        free(self.values.data)
        free(self.games.data)
        free(self.cells.data)

    cdef int solve_pattern(
        self, const Plan* plan, int left, int index, bint compact
    ) except -1 nogil:
        """Append the block of one pattern to `blocks`, without its checksum."""
        cdef Block* block
        self.kernel, self.plan, self.compact = active_kernel(), plan, compact
        self.layer = &plan.layers[left]
        self.streak = self.layer.streaks[index]
        self.gap = self.solved = 0
        if left == 0:
            block = self.final_block()
        else:
            self.below = &plan.layers[left - 1]
            block = self.win_block() if plan.root.win else self.points_block()
        block.pattern, block.games, block.gap = self.layer.patterns[index], self.solved, self.gap
        return 0

    cdef Block* new_block(self, size_t values) except NULL nogil:
        cdef int rows = rows_within(self.layer, self.streak)
        cdef size_t size = block_size(rows, values, self.plan.root.win, self.compact)
        reserve(&self.blocks, self.blocks.used + size)
        cdef Block* block = <Block*>(self.blocks.data + self.blocks.used)
        self.blocks.used += size
        memset(block, 0, size)
        block.size, block.rows = size, rows
        return block

    cdef Block* final_block(self) except NULL nogil:
        """With no cards left the lead decides. A row stores its draw, a 0, if it can have one."""
        cdef int rows = rows_within(self.layer, self.streak), row, awarded, rank, cell, lead
        cdef uint32_t words[MAX_POINTS + 2]
        cdef int draws = 0
        if not self.plan.root.win:
            return self.new_block(0)
        for row in range(rows):
            awarded = points_awarded(self.layer, row)
            words[row] = draws << FIRST_BITS
            for rank in range(self.layer.rows[row].reached):
                cell = reached_of(self.layer, row)[rank]
                lead = self.plan.root.lead - awarded + 2 * cell // lead_gain(self.plan)
                words[row] += lead < 0
                draws += lead == 0
        words[rows] = draws << FIRST_BITS
        cdef Block* block = self.new_block(draws)
        memcpy(words_of(block), words, (rows + 1) * sizeof(uint32_t))
        return block

    cdef void solve_lanes(self, int first, int count, float* values) noexcept nogil:
        """Solve up to LANES games of the batch."""
        cdef float tolerance = WIN_TOLERANCE if self.plan.root.win else POINTS_TOLERANCE
        self.solved += count
        self.gap = solve_batch(
            self.kernel, self.batch + first, self.moves.rows, self.moves.columns, count, tolerance,
            values, self.gap,
        )

    cdef Block* points_block(self) except NULL nogil:
        cdef const Layer* below = self.below
        cdef int entries = self.moves.rows * self.moves.columns, turn_ups = self.layer.turn_ups
        cdef int entry, streak, last, row, rank
        cdef Margins margins[MAX_ENTRIES]
        cdef double total
        for entry in range(entries):
            margins[entry] = Margins(
                margins_of(self.children[entry]),
                -1 if is_mirrored(self.plan, self.moves.children[entry]) else 1,
                self.moves.outcomes[entry], carries(self.plan) and self.moves.outcomes[entry] == 0,
            )
        reserve(&self.values, (rows_within(below, self.streak + 1) + LANES) * sizeof(float))
        cdef float* games = <float*>self.values.data  # By row of the layer below.
        for streak in range(1, self.streak + 2):
            row, last = rows_within(below, streak - 1), rows_within(below, streak)
            while row < last:
                self.kernel.read_margins(
                    self.batch, margins, entries, row, below.row_sets, below.pots
                )
                self.solve_lanes(0, min(last - row, LANES), games + row)
                row += LANES

        cdef Block* block = self.new_block(0)
        for row in range(<int>block.rows):
            total = 0
            for rank in range(turn_ups):
                total += games[self.layer.sources[row * turn_ups + rank]]
            margins_of(block)[row] = total / turn_ups
        return block

    cdef Block* win_block(self) except NULL nogil:
        """Solve the undecided games for each set of later prizes, then average them into rows."""
        cdef size_t game_rows = rows_within(self.below, self.streak + 1)
        cdef size_t widest = row_width(self.plan, MAX_POINTS)
        cdef int rows = rows_within(self.layer, self.streak), row, stored = 0
        cdef Span span
        reserve(&self.values, (game_rows * widest + 2 * WIDEST_ROW + LANES) * sizeof(float))
        reserve(&self.games, game_rows * sizeof(GameValues))
        reserve(&self.cells, (rows + 1 + rows * widest + LANES) * sizeof(float))
        self.start_queue()
        self.kernel.queue_games(&self.queue, self.below.set_count)

        cdef uint32_t* words = <uint32_t*>self.cells.data
        cdef float* cells = <float*>(words + rows + 1)
        for row in range(rows):
            span = self.average_games(row, cells + stored)
            words[row] = stored << FIRST_BITS | span.first
            stored += span.last - span.first
        words[rows] = stored << FIRST_BITS

        cdef Block* block = self.new_block(stored)
        memcpy(words_of(block), words, (rows + 1) * sizeof(uint32_t))
        self.pack_cells(cells, stored, values_of(block))
        return block

    cdef void pack_cells(self, const float* cells, int count, char* values) noexcept nogil:
        cdef float* wide = <float*>values
        cdef int16_t* narrow = <int16_t*>values
        cdef float shift = COMPACT_ONE + 0.5  # Truncating a positive number then rounds it.
        cdef int cell
        if self.compact:
            for cell in range(count):
                narrow[cell] = (
                    <int>(within(COMPACT_ONE - 1, cells[cell] * COMPACT_ONE) + shift) - COMPACT_ONE
                )
        else:
            for cell in range(count):
                wide[cell] = within(NEARLY_ONE, cells[cell])

    cdef void start_queue(self) noexcept nogil:
        cdef Queue* queue = &self.queue
        cdef const Layer* below = self.below
        queue.ties, queue.compact = self.plan.root.rules.ties, self.compact
        queue.my_bids, queue.their_bids = self.moves.rows, self.moves.columns
        queue.rows, queue.game_count = below.rows, rows_within(below, self.streak + 1)
        queue.stride, queue.cells, queue.ranks = below.stride, below.reached, below.ranks
        queue.ranks_after, queue.games = below.ranks_after, <GameValues*>self.games.data
        queue.batch, queue.queued = self.batch, 0
        queue.values = <float*>self.values.data + WIDEST_ROW  # A row's lower ranks may be read too.
        queue.solve, queue.solver = solve_queued, <void*>self
        self.sort_entries()

    cdef void sort_entries(self) noexcept nogil:
        """Sort the entries of the matrix into those that I lose, tie and win."""
        cdef int columns = self.moves.columns, count = 0, outcome, first, entry
        cdef bint mirrored
        for outcome in range(OUTCOMES):
            first = count
            for entry in range(self.moves.rows * columns):
                if self.moves.outcomes[entry] == outcome - TIED:
                    mirrored = is_mirrored(self.plan, self.moves.children[entry])
                    self.entries[count] = Entry(
                        runs_of(self.children[entry], mirrored), entry // columns, entry % columns,
                        entry * BATCH_STRIDE,
                    )
                    count += 1
            self.queue.entries[outcome] = self.entries + first
            self.queue.lines[outcome] = self.lines + first
            self.queue.entry_counts[outcome] = count - first

    cdef Span average_games(self, int row, float* cells) noexcept nogil:
        """Write the undecided cells of one row that are reached, and return their ranks."""
        cdef const GameValues* games = <GameValues*>self.games.data
        cdef const int* sources = self.layer.sources + row * self.layer.turn_ups
        cdef Span span = Span(WIDEST_ROW, 0)
        cdef int rank
        for rank in range(self.layer.turn_ups):
            span.first = min(span.first, games[sources[rank]].span.first)
            span.last = max(span.last, games[sources[rank]].span.last)
        cdef const uint8_t* ranks = ranks_of(self.layer, row)
        cdef const uint8_t* reached = reached_of(self.layer, row)
        cdef int width = row_width(self.plan, points_awarded(self.layer, row))
        cdef Span kept = Span(ranks[min(span.first, width)], ranks[min(span.last, width)])
        if kept.first == kept.last:
            return kept
        span = Span(reached[kept.first], reached[kept.last - 1] + 1)
        self.kernel.average_games(cells, games, sources, self.layer.turn_ups, span)
        if kept.last - kept.first < span.last - span.first:
            for rank in range(kept.first, kept.last):
                cells[rank - kept.first] = cells[reached[rank] - span.first]
        return kept
