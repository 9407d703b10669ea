"""Lists the patterns and rows that can follow a root position."""

from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport free, qsort
from libc.string cimport memset

from gops._core cimport (
    MAX_CARDS, SHUFFLED, Position, card_bit, count_cards, next_prize, nth_card, sum_cards
)
from gops.kernel._kernel cimport LANES, WIDEST_ROW
from gops.solver.induction._patterns cimport Moves, list_moves, pattern_of

cdef enum:
    STREAK_BITS = 4  # A pattern and its streak share one word while they are collected.
    MAX_SLOTS = 1 << 18  # Over twice the patterns of the widest layer.
    NEVER = 99


cdef int compare_words(const void* a, const void* b) noexcept nogil:
    return ((<uint32_t*>a)[0] > (<uint32_t*>b)[0]) - ((<uint32_t*>a)[0] < (<uint32_t*>b)[0])


cdef int list_patterns(
    const Plan* plan, Layer* layer, const Pattern* parents, const uint8_t* streaks, int count
) except -1 nogil:
    """Collect the children of `parents` in a hash set, each with its longest streak of ties."""
    cdef int slots = 2, parent, entry, slot
    cdef uint32_t word, streak
    cdef Pattern child
    cdef Moves moves
    while slots < min(2 * count * (layer.left + 1) * (layer.left + 1), MAX_SLOTS):
        slots *= 2
    cdef uint32_t* words = <uint32_t*>zeros(slots * sizeof(uint32_t))
    layer.patterns = words
    for parent in range(count):
        list_moves(parents[parent], &moves)
        for entry in range(moves.rows * moves.columns):
            child = moves.children[entry]
            child = mirror(child) if is_mirrored(plan, child) else child
            streak = streaks[parent] + 1 if carries(plan) and moves.outcomes[entry] == 0 else 0
            # One more than the pattern, so that the empty pattern is not an empty slot.
            word = (child + 1) << STREAK_BITS | streak
            slot = (<uint64_t>child * 0x9E3779B97F4A7C15ULL >> 40) & (slots - 1)
            while words[slot] and words[slot] >> STREAK_BITS != child + 1:
                slot = (slot + 1) & (slots - 1)
            words[slot] = max(words[slot], word)
    for slot in range(slots):
        words[layer.pattern_count] = word = words[slot]
        layer.pattern_count += word != 0
    qsort(words, layer.pattern_count, sizeof(uint32_t), compare_words)
    layer.streaks = <uint8_t*>resize(NULL, layer.pattern_count)
    for slot in range(layer.pattern_count):
        layer.streaks[slot] = words[slot] & ((1 << STREAK_BITS) - 1)
        words[slot] = (words[slot] >> STREAK_BITS) - 1
    return 0


cdef Cards next_prizes(const Plan* plan, Cards prizes) noexcept nogil:
    """Those of a set that may be turned up next."""
    cdef Position position
    if plan.root.rules.prize_order == SHUFFLED or not prizes:
        return prizes
    position.later, position.left = prizes, count_cards(prizes)
    return card_bit(next_prize(&plan.root.rules, &position, NULL))


cdef bint can_be_left(const Plan* plan, Cards subset) noexcept nogil:
    """Whether the root's other prizes can all be turned up before any of these."""
    cdef Cards prizes = plan.root.prizes
    while next_prizes(plan, prizes) & ~subset:
        prizes ^= next_prizes(plan, prizes) & ~subset
    return prizes == subset


cdef int list_sets(Plan* plan, Layer* layer) except -1 nogil:
    cdef Cards prizes = plan.root.prizes, subset = 0
    cdef size_t most = 1 << count_cards(prizes)
    layer.sets = <Cards*>resize(NULL, most * sizeof(Cards))
    layer.spent = <int*>resize(NULL, most * sizeof(int))
    while True:
        if count_cards(subset) == layer.left:
            plan.set_index[subset] = NO_SET
            if can_be_left(plan, subset):
                plan.set_index[subset] = layer.set_count
                layer.sets[layer.set_count] = subset
                layer.spent[layer.set_count] = plan.root.stake + sum_cards(prizes ^ subset)
                layer.set_count += 1
        if subset == prizes:
            return 0
        subset = (subset - prizes) & prizes  # The next larger subset.


