"""One step of backward induction: a pattern's block, from the blocks of its children.

All games of a pattern have the same shape, so they are queued into batches for the kernel. Each row
of the block is then the mean of the games for the prizes that might be turned up.
"""

cimport cython
from libc.stdint cimport int16_t, uint32_t, uintptr_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from gops._core cimport MAX_CARDS, FIRST, MAX_POINTS
from gops._kernel cimport BATCH_STRIDE, COMPACT_ONE, LANES, QUEUE, Margins, active_kernel
from gops.solver._matrix cimport solve_batch
from gops.solver.induction._blocks cimport (
    FIRST_BITS, MARGIN, block_size, margins_of, open_run, values_of, words_of
)
from gops.solver.induction._leads cimport FAR, clear_bounds, clip, join_bounds, tighten, undecided
from gops.solver.induction._patterns cimport MAX_ENTRIES
from gops.solver.induction._plan cimport (
    carries, is_mirrored, lead_gain, resize, row_width, rows_within,
)

# A game with a wider duality gap than this is solved again in double precision.
cdef float WIN_TOLERANCE = 5e-6
cdef float POINTS_TOLERANCE = 2e-5
# Only a forced result is stored as exactly 1 or -1.
cdef float NEARLY_ONE = 0.99999994


cdef int reserve(Buffer* buffer, size_t size) except -1 nogil:
    if size > buffer.size:
        buffer.data = <char*>resize(buffer.data, 2 * size)
        buffer.size = 2 * size
    return 0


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
        """Append the block of one pattern to `blocks`, without its checksum."""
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
                self.tie_columns[self.tie_count] = entry % self.moves.columns
                self.tie_count += 1
        self.tosses = self.tie_count if plan.root.ties == FIRST else 0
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
        """Solve the undecided games for each set of later prizes, then average them into rows."""
        cdef size_t game_rows = rows_within(self.below, self.streak + 1)
        cdef size_t widest = row_width(self.plan, MAX_POINTS)
        cdef int rows = rows_within(self.layer, self.streak), later, row, first, stored = 0
        reserve(&self.values, (game_rows * widest + 3 * LANES) * sizeof(float))
        reserve(&self.games, game_rows * sizeof(Run))
        reserve(&self.cells, (rows + 1 + rows * widest + LANES) * sizeof(float))
        for later in range(self.below.set_count):
            self.queue_games(later)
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
        self.pack_cells(cells, stored, values_of(block))
        return block

    cdef void pack_cells(self, const float* cells, int count, char* values) noexcept nogil:
        cdef float* wide = <float*>values
        cdef int16_t* narrow = <int16_t*>values
        cdef int cell
        if self.compact:
            for cell in range(count):
                # Shifted positive, so that truncating rounds to the nearest.
                narrow[cell] = clip(
                    <int>(cells[cell] * COMPACT_ONE + <float>(COMPACT_ONE + 0.5)) - COMPACT_ONE,
                    1 - COMPACT_ONE, COMPACT_ONE - 1,
                )
        else:
            for cell in range(count):
                wide[cell] = max(-NEARLY_ONE, min(cells[cell], NEARLY_ONE))

    cdef void queue_games(self, int later) noexcept nogil:
        """Queue the undecided leads of every stake that can have this set of prizes to come."""
        cdef const int* first_game = self.below.first_row + later
        cdef int sets = self.below.set_count, streak, game, stake
        cdef Span leads
        self.open_entries(later)
        for streak in range(1, self.streak + 2):
            for game in range(first_game[streak * sets], first_game[streak * sets + 1]):
                stake = <int>self.below.pots[game]
                leads = self.open_ties(game, stake, self.below.spent[later] - stake)
                (<Run*>self.games.data)[game] = Run(
                    <float*>self.values.data + LANES + self.solved + self.queued,
                    leads.first, leads.last - leads.first, 0, False,
                )
                self.queue_leads(stake, leads)

    cdef void open_entries(self, int later) noexcept nogil:
        """Point `runs` at each child's row without a pot, and bound the entries that are not ties.

        Such an entry reads the same row whatever the stake, so this serves every stake.
        """
        cdef int width = row_width(self.plan, self.below.spent[later]), gain = lead_gain(self.plan)
        cdef int row, column, tie, outcome, entry = 0
        cdef Run* run
        clear_bounds(&self.won)
        clear_bounds(&self.lost)
        for row in range(self.moves.rows):
            for column in range(self.moves.columns):
                run, outcome = &self.runs[entry], self.moves.outcomes[entry]
                open_run(
                    self.children[entry], later, width, self.mirrored[entry], self.compact, run
                )
                run.gain = gain * (outcome + 1) // 2  # All for a win, and half for a discard.
                if outcome:
                    tighten(&self.won if outcome > 0 else &self.lost, row, column, run, 0)
                entry += 1
        # A coin toss averages losing the tie, in its own entry, and winning it, in a spare one.
        for tie in range(self.tosses):
            self.runs[entry + tie] = self.runs[self.tie_entries[tie]]
            self.runs[entry + tie].gain = gain

    cdef Span open_ties(self, int game, int stake, int awarded) noexcept nogil:
        """Complete `runs` for one stake, and return the leads that it leaves undecided."""
        cdef int rows = self.moves.rows, columns = self.moves.columns, tie, entry, row, column
        cdef int width = row_width(self.plan, awarded)
        cdef Bounds bounds
        join_bounds(&bounds, &self.won, &self.lost, lead_gain(self.plan) * stake)
        for tie in range(self.tie_count):
            entry, row, column = self.tie_entries[tie], self.tie_rows[tie], self.tie_columns[tie]
            if carries(self.plan):  # The stake becomes the child's pot, which has its own row.
                open_run(
                    self.children[entry], game, width, self.mirrored[entry], self.compact,
                    &self.runs[entry],
                )
            elif self.tosses:
                tighten(&bounds, row, column, &self.runs[rows * columns + tie], stake)
            tighten(&bounds, row, column, &self.runs[entry], stake)
        return undecided(&bounds, rows, columns, width)

    cdef void queue_leads(self, int stake, Span leads) noexcept nogil:
        """Read the matrices of these leads from `runs` into the queue, a lead in each lane."""
        cdef int entries = self.moves.rows * self.moves.columns, count, tie, lane
        cdef float* lanes
        cdef float* toss
        while leads.first < leads.last:
            count = min(leads.last - leads.first, LANES)
            lanes = self.batch + self.queued
            self.kernel.read_runs(
                lanes, self.runs, entries + self.tosses, leads.first, stake, self.compact
            )
            for tie in range(self.tosses):
                toss = lanes + self.tie_entries[tie] * BATCH_STRIDE
                for lane in range(LANES):
                    toss[lane] = (toss[lane] + lanes[(entries + tie) * BATCH_STRIDE + lane]) / 2
            self.queued += count
            if self.queued >= QUEUE:
                self.flush(QUEUE)
            leads.first += count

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
