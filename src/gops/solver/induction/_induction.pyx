"""One step of backward induction: a pattern's block, from the blocks of its children.

All games of a pattern have the same shape, so they are queued into batches for the kernel. Each row
of the block is then the mean of the games for the prizes that might be turned up.
"""

cimport cython
from libc.stdint cimport int16_t, uint32_t, uintptr_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from gops.solver.induction._patterns cimport MAX_ENTRIES
from gops._core cimport MAX_CARDS, CARRY, FIRST, MAX_POINTS
from gops.solver.induction._blocks cimport (
    FIRST_BITS, MARGIN, block_size, checksum_of, margins_of, open_run, values_of, words_of
)
from gops.solver._matrix cimport (
    BATCH_STRIDE, COMPACT_ONE, LANES, QUEUE, Margins, active_kernel, solve_batch
)
from gops.solver.induction._plan cimport (
    carries, is_mirrored, lead_gain, resize, row_width, rows_within,
)

# A game with a wider duality gap than this is solved again in double precision.
cdef float WIN_TOLERANCE = 5e-6
cdef float POINTS_TOLERANCE = 2e-5
# Only a forced result is stored as exactly 1 or -1.
cdef float NEARLY_ONE = 0.99999994

cdef enum:
    FAR = 1000  # Beyond any cell.
    SIDE = 12  # The most cards left in any layer.


cdef int reserve(Buffer* buffer, size_t size) except -1 nogil:
    if size > buffer.size:
        buffer.data = <char*>resize(buffer.data, 2 * size)
        buffer.size = 2 * size
    return 0


cdef inline int clip(int number, int low, int high) noexcept nogil:
    return max(low, min(number, high))


cdef struct Bounds:  # For each of my bids and of theirs, the cell from which it forces the result.
    int wins_from[SIDE]
    int loses_before[SIDE]


cdef inline void tighten(
    Bounds* bounds, int row, int column, const Run* run, int stake
) noexcept nogil:
    cdef int first = run.first - run.gain * stake
    bounds.wins_from[row] = max(bounds.wins_from[row], first + run.count)
    bounds.loses_before[column] = min(bounds.loses_before[column], first)


