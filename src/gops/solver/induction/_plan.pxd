# Which positions a solve visits, and how they are numbered. A table's format rests on this.
#
# A layer holds the positions with the same number of cards left, before a prize is turned up. Each
# of its patterns has a row for each set of prizes and pot, and playing to win a row has a cell for
# each lead. Rows are sorted by the fewest ties in a row that build their pot, so a pattern that can
# follow at most `streak` ties needs only the first few. A fixed order leaves a layer just one set.

from libc.stdint cimport int16_t, uint8_t
from libc.stdlib cimport realloc
from libc.string cimport memset

from gops._core cimport CARD_SETS, MAX_CARDS, CARRY, DISCARD, Cards, RuleSet
from gops.solver.induction._patterns cimport Pattern, mirror

cdef enum:
    POTS = 92  # MAX_POINTS + 1
    NO_ROW = -1
    NO_SET = -1


cdef struct Root:
    RuleSet rules  # Only its ties and its order of prizes matter.
    bint win
    Cards mine
    Cards theirs
    Cards prizes  # The prizes that are still face down.
    int stake  # 0 for a whole game, whose first prize is still face down too.
    int lead
    bint every_lead  # Solve also the leads that no play from the root can reach.


cdef struct Layer:
    int left
    int pattern_count
    Pattern* patterns  # Sorted.
    uint8_t* streaks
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


cdef struct Plan:
    Root root
    bint mirrored  # Of a pattern and its mirror image, only the greater is kept.
    int layer_count
    Layer layers[MAX_CARDS]
    int16_t set_index[CARD_SETS]  # By subset of root.prizes: its place in its layer, or NO_SET.


cdef int build_plan(Plan* plan, const Root* root) except -1 nogil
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


cdef inline int count_reached(const Plan* plan, const Layer* layer, int row) noexcept nogil:
    return ranks_of(layer, row)[row_width(plan, points_awarded(layer, row))]


cdef inline bint is_mirrored(const Plan* plan, Pattern pattern) noexcept nogil:
    return plan.mirrored and mirror(pattern) > pattern


cdef inline int find_pattern(const Plan* plan, const Layer* layer, Pattern pattern) noexcept nogil:
    """The index of a pattern or of its mirror image, or -1."""
    cdef int low = 0, size = layer.pattern_count
    if is_mirrored(plan, pattern):
        pattern = mirror(pattern)
    while size > 1:
        low += size // 2 if layer.patterns[low + size // 2] <= pattern else 0
        size -= size // 2
    return low if layer.patterns[low] == pattern else -1


cdef inline bint carries(const Plan* plan) noexcept nogil:
    return plan.root.rules.ties == CARRY