cdef int count_ties(const Plan* plan, const Layer* layer, int index, int* fewest) noexcept nogil:
    """For each pot, the fewest tied prizes that add up to it. Returns how many pots there are."""
    cdef Cards gone = plan.root.prizes ^ layer.sets[index]
    cdef int rank, card, ties, pot, pots = 0, spent = layer.spent[index]
    for pot in range(POTS):
        fewest[pot] = NEVER
    fewest[0] = 0
    if plan.root.rules.prize_order == SHUFFLED:
        for rank in range(count_cards(gone)):
            card = nth_card(gone, rank)
            for pot in range(spent, card - 1, -1):
                fewest[pot] = min(fewest[pot], fewest[pot - card] + 1)
    else:  # A pot holds the last few prizes.
        for ties in range(1, plan.layer_count - layer.left):
            fewest[spent - layer[ties].spent[0]] = ties
    fewest[spent] = plan.layer_count - layer.left  # Every round since the root was tied.
    for pot in range(spent + 1):
        pots += fewest[pot] < NEVER
    return pots


cdef int list_rows(const Plan* plan, Layer* layer) except -1 nogil:
    cdef int sets = layer.set_count, groups = (MAX_CARDS + 2) * sets
    cdef int index, pot, group, row, rows = 0
    cdef int* cell
    layer.row_at = <int*>resize(NULL, sets * POTS * sizeof(int))
    for index in range(sets):
        rows += count_ties(plan, layer, index, layer.row_at + index * POTS)
    layer.row_sets = <int*>zeros((rows + LANES) * sizeof(int))
    layer.pots = <float*>zeros((rows + LANES) * sizeof(float))

    # A counting sort by streak and set. Each group's cursor ends as the next group's start.
    layer.first_row = <int*>zeros((groups + 2) * sizeof(int))
    for index in range(sets):
        for pot in range(layer.spent[index] + 1):
            if layer.row_at[index * POTS + pot] < NEVER:
                layer.first_row[layer.row_at[index * POTS + pot] * sets + index + 2] += 1
    for group in range(groups + 1):
        layer.first_row[group + 1] += layer.first_row[group]
    for index in range(sets):
        for pot in range(POTS):
            cell = layer.row_at + index * POTS + pot
            if cell[0] < NEVER:
                group = cell[0] * sets + index + 1
                cell[0] = row = layer.first_row[group]
                layer.first_row[group] += 1
                layer.row_sets[row], layer.pots[row] = index, pot
            else:
                cell[0] = NO_ROW
    return 0


cdef int list_sources(const Plan* plan, Layer* layer, const Layer* below) except -1 nogil:
    """A game depends on its stake, not on how that splits into prize and pot, so rows share games.

    The stakes of a layer's games are exactly the pots of the layer below.
    """
    cdef int index, pot, rank, prize, row, later, game
    cdef Cards prizes
    layer.turn_ups = count_cards(next_prizes(plan, layer.sets[0]))
    layer.sources = <int*>resize(NULL, rows_within(layer, MAX_CARDS) * layer.turn_ups * sizeof(int))
    for index in range(layer.set_count):
        prizes = next_prizes(plan, layer.sets[index])
        for pot in range(layer.spent[index] + 1):
            row = layer.row_at[index * POTS + pot]
            if row != NO_ROW:
                for rank in range(layer.turn_ups):
                    prize = nth_card(prizes, rank)
                    later = plan.set_index[layer.sets[index] ^ card_bit(prize)]
                    game = below.row_at[later * POTS + pot + prize]
                    layer.sources[row * layer.turn_ups + rank] = game
    return 0


cdef void add_marks(uint8_t* marks, const uint8_t* more, int count) noexcept nogil:
    cdef int cell
    for cell in range(count):
        marks[cell] |= more[cell]


