"""One step of backward induction: a pattern's block, from the blocks of its children.

All games of a pattern have the same shape, so they are queued into batches for the kernel. Each row
of the block is then the mean of the games for the prizes that might be turned up.
"""

cimport cython
from libc.stdint cimport int16_t, uint8_t, uint32_t, uintptr_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from gops._core cimport DISCARD, FIRST, MAX_POINTS
from gops.kernel._kernel cimport (
    BATCH_STRIDE, COMPACT_ONE, LANES, LOST, QUEUE, TIED, WIDEST_ROW, WON, GameValues, Margins,
    active_kernel,
)
from gops.solver._matrix cimport solve_batch
from gops.solver.induction._blocks cimport (
    FIRST_BITS, MARGIN, block_size, margins_of, open_run, values_of, words_of
)
from gops.solver.induction._leads cimport (
    FAR, clear_bounds, join_bounds, reached_part, tighten, undecided, widen
)
from gops.solver.induction._patterns cimport MAX_ENTRIES
from gops.solver.induction._plan cimport (
    carries, count_reached, is_mirrored, lead_gain, points_awarded, ranks_of, reached_of, resize,
    row_width, rows_within,
)

# A game with a wider duality gap than this is solved again in double precision.
cdef float WIN_TOLERANCE = 4.5e-6
cdef float POINTS_TOLERANCE = 2e-5
# Only a forced result is stored as exactly 1 or -1.
cdef float NEARLY_ONE = 0.99999994


