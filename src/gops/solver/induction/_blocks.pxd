# The values of one pattern, the same in memory and on disk. See docs/formats.md.
#
# For points, the header is followed by a float for each row. To win, it is followed by a word for
# each row and one more, then by the values of the undecided cells, by rank. The value never falls
# as the lead rises, so a row's forced losses and wins lie at its two ends and need no storage.

from libc.stdint cimport int16_t, uint32_t, uint64_t

from gops._core cimport SHUFFLED
from gops.kernel._kernel cimport COMPACT_ONE, FIRST_BITS, Run, Runs, open_run
from gops.solver.induction._plan cimport Layer, Plan, rows_within

cdef enum:
    MARGIN = 64  # Bytes at each end of the values that the kernel may read and ignore.
    UNTAGGED = 0  # The first release wrote no tag, and only full tables of shuffled prizes.


cdef struct Block:  # MARGIN bytes.
    uint64_t checksum  # Of everything after it.
    uint32_t size  # In bytes, a multiple of MARGIN.
    uint32_t pattern
    uint32_t rows
    uint32_t games
    float gap
    uint32_t problem  # As `problem_tag` gives it, or UNTAGGED.
    uint32_t unused[8]


cdef inline size_t block_size(size_t rows, size_t values, bint win, bint compact) noexcept nogil:
    cdef size_t body = 4 * (rows + 1) + (2 if compact else 4) * values if win else 4 * rows
    return (body + 3 * MARGIN - 1) // MARGIN * MARGIN


cdef inline float* margins_of(const Block* block) noexcept nogil:
    return <float*>(block + 1)


cdef inline uint32_t* words_of(const Block* block) noexcept nogil:
    return <uint32_t*>(block + 1)


cdef inline char* values_of(const Block* block) noexcept nogil:
    return <char*>(words_of(block) + block.rows + 1)


cdef inline Runs runs_of(const Block* block, bint mirrored) noexcept nogil:
    return Runs(words_of(block), values_of(block), mirrored)


cdef inline double read_value(const Run* run, int rank, bint compact) noexcept nogil:
    cdef int place = rank - run.first
    cdef double value
    if not 0 <= place < run.count:
        return -1 if place < 0 else 1
    if run.mirrored:
        place = run.count - 1 - place
    if compact:
        value = (<const int16_t*>run.values)[place] / <double>COMPACT_ONE
    else:
        value = (<const float*>run.values)[place]
    return -value if run.mirrored else value


cdef inline uint64_t checksum_of(const Block* block) noexcept nogil:
    """Each step is one to one, so a change to any one word always shows."""
    cdef const uint64_t* words = <const uint64_t*>block
    cdef uint64_t state = 1
    cdef int index
    for index in range(1, <int>(block.size // 8)):
        state = ((state << 23 | state >> 41) ^ words[index]) * 0x9E3779B97F4A7C15ULL
    return state


cdef inline uint32_t problem_tag(const Plan* plan, bint compact) noexcept nogil:
    """Another table's block can have the same shape and a sound checksum, but never this."""
    cdef uint32_t cards = plan.layer_count, ties = plan.root.rules.ties
    cdef uint32_t slim = not plan.root.every_lead, order = plan.root.rules.prize_order
    return cards | ties << 8 | plan.root.win << 16 | compact << 17 | slim << 18 | order << 19


cdef inline bint is_intact(
    const Block* block, size_t room, const Plan* plan, int left, int index, bint compact
) noexcept nogil:
    """Whether `room` bytes begin with a pattern's undamaged block, whose rows all lie inside it."""
    cdef const Layer* layer = &plan.layers[left]
    cdef const uint32_t* words = words_of(block)
    cdef uint32_t row, rows = rows_within(layer, layer.streaks[index])
    cdef uint32_t pattern = layer.patterns[index]
    cdef bint win = plan.root.win
    cdef bint may_be_untagged = plan.root.every_lead and plan.root.rules.prize_order == SHUFFLED
    cdef Runs runs
    cdef Run run
    if room < sizeof(Block) or not block_size(rows, 0, win, compact) <= block.size <= room:
        return False
    if block.pattern != pattern or block.rows != rows or block.checksum != checksum_of(block):
        return False
    if block.problem != problem_tag(plan, compact):
        if block.problem != UNTAGGED or not may_be_untagged:
            return False
    runs = runs_of(block, False)
    for row in range(rows if win else 0):
        run = open_run(&runs, row, 0, compact)
        if run.count < 0 or run.first + run.count > layer.rows[row].reached:
            return False
    return block.size == block_size(rows, words[rows] >> FIRST_BITS if win else 0, win, compact)