cdef int mark_cells(const Plan* plan, Layer* layer, const Layer* above) except -1 nogil:
    """Put a 1 in `ranks` for each cell that can come about: points are sums of the prizes gone."""
    cdef int rows = rows_within(layer, MAX_CARDS), stride = 0, row, rank, game, stake, share
    for row in range(layer.set_count):
        stride = max(stride, row_width(plan, layer.spent[row]) + LANES)
    cdef uint8_t* marks = <uint8_t*>zeros(rows * stride)
    layer.stride, layer.ranks = stride, marks
    if above == NULL:  # Nobody has won a point since the root.
        for game in range(layer.set_count, rows):
            marks[game * stride] = 1
    else:  # Turning up a prize changes no lead.
        for row in range(rows_within(above, MAX_CARDS if carries(plan) else 0)):
            for rank in range(above.turn_ups):
                game = above.sources[row * above.turn_ups + rank]
                add_marks(marks + game * stride, above.ranks + row * above.stride, above.stride)
    for game in range(layer.set_count, rows):  # Its stake is then lost, discarded or won.
        row, stake = layer.row_sets[game], <int>layer.pots[game]
        for share in range(lead_gain(plan) + 1):
            add_marks(
                marks + row * stride + share * stake, marks + game * stride, stride - share * stake
            )
    return 0


cdef int rank_cells(Layer* layer, int rows, int stride) except -1 nogil:
    """Turn the marks into ranks, and list the marked cells."""
    cdef int row, cell, rank, mark
    cdef uint8_t* ranks
    cdef uint8_t* reached
    layer.reached = <uint8_t*>resize(NULL, rows * stride)
    for row in range(rows):
        ranks, reached, rank = layer.ranks + row * stride, layer.reached + row * stride, 0
        for cell in range(stride):
            mark = ranks[cell] | (cell >= stride - LANES)
            ranks[cell], reached[rank] = rank, cell
            rank += mark
    return 0


cdef int list_cells(Plan* plan) except -1 nogil:
    cdef Layer* layer
    cdef int left, top = plan.layer_count - 1
    for left in range(top, -1, -1):
        layer = &plan.layers[left]
        if plan.root.every_lead:
            layer.ranks = <uint8_t*>memset(resize(NULL, WIDEST_ROW + LANES), 1, WIDEST_ROW + LANES)
        else:
            mark_cells(plan, layer, layer + 1 if left < top else NULL)
    for left in range(plan.layer_count):
        layer = &plan.layers[left]
        if plan.root.every_lead:
            rank_cells(layer, 1, WIDEST_ROW + LANES)
        else:
            rank_cells(layer, rows_within(layer, MAX_CARDS), layer.stride)
    return 0


cdef int build_plan(Plan* plan, const Root* root) except -1 nogil:
    """Fill a new or freed plan. The root's stake and prizes add up to at most MAX_POINTS."""
    cdef Pattern top = pattern_of(root.mine, root.theirs)
    cdef uint8_t no_streak = 0
    cdef Layer* layer
    cdef int left
    plan.root = root[0]
    plan.mirrored = root.stake == 0
    plan.layer_count = count_cards(root.mine)
    for left in range(plan.layer_count - 1, -1, -1):
        layer = &plan.layers[left]
        layer.left = left
        if left == plan.layer_count - 1:
            list_patterns(plan, layer, &top, &no_streak, 1)
        else:
            list_patterns(plan, layer, layer[1].patterns, layer[1].streaks, layer[1].pattern_count)
        list_sets(plan, layer)
        list_rows(plan, layer)
    for left in range(1, plan.layer_count):
        list_sources(plan, &plan.layers[left], &plan.layers[left - 1])
    if root.win:
        list_cells(plan)
    return 0


cdef void free_plan(Plan* plan) noexcept nogil:
    cdef Layer* layer
    cdef int left
    for left in range(plan.layer_count):
        layer = &plan.layers[left]
        free(layer.patterns)
        free(layer.streaks)
        free(layer.sets)
        free(layer.spent)
        free(layer.first_row)
        free(layer.row_at)
        free(layer.row_sets)
        free(layer.pots)
        free(layer.sources)
        free(layer.reached)
        free(layer.ranks)
        memset(layer, 0, sizeof(Layer))
    plan.layer_count = 0