cdef inline float within(float limit, float value) noexcept nogil:
    return max(-limit, min(limit, value))  # In this order, even if the value is not a number.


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
        self.gap = self.queued = self.solved = 0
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
            for rank in range(count_reached(self.plan, self.layer, row)):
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
        cdef int rows = rows_within(self.layer, self.streak), later, row, stored = 0
        cdef Span span
        reserve(&self.values, (game_rows * widest + 2 * WIDEST_ROW + LANES) * sizeof(float))
        reserve(&self.games, game_rows * sizeof(GameValues))
        reserve(&self.cells, (rows + 1 + rows * widest + LANES) * sizeof(float))
        self.sort_entries()
        for later in range(self.below.set_count):
            self.queue_games(later)
        self.flush(self.queued)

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

    cdef void sort_entries(self) noexcept nogil:
        """Sort the entries of the matrix into those that I lose, tie and win."""
        cdef int columns = self.moves.columns, outcome, entry
        cdef Line* lines = self.lines
        cdef Entries* entries
        for outcome in range(OUTCOMES):
            entries = &self.entries[outcome]
            entries.count, entries.cells_won, entries.lines = 0, 0, lines
            for entry in range(self.moves.rows * columns):
                if self.moves.outcomes[entry] == outcome - TIED:
                    self.sorted_children[outcome][entries.count] = Child(
                        self.children[entry], is_mirrored(self.plan, self.moves.children[entry]),
                        entry // columns, entry % columns,
                    )
                    entries.places[entries.count] = entry * BATCH_STRIDE
                    entries.count += 1
            lines += entries.count

    cdef void queue_games(self, int later) noexcept nogil:
        """Queue the undecided leads of every stake that can have this set of prizes to come.

        An entry that is won or lost reads its child's row without a pot, whatever the stake. So it
        is opened, bounded and written out once for them all.
        """
        cdef const int* first_game = self.below.first_row + later
        cdef int sets = self.below.set_count, open_count = 0
        cdef int outcome, streak, game, cells_won, index
        cdef int open_games[MAX_POINTS]
        cdef Span leads, if_won = Span(FAR, 0), if_lost = Span(FAR, 0)
        for outcome in range(OUTCOMES):
            if outcome != TIED or not carries(self.plan):
                self.open_entries(outcome, later)
        clear_bounds(&self.won)
        clear_bounds(&self.lost)
        self.bound_entries(WON, 0, &self.won)
        self.bound_entries(LOST, 0, &self.lost)

        for streak in range(1, self.streak + 2):
            for game in range(first_game[streak * sets], first_game[streak * sets + 1]):
                leads = self.find_leads(game)
                (<GameValues*>self.games.data)[game] = GameValues(
                    <float*>self.values.data, ranks_of(self.below, game), leads
                )
                if leads.first < leads.last:
                    cells_won = lead_gain(self.plan) * <int>self.below.pots[game]
                    widen(&if_lost, leads.first, leads.last)
                    widen(&if_won, leads.first + cells_won, leads.last + cells_won)
                    open_games[open_count] = game
                    open_count += 1
        if open_count:
            self.read_entries(WON, if_won)
            self.read_entries(LOST, if_lost)
        for index in range(open_count):
            self.queue_leads(open_games[index])

    cdef inline void open_entries(self, int outcome, int row) noexcept nogil:
        """Point the runs of one outcome at this row of each child."""
        cdef int reached = count_reached(self.plan, self.below, row), entry
        cdef const Child* children = self.sorted_children[outcome]
        self.open_rows[outcome], self.entries[outcome].ranks = row, ranks_of(self.below, row)
        for entry in range(self.entries[outcome].count):
            open_run(
                children[entry].block, row, reached, children[entry].mirrored, self.compact,
                &self.entries[outcome].runs[entry],
            )

    cdef inline void bound_entries(self, int outcome, int cells_won, Bounds* bounds) noexcept nogil:
        cdef const Child* children = self.sorted_children[outcome]
        cdef const uint8_t* reached = reached_of(self.below, self.open_rows[outcome])
        cdef int entry
        for entry in range(self.entries[outcome].count):
            tighten(
                bounds, children[entry].row, children[entry].column,
                &self.entries[outcome].runs[entry], reached, cells_won,
            )

    cdef inline Span find_leads(self, int game) noexcept nogil:
        """The cells of a game from the first that is undecided and reached, to the last."""
        cdef const Layer* below = self.below
        cdef int stake = <int>below.pots[game]
        cdef Bounds bounds
        join_bounds(&bounds, &self.won, &self.lost, lead_gain(self.plan) * stake)
        if carries(self.plan):  # The stake becomes the child's pot, which has a row of its own.
            self.open_entries(TIED, game)
        if self.plan.root.rules.ties != DISCARD:  # Carried, or lost on the toss.
            self.bound_entries(TIED, 0, &bounds)
        if not carries(self.plan):  # Discarded, which is half a win, or won on the toss.
            self.bound_entries(TIED, stake, &bounds)
        cdef int width = row_width(self.plan, points_awarded(below, game))
        return reached_part(
            undecided(&bounds, self.moves.rows, self.moves.columns, width),
            ranks_of(below, game), reached_of(below, game),
        )

    cdef inline void read_entries(self, int outcome, Span cells) noexcept nogil:
        """Write out these cells of one outcome's runs, as lines."""
        cdef Entries* entries = &self.entries[outcome]
        entries.span = Span(entries.ranks[cells.first], entries.ranks[cells.last])
        self.kernel.read_runs(entries, self.compact)

    cdef inline void read_ties(self, int game, Span leads) noexcept nogil:
        """Write out the tied entries of one game."""
        cdef int stake = <int>self.below.pots[game]
        cdef int cells_won = stake if self.plan.root.rules.ties == DISCARD else 0
        if carries(self.plan):
            self.open_entries(TIED, game)
        self.entries[<int>TIED].cells_won = cells_won
        if self.plan.root.rules.ties == FIRST:
            self.read_entries(TIED, Span(leads.first, leads.last + stake))
            self.toss_ties(game, leads, stake)
        else:
            self.read_entries(TIED, Span(leads.first + cells_won, leads.last + cells_won))

    cdef inline void toss_ties(self, int game, Span leads, int stake) noexcept nogil:
        """Make each tied entry the mean of losing the stake and of winning it."""
        cdef Entries* tied = &self.entries[<int>TIED]
        cdef const uint8_t* ranks = ranks_of(self.below, game)
        cdef int rank, cell, lost, won, entry
        for rank in range(ranks[leads.first], ranks[leads.last]):
            cell = reached_of(self.below, game)[rank]
            lost = tied.ranks[cell] - tied.span.first
            won = tied.ranks[cell + stake] - tied.span.first
            for entry in range(tied.count):
                tied.lines[entry][lost] = (tied.lines[entry][lost] + tied.lines[entry][won]) / 2

    cdef inline void queue_leads(self, int game) noexcept nogil:
        """Copy the matrix of each undecided lead that is reached into a lane of the queue."""
        cdef GameValues* record = <GameValues*>self.games.data + game
        cdef const uint8_t* reached = reached_of(self.below, game)
        cdef int rank = record.ranks[record.span.first], last = record.ranks[record.span.last]
        cdef int count
        # Where the value of rank 0 would be, were it solved too.
        record.values += WIDEST_ROW + self.solved + self.queued - rank
        self.entries[<int>WON].cells_won = lead_gain(self.plan) * <int>self.below.pots[game]
        self.read_ties(game, record.span)
        while rank < last:
            count = min(last - rank, LANES)
            self.kernel.pick_cells(self.batch + self.queued, self.entries, reached + rank, count)
            rank, self.queued = rank + count, self.queued + count
            if self.queued >= QUEUE:
                self.flush(QUEUE)

    cdef void flush(self, int count) noexcept nogil:
        """Solve the first games of the queue, and move any others to its front."""
        cdef float* values = <float*>self.values.data + WIDEST_ROW + self.solved
        cdef int lane = 0, entry
        cdef float* front
        while lane < count:
            self.solve_lanes(lane, min(count - lane, LANES), values + lane)
            lane += LANES
        self.queued -= count
        for entry in range(self.moves.rows * self.moves.columns if self.queued else 0):
            front = self.batch + entry * BATCH_STRIDE
            memcpy(front, front + count, LANES * sizeof(float))

    cdef Span average_games(self, int row, float* cells) noexcept nogil:
        """Write the undecided cells of one row that are reached, and return their ranks."""
        cdef const GameValues* games = <GameValues*>self.games.data
        cdef const int* sources = self.layer.sources + row * self.layer.turn_ups
        cdef Span span = Span(FAR, 0)
        cdef int rank
        for rank in range(self.layer.turn_ups):
            widen(&span, games[sources[rank]].span.first, games[sources[rank]].span.last)
        self.kernel.average_games(cells, games, sources, self.layer.turn_ups, span)
        cdef const uint8_t* ranks = ranks_of(self.layer, row)
        cdef const uint8_t* reached = reached_of(self.layer, row)
        cdef Span kept = Span(ranks[span.first], ranks[span.last])
        if kept.last - kept.first < span.last - span.first:
            for rank in range(kept.first, kept.last):
                cells[rank - kept.first] = cells[reached[rank] - span.first]
        return kept