@cython.final
cdef class Induction:
    """The working memory of one thread."""

    def __cinit__(self):
        self.batch = <float*>((<uintptr_t>self.batch_space + MARGIN - 1) // MARGIN * MARGIN)

    def __dealloc__(self):
        free(self.blocks.data)
        free(self.values.data)
        free(self.games.data)
        free(self.cells.data)

    cdef int solve_pattern(
        self, const Plan* plan, int left, int index, bint compact
    ) except -1 nogil:
        """Append the block of one pattern to `blocks`."""
        cdef Block* block
        cdef int entry
        self.kernel, self.plan, self.compact = active_kernel(), plan, compact
        self.layer = &plan.layers[left]
        self.streak = self.layer.streaks[index]
        self.gap = self.queued = self.solved = self.tie_count = 0
        for entry in range(self.moves.rows * self.moves.columns):
            self.mirrored[entry] = is_mirrored(plan, self.moves.children[entry])
            if self.moves.outcomes[entry] == 0:
                self.tie_entries[self.tie_count] = entry
                self.tie_rows[self.tie_count] = entry // self.moves.columns
                self.tie_count += 1
        if left == 0:
            block = self.final_block()
        else:
            self.below = &plan.layers[left - 1]
            block = self.win_block() if plan.root.win else self.points_block()
        block.pattern, block.games, block.gap = self.layer.patterns[index], self.solved, self.gap
        block.checksum = checksum_of(block)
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
        cdef int rows = rows_within(self.layer, self.streak), row, awarded, cell, lead
        cdef uint32_t words[MAX_POINTS + 2]
        cdef int draws = 0
        if not self.plan.root.win:
            return self.new_block(0)
        for row in range(rows):
            awarded = self.layer.spent[0] - <int>self.layer.pots[row]
            words[row] = draws << FIRST_BITS
            for cell in range(row_width(self.plan, awarded)):
                lead = self.plan.root.lead - awarded + 2 * cell // lead_gain(self.plan)
                words[row] += lead < 0
                draws += lead == 0
        words[rows] = draws << FIRST_BITS
        cdef Block* block = self.new_block(draws)
        memcpy(words_of(block), words, (rows + 1) * sizeof(uint32_t))
        return block

    cdef void flush(self, int count) noexcept nogil:
        """Solve the first games of the queue, and move any others to its front."""
        cdef float tolerance = WIN_TOLERANCE if self.plan.root.win else POINTS_TOLERANCE
        cdef float* values = <float*>self.values.data + LANES + self.solved
        cdef int lane = 0, entry
        cdef float* front
        while lane < count:
            self.gap = max(self.gap, solve_batch(
                self.kernel, self.batch + lane, self.moves.rows, self.moves.columns,
                min(count - lane, LANES), tolerance, values + lane,
            ))
            lane += LANES
        self.solved += count
        self.queued -= count
        for entry in range(self.moves.rows * self.moves.columns if self.queued else 0):
            front = self.batch + entry * BATCH_STRIDE
            memcpy(front, front + count, LANES * sizeof(float))

    cdef Block* points_block(self) except NULL nogil:
        cdef const Layer* below = self.below
        cdef int entries = self.moves.rows * self.moves.columns, left = self.layer.left
        cdef int entry, streak, last, row, rank
        cdef Margins margins[MAX_ENTRIES]
        cdef double total
        for entry in range(entries):
            margins[entry] = Margins(
                margins_of(self.children[entry]), -1 if self.mirrored[entry] else 1,
                self.moves.outcomes[entry], carries(self.plan) and self.moves.outcomes[entry] == 0,
            )
        reserve(&self.values, (rows_within(below, self.streak + 1) + 2 * LANES) * sizeof(float))
        for streak in range(1, self.streak + 2):
            row, last = rows_within(below, streak - 1), rows_within(below, streak)
            while row < last:
                self.kernel.read_margins(
                    self.batch, margins, entries, row, below.row_sets, below.pots
                )
                self.queued = min(last - row, LANES)
                self.flush(self.queued)
                row += LANES

        cdef const float* games = <float*>self.values.data + LANES
        cdef Block* block = self.new_block(0)
        for row in range(<int>block.rows):
            total = 0
            for rank in range(left):
                total += games[self.layer.sources[row * left + rank] - below.set_count]
            margins_of(block)[row] = total / left
        return block

    cdef Block* win_block(self) except NULL nogil:
        cdef size_t game_rows = rows_within(self.below, self.streak + 1)
        cdef size_t widest = row_width(self.plan, MAX_POINTS)
        cdef int rows = rows_within(self.layer, self.streak), later, row, first, cell, stored = 0
        reserve(&self.values, (game_rows * widest + 3 * LANES) * sizeof(float))
        reserve(&self.games, game_rows * sizeof(Run))
        reserve(&self.cells, (rows + 1 + rows * widest + LANES) * sizeof(float))
        for later in range(self.below.set_count):
            self.play_to_win(later)
        self.flush(self.queued)

        cdef uint32_t* words = <uint32_t*>self.cells.data
        cdef float* cells = <float*>(words + rows + 1)
        for row in range(rows):
            words[row] = stored << FIRST_BITS
            stored += self.average_games(row, cells + stored, &first)
            words[row] |= first
        words[rows] = stored << FIRST_BITS

        cdef Block* block = self.new_block(stored)
        memcpy(words_of(block), words, (rows + 1) * sizeof(uint32_t))
        cdef float* wide = <float*>values_of(block)
        cdef int16_t* narrow = <int16_t*>values_of(block)
        if self.compact:
            for cell in range(stored):
                # Shifted positive, so that truncating rounds to the nearest.
                narrow[cell] = clip(
                    <int>(cells[cell] * COMPACT_ONE + <float>(COMPACT_ONE + 0.5)) - COMPACT_ONE,
                    1 - COMPACT_ONE, COMPACT_ONE - 1,
                )
        else:
            for cell in range(stored):
                wide[cell] = max(-NEARLY_ONE, min(cells[cell], NEARLY_ONE))
        return block

    cdef void play_to_win(self, int later) noexcept nogil:
        """Queue the undecided games that have this set of prizes to come."""
        cdef int rows = self.moves.rows, columns = self.moves.columns, entries = rows * columns
        cdef int spent = self.below.spent[later], gain = lead_gain(self.plan)
        cdef int ties = self.plan.root.ties, sets = self.below.set_count
        cdef int entry, row, column, tie, streak, game, stake, width, first, last
        cdef Run runs[MAX_ENTRIES + MAX_CARDS]
        cdef Run* games = <Run*>self.games.data
        cdef Bounds won, lost, tied
        for row in range(SIDE):
            won.wins_from[row], won.loses_before[row] = -FAR, FAR
        lost = won
        for row in range(rows):
            for column in range(columns):
                entry = row * columns + column
                open_run(
                    self.children[entry], later, row_width(self.plan, spent), self.mirrored[entry],
                    self.compact, &runs[entry],
                )
                runs[entry].gain = gain * (self.moves.outcomes[entry] + 1) // 2
                if self.moves.outcomes[entry]:
                    tighten(&won if runs[entry].gain else &lost, row, column, &runs[entry], 0)
        # A coin toss averages losing the tie, in its own entry, and winning it, in a spare one.
        for tie in range(self.tie_count if ties == FIRST else 0):
            runs[entries + tie] = runs[self.tie_entries[tie]]
            runs[entries + tie].gain = gain

        for streak in range(1, self.streak + 2):
            for game in range(
                self.below.first_row[streak * sets + later],
                self.below.first_row[streak * sets + later + 1],
            ):
                stake = <int>self.below.pots[game]
                width = row_width(self.plan, spent - stake)
                for row in range(SIDE):
                    tied.wins_from[row] = max(
                        won.wins_from[row] - gain * stake, lost.wins_from[row]
                    )
                    tied.loses_before[row] = min(
                        won.loses_before[row] - gain * stake, lost.loses_before[row]
                    )
                for tie in range(self.tie_count):
                    entry, row = self.tie_entries[tie], self.tie_rows[tie]
                    column = entry - row * columns
                    if ties == CARRY:
                        open_run(
                            self.children[entry], game, width, self.mirrored[entry], self.compact,
                            &runs[entry],
                        )
                    elif ties == FIRST:
                        tighten(&tied, row, column, &runs[entries + tie], stake)
                    tighten(&tied, row, column, &runs[entry], stake)
                first, last = -FAR, FAR
                for column in range(columns):
                    first = max(first, tied.loses_before[column])
                for row in range(rows):
                    last = min(last, tied.wins_from[row])
                first = clip(first, 0, width)
                last = clip(last, first, width)
                games[game].values = <float*>self.values.data + LANES + self.solved + self.queued
                games[game].first, games[game].count = first, last - first
                games[game].gain = games[game].mirrored = 0
                self.queue_leads(runs, stake, first, last)

    cdef void queue_leads(self, const Run* runs, int stake, int first, int last) noexcept nogil:
        cdef int entries = self.moves.rows * self.moves.columns, count, tie, lane
        cdef int tosses = self.tie_count if self.plan.root.ties == FIRST else 0
        cdef float* lanes
        cdef float* toss
        while first < last:
            count = min(last - first, LANES)
            lanes = self.batch + self.queued
            self.kernel.read_runs(lanes, runs, entries + tosses, first, stake, self.compact)
            for tie in range(tosses):
                toss = lanes + self.tie_entries[tie] * BATCH_STRIDE
                for lane in range(LANES):
                    toss[lane] = (toss[lane] + lanes[(entries + tie) * BATCH_STRIDE + lane]) / 2
            self.queued += count
            if self.queued >= QUEUE:
                self.flush(QUEUE)
            first += count

    cdef int average_games(self, int row, float* cells, int* first) noexcept nogil:
        """Write the undecided cells of one row. Returns their count, and the first in `first`."""
        cdef int left = self.layer.left, low = FAR, high = 0, rank, lane, cell
        cdef Run runs[MAX_CARDS]
        cdef float totals[LANES]
        for rank in range(left):
            runs[rank] = (<Run*>self.games.data)[self.layer.sources[row * left + rank]]
            low = min(low, runs[rank].first)
            high = max(high, runs[rank].first + runs[rank].count)
        for cell in range(low, high, 16):
            self.kernel.read_runs(self.batch, runs, left, cell, 0, False)
            memset(totals, 0, sizeof(totals))
            for rank in range(left):
                for lane in range(LANES):
                    totals[lane] += self.batch[rank * BATCH_STRIDE + lane]
            for lane in range(LANES):
                cells[cell - low + lane] = totals[lane] / left
        first[0] = low
        return high - low
