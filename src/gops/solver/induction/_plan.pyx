"""Lists the patterns and rows that can follow a root position."""

from libc.stdint cimport uint32_t
from libc.stdlib cimport free, qsort
from libc.string cimport memset

from gops._core cimport (
    MAX_CARDS, SHUFFLED, Position, card_bit, count_cards, next_prize, nth_card, sum_cards
)
from gops.kernel._kernel cimport LANES, WIDEST_ROW
from gops.solver.induction._patterns cimport Moves, list_moves, pattern_of

cdef enum:
    STREAK_BITS = 4  # A pattern and its streak share one word while they are sorted.
    MOST_SLOT_BITS = 18  # For over twice the patterns of the widest layer.
    NEVER = 99


cdef int compare_words(const void* a, const void* b) noexcept nogil:
    return ((<uint32_t*>a)[0] > (<uint32_t*>b)[0]) - ((<uint32_t*>a)[0] < (<uint32_t*>b)[0])


cdef int make_room(Layer* layer, size_t parents) except -1 nogil:
    """For the children of so many patterns."""
    cdef size_t most = parents * (layer.left + 1) * (layer.left + 1)
    layer.slot_bits = 1
    while layer.slot_bits < MOST_SLOT_BITS and <size_t>1 << layer.slot_bits < 2 * most:
        layer.slot_bits += 1
    cdef size_t slots = 1 << layer.slot_bits
    layer.slots = <int*>memset(resize(NULL, slots * sizeof(int)), NO_PATTERN, slots * sizeof(int))
    layer.patterns = <Pattern*>resize(NULL, slots // 2 * sizeof(Pattern))
    layer.streaks = <uint8_t*>zeros(slots // 2)
    return 0


cdef void add_children(const Plan* plan, Layer* layer, Pattern parent, int streak) noexcept nogil:
    """Add each child that is new, and keep the longest streak of ties that leads to it."""
    cdef Moves moves
    cdef Pattern child
    cdef int entry
    cdef int* slot
    list_moves(parent, &moves)
    for entry in range(moves.rows * moves.columns):
        child = kept_side(plan, moves.children[entry])
        slot = layer.slots + slot_of(layer, child)
        if slot[0] == NO_PATTERN:
            slot[0], layer.patterns[layer.pattern_count] = layer.pattern_count, child
            layer.pattern_count += 1
        if moves.outcomes[entry] == 0 and carries(plan):
            layer.streaks[slot[0]] = max(layer.streaks[slot[0]], streak + 1)


cdef void sort_patterns(Layer* layer) noexcept nogil:
    cdef uint32_t* words = layer.patterns
    cdef int index
    for index in range(layer.pattern_count):
        words[index] = words[index] << STREAK_BITS | layer.streaks[index]
    qsort(words, layer.pattern_count, sizeof(uint32_t), compare_words)
    memset(layer.slots, NO_PATTERN, sizeof(int) << layer.slot_bits)
    for index in range(layer.pattern_count):
        layer.streaks[index] = words[index] & ((1 << STREAK_BITS) - 1)
        layer.patterns[index] = words[index] >> STREAK_BITS
        layer.slots[slot_of(layer, layer.patterns[index])] = index


cdef int list_patterns(
    const Plan* plan, Layer* layer, const Subgame* subgames, int count
) except -1 nogil:
    cdef const Layer* above = layer + 1
    cdef int index
    if layer.left == plan.layer_count - 1:
        make_room(layer, count)
        for index in range(count):
            add_children(plan, layer, pattern_of(subgames[index].mine, subgames[index].theirs), 0)
    else:
        make_room(layer, above.pattern_count)
        for index in range(above.pattern_count):
            add_children(plan, layer, above.patterns[index], above.streaks[index])
    sort_patterns(layer)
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


cdef inline int pot_of_all_ties(
    const Plan* plan, const Layer* layer, int index, const Subgame* subgame
) noexcept nogil:
    """The pot with this set of prizes, if every round since the subgame was tied."""
    return layer.spent[index] - plan.root.stake + subgame.stake


cdef int count_ties(
    const Plan* plan, const Layer* layer, int index, const Subgame* subgames, int count
) noexcept nogil:
    """Put in `row_at` the fewest ties that build each pot of a set. Returns its number of pots."""
    cdef int* fewest = layer.row_at + index * POTS
    cdef Cards gone = plan.root.prizes ^ layer.sets[index]
    cdef int rank, card, ties, start, pot, pots = 0, spent = layer.spent[index]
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
    for start in range(count):
        pot = pot_of_all_ties(plan, layer, index, subgames + start)
        fewest[pot] = plan.layer_count - layer.left
    for pot in range(spent + 1):
        pots += fewest[pot] < NEVER
    return pots


cdef int list_rows(
    const Plan* plan, Layer* layer, const Subgame* subgames, int count
) except -1 nogil:
    cdef int sets = layer.set_count, groups = (MAX_CARDS + 2) * sets
    cdef int index, pot, group, row, rows = 0
    cdef int* cell
    layer.row_at = <int*>resize(NULL, sets * POTS * sizeof(int))
    for index in range(sets):
        rows += count_ties(plan, layer, index, subgames, count)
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


cdef int mark_cells(
    const Plan* plan, Layer* layer, const Subgame* subgames, int count
) except -1 nogil:
    """Put a 1 in `ranks` for each cell that can come about: points are sums of the prizes gone."""
    cdef int rows = rows_within(layer, MAX_CARDS), stride = 0, row, rank, game, stake, share
    cdef int start, cell
    cdef const Layer* above = layer + 1
    for row in range(layer.set_count):
        stride = max(stride, row_width(plan, layer.spent[row]) + LANES)
    cdef uint8_t* marks = <uint8_t*>zeros(rows * stride)
    layer.stride, layer.ranks = stride, marks
    if layer.left == plan.layer_count - 1:
        for row in range(layer.set_count):
            for start in range(count):
                stake = pot_of_all_ties(plan, layer, row, subgames + start)
                game = layer.row_at[row * POTS + stake]
                cell = cell_of(plan, subgames[start].lead, points_awarded(layer, game))
                if cell != NO_CELL:
                    marks[game * stride + cell] = 1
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


cdef int describe_rows(const Plan* plan, Layer* layer) except -1 nogil:
    cdef int count = rows_within(layer, MAX_CARDS), row
    cdef Row* rows = <Row*>zeros(count * sizeof(Row))
    layer.rows = rows
    for row in range(count):
        rows[row].pot, rows[row].next = <int>layer.pots[row], count
        rows[row].reached = ranks_of(layer, row)[row_width(plan, points_awarded(layer, row))]
    for row in range(count - 1, layer.set_count - 1, -1):
        rows[row].next = rows[layer.row_sets[row]].next
        rows[layer.row_sets[row]].next = row
    return 0


cdef int list_ranks_after(const Plan* plan, Layer* layer) except -1 nogil:
    cdef int count = rows_within(layer, MAX_CARDS if carries(plan) else 1)
    cdef int size = LANES, game, share, rank
    cdef const uint8_t* moved
    cdef const uint8_t* reached
    cdef Row* row
    for game in range(layer.set_count, count):
        size += layer.rows[game].reached * (lead_gain(plan) + 1)
    layer.ranks_after, size = <uint8_t*>zeros(size), 0
    for game in range(layer.set_count, count):
        row, reached = layer.rows + game, reached_of(layer, game)
        for share in range(lead_gain(plan) + 1):
            moved = ranks_of(layer, layer.row_sets[game]) + share * row.pot
            row.after[share] = size
            for rank in range(row.reached):
                layer.ranks_after[size + rank] = moved[reached[rank]]
            size += row.reached
    return 0


cdef int list_cells(Plan* plan, const Subgame* subgames, int count) except -1 nogil:
    cdef Layer* layer
    cdef int left
    for left in range(plan.layer_count - 1, -1, -1):
        layer = &plan.layers[left]
        if plan.root.every_lead:
            layer.ranks = <uint8_t*>memset(resize(NULL, WIDEST_ROW + LANES), 1, WIDEST_ROW + LANES)
        else:
            mark_cells(plan, layer, subgames, count)
    for left in range(plan.layer_count):
        layer = &plan.layers[left]
        if plan.root.every_lead:
            rank_cells(layer, 1, WIDEST_ROW + LANES)
        else:
            rank_cells(layer, rows_within(layer, MAX_CARDS), layer.stride)
        describe_rows(plan, layer)
        list_ranks_after(plan, layer)
    return 0


cdef int build_plan(
    Plan* plan, const Root* root, const Subgame* subgames, int count
) except -1 nogil:
    """Fill a new or freed plan. The root's stake and prizes add up to at most MAX_POINTS.

    A whole game is one subgame with no stake, as its first prize is still face down too.
    """
    cdef Layer* layer
    cdef int left
    plan.root = root[0]
    plan.mirrored = root.stake == 0
    plan.layer_count = count_cards(subgames[0].mine)
    for left in range(plan.layer_count - 1, -1, -1):
        layer = &plan.layers[left]
        layer.left = left
        list_patterns(plan, layer, subgames, count)
        list_sets(plan, layer)
        list_rows(plan, layer, subgames, count)
    for left in range(1, plan.layer_count):
        list_sources(plan, &plan.layers[left], &plan.layers[left - 1])
    if root.win:
        list_cells(plan, subgames, count)
    return 0


cdef void free_plan(Plan* plan) noexcept nogil:
    cdef Layer* layer
    cdef int left
    for left in range(plan.layer_count):
        layer = &plan.layers[left]
        free(layer.patterns)
        free(layer.streaks)
        free(layer.slots)
        free(layer.sets)
        free(layer.spent)
        free(layer.first_row)
        free(layer.row_at)
        free(layer.row_sets)
        free(layer.pots)
        free(layer.sources)
        free(layer.reached)
        free(layer.ranks)
        free(layer.rows)
        free(layer.ranks_after)
        memset(layer, 0, sizeof(Layer))
    plan.layer_count = 0
