# Which positions a solve visits, and how they are numbered. A table's format rests on this.
#
# A layer holds the positions with the same number of cards left, before a prize is turned up. Each
# of its patterns has a row for each set of prizes and pot, and playing to win a row has a cell for
# each lead. Rows are sorted by the fewest ties in a row that build their pot, so a pattern that can
# follow at most `streak` ties needs only the first few. A fixed order leaves a layer just one set.

from libc.stdint cimport int16_t, uint8_t, uint32_t
from libc.stdlib cimport realloc
from libc.string cimport memset

from gops._core cimport CARD_SETS, MAX_CARDS, CARRY, DISCARD, Cards, RuleSet
from gops.kernel._kernel cimport Row
from gops.solver.induction._patterns cimport Pattern, mirror

cdef enum:
    POTS = 92  # MAX_POINTS + 1
    NO_ROW = -1
    NO_SET = -1
    NO_PATTERN = -1
    NO_CELL = -1


cdef struct Subgame:  # A two-player position with its prize turned up, as one player sees it.
    Cards mine
    Cards theirs
    Cards later
    int stake
    int lead


cdef struct Root:  # What the subgames that a solve starts from have in common.
    RuleSet rules  # Only its ties and its order of prizes matter.
    bint win
    Cards prizes  # The prizes that are still face down.
    int stake  # From `lead`, this much either way spans every subgame's lead and stake.
    int lead
    bint every_lead  # Solve also the leads that no play from the root can reach.


cdef struct Layer:
    int left
    int pattern_count
    Pattern* patterns  # Sorted.
    uint8_t* streaks
    int slot_bits
    int* slots  # A hash table of the patterns' indexes, with NO_PATTERN in the empty slots.
    int set_count
    Cards* sets
    int* spent  # For each set, the points turned up since the root.
    int* first_row  # [streak * set_count + set]. Row s, with no pot, belongs to set s.
    int* row_at  # [set * POTS + pot]
    int* row_sets  # For each row.
    float* pots  # For each row. As floats, because the kernel reads them as stakes.
    int turn_ups  # How many prizes of a set may come up next: any of them, or one in a fixed order.
    int* sources  # [row * turn_ups + rank]: the game that follows, as a row of the layer below.
    # Playing to win, only the cells that play can reach are solved and stored. If the root asks
    # for every lead, all count as reached, and the rows share one list, with a stride of 0.
    int stride
    uint8_t* reached  # [row * stride + rank]: those cells, lowest first, then LANES higher numbers.
    uint8_t* ranks  # [row * stride + cell]: how many of them are below this cell.
    Row* rows
    # For each game and share of its stake, a list of where its ranks come to in the row without a
    # pot. LANES more can be read after the last.
    uint8_t* ranks_after


cdef struct Plan:
    Root root
    bint mirrored  # Of a pattern and its mirror image, only the greater is kept.
    int layer_count
    Layer layers[MAX_CARDS]
    int16_t set_index[CARD_SETS]  # By subset of root.prizes: its place in its layer, or NO_SET.


cdef int build_plan(
    Plan* plan, const Root* root, const Subgame* subgames, int count
) except -1 nogil
cdef void free_plan(Plan* plan) noexcept nogil


cdef inline void* resize(void* memory, size_t size) except NULL nogil:
    cdef void* moved = realloc(memory, max(size, <size_t>1))
    if moved == NULL:
        with gil:
            raise MemoryError
    return moved


cdef inline void* zeros(size_t size) except NULL nogil:
    return memset(resize(NULL, size), 0, size)


cdef inline int rows_within(const Layer* layer, int streak) noexcept nogil:
    """How many rows have a pot that at most this many ties can build."""
    return layer.first_row[(streak + 1) * layer.set_count]


cdef inline int lead_gain(const Plan* plan) noexcept nogil:
    """How many cells along a row each point won moves the lead, compared with losing it.

    A point won instead of lost is two of lead. Unless points are discarded, every other lead
    is impossible and has no cell.
    """
    return 2 if plan.root.rules.ties == DISCARD else 1


cdef inline int points_awarded(const Layer* layer, int row) noexcept nogil:
    """The points that have been won or discarded since the root."""
    return layer.spent[layer.row_sets[row]] - <int>layer.pots[row]


cdef inline int row_width(const Plan* plan, int awarded) noexcept nogil:
    """The cells in a row, once this many points have left play. Cell 0 is for losing them all."""
    return lead_gain(plan) * awarded + 1


cdef inline const uint8_t* ranks_of(const Layer* layer, int row) noexcept nogil:
    return layer.ranks + row * layer.stride


cdef inline const uint8_t* reached_of(const Layer* layer, int row) noexcept nogil:
    return layer.reached + row * layer.stride


cdef inline bint is_mirrored(const Plan* plan, Pattern pattern) noexcept nogil:
    return plan.mirrored and mirror(pattern) > pattern


cdef inline int slot_of(const Layer* layer, Pattern pattern) noexcept nogil:
    """The slot that has this pattern, or else the empty one where it belongs."""
    cdef int slot = <uint32_t>(pattern * 0x9E3779B1U) >> (32 - layer.slot_bits)
    while layer.slots[slot] != NO_PATTERN and layer.patterns[layer.slots[slot]] != pattern:
        slot = (slot + 1) & ((1 << layer.slot_bits) - 1)
    return slot


cdef inline Pattern kept_side(const Plan* plan, Pattern pattern) noexcept nogil:
    return max(pattern, mirror(pattern)) if plan.mirrored else pattern


cdef inline int find_pattern(const Plan* plan, const Layer* layer, Pattern pattern) noexcept nogil:
    """The index of a pattern or of its mirror image, or NO_PATTERN."""
    return layer.slots[slot_of(layer, kept_side(plan, pattern))]


cdef inline int cell_of(const Plan* plan, int lead, int awarded) noexcept nogil:
    """The cell of a lead once this many points have left play, or NO_CELL if it is impossible."""
    cdef int half_cells = (lead - plan.root.lead + awarded) * lead_gain(plan)
    if half_cells % 2 or not 0 <= half_cells < 2 * row_width(plan, awarded):
        return NO_CELL
    return half_cells // 2


cdef inline bint carries(const Plan* plan) noexcept nogil:
    return plan.root.rules.ties == CARRY
