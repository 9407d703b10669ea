"""Solved layers, and the matrix game of any position that they cover.

An Endgame solves and holds all that can follow one position. Layers are those of a whole game, for
which Python schedules the work and owns the memory.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdlib cimport abs, free
from libc.string cimport memset

from gops._core cimport (
    FIRST, MAX_POINTS, NO_TARGET, SHUFFLED, Cards, Played, card_bit, cards_up_to,
    count_cards, is_int_among, native_rules, nth_card, resolve, sum_cards,
)
from gops.kernel._kernel cimport Run, Runs, open_run
from gops.solver.induction._blocks cimport (
    checksum_of, is_intact, margins_of, problem_tag, read_value, runs_of
)
from gops.solver.induction._patterns cimport Pattern, list_moves, pattern_of
from gops.solver.induction._plan cimport (
    NO_CELL, NO_PATTERN, NO_ROW, NO_SET, POTS, Layer, Root, build_plan, cell_of, find_pattern,
    free_plan, is_mirrored, points_awarded, ranks_of, rows_within, zeros,
)

from array import array

from gops.engine.checks import whole_number
from gops.errors import PositionError, TableError


def damaged(cause):
    """The error for a layer that a solve can mend."""
    return TableError(f"{cause}. To repair it, run the same solve again, with the same --out")


cdef Cards card_set(object cards) except? 0:
    cdef Cards members = 0
    for card in cards:
        if not is_int_among(card, cards_up_to(MAX_CARDS)):
            card = whole_number("a card", card, 1, MAX_CARDS, PositionError)
        members |= card_bit(card)
    return members


cdef Subgame checked_subgame(
    object mine, object theirs, object later, int stake, int lead
) except *:
    """A subgame that is safe to solve. analysis.py gives the friendly errors."""
    cdef Subgame subgame = Subgame(card_set(mine), card_set(theirs), card_set(later), stake, lead)
    if not (
        count_cards(subgame.mine) == count_cards(subgame.theirs) == count_cards(subgame.later) + 1
        and 1 <= stake <= MAX_POINTS - sum_cards(subgame.later)
        and -MAX_POINTS <= lead <= MAX_POINTS
    ):
        raise PositionError("the position is impossible")
    return subgame


cdef list matrix_rows(const Matrix* matrix):
    cdef int row, column
    return [
        [matrix.payoff[row][column] for column in range(matrix.columns)]
        for row in range(matrix.rows)
    ]


cdef int positions_after(
    TieRule ties, const Subgame* subgame, int row, int column, Position* after
) noexcept nogil:
    """Play the bids of these ranks, with me in seat 0. Returns how many positions can follow.

    There are two, equally likely, if a coin toss decides the round.
    """
    cdef RuleSet rules = RuleSet(MAX_CARDS, 2, ties, NO_TARGET, SHUFFLED, True)
    cdef Played played
    cdef int toss, tosses
    memset(&played, 0, sizeof(Played))
    played.bids[0], played.bids[1] = nth_card(subgame.mine, row), nth_card(subgame.theirs, column)
    tosses = 2 if ties == FIRST and played.bids[0] == played.bids[1] else 1
    for toss in range(tosses):
        memset(&after[toss], 0, sizeof(Position))
        after[toss].hands[0], after[toss].hands[1] = subgame.mine, subgame.theirs
        after[toss].later, after[toss].left = subgame.later, count_cards(subgame.mine)
        after[toss].prize = subgame.stake
        after[toss].scores[1 if subgame.lead < 0 else 0] = abs(subgame.lead)
        played.order[0], played.order[1] = toss, 1 - toss
        resolve(&rules, &after[toss], &played)
    return tosses


cdef int span_subgames(Root* root, const Subgame* subgames, int count) noexcept nogil:
    """Set the root's lead and stake to span the first subgames, and return how many they span."""
    cdef int low = subgames[0].lead - subgames[0].stake, high = subgames[0].lead + subgames[0].stake
    cdef int index
    for index in range(count):
        # Each end moves in steps of two, so that the first subgame keeps its cells.
        while low > subgames[index].lead - subgames[index].stake:
            low -= 2
        while high < subgames[index].lead + subgames[index].stake:
            high += 2
        if (high - low) // 2 > MAX_POINTS - sum_cards(root.prizes):
            return index
        root.stake, root.lead = (high - low) // 2, (high + low) // 2
    return count


cdef class Solution:
    """The blocks that have been solved or loaded for a plan, which a subclass keeps alive."""

    def __dealloc__(self):
        Solution.clear(self)

    cdef int reset(self, const Plan* plan) except -1 nogil:
        cdef int left
        self.clear()
        self.plan = plan
        for left in range(self.plan.layer_count):
            self.slots[left] = <Slot*>zeros(self.plan.layers[left].pattern_count * sizeof(Slot))
        return 0

    cdef void clear(self) noexcept nogil:
        cdef int left
        for left in range(MAX_CARDS):
            free(self.slots[left])
            self.slots[left] = NULL

    cdef bint is_for(self, const RuleSet* rules) noexcept nogil:
        """Whether it was solved with the same ties and the same order of prizes."""
        cdef const RuleSet* own = &self.plan.root.rules
        return own.ties == rules.ties and own.prize_order == rules.prize_order

    cdef const Block* block_at(self, int left, int index) except NULL nogil:
        """A block, checked the first time that it is read, so that a table opens at once."""
        cdef Slot* slot = &self.slots[left][index]
        if not slot.checked:
            if not is_intact(slot.block, slot.size, self.plan, left, index, self.compact):
                with gil:
                    raise damaged(f"the table is damaged: a checksum fails in layer {left}")
            slot.checked = True
        return slot.block

    cdef int induce(self, Induction work, int left, int index) except -1 nogil:
        """Append one pattern's block to `work.blocks`, from the layer below."""
        cdef const Pattern* children = work.moves.children
        cdef int entry, child
        list_moves(self.plan.layers[left].patterns[index], &work.moves)
        for entry in range(work.moves.rows * work.moves.columns):
            child = find_pattern(self.plan, self.plan.layers + left - 1, children[entry])
            work.children[entry] = self.block_at(left - 1, child)
        return work.solve_pattern(self.plan, left, index, self.compact)

    cdef int look_up(self, const Position* after, double* value) except -1 nogil:
        """Seat 0's value before a prize is turned up. Returns whether the position is covered."""
        cdef const Plan* plan = self.plan
        if after.left >= plan.layer_count or after.later & ~plan.root.prizes:
            return False
        cdef const Layer* layer = &plan.layers[after.left]
        cdef Pattern pattern = pattern_of(after.hands[0], after.hands[1])
        cdef int index = find_pattern(plan, layer, pattern), prizes = plan.set_index[after.later]
        cdef int row = NO_ROW if prizes == NO_SET else layer.row_at[prizes * POTS + after.pot]
        if index == NO_PATTERN or row == NO_ROW or row >= rows_within(layer, layer.streaks[index]):
            return False
        if self.slots[after.left][index].block == NULL:  # A slim table has no such layer.
            return False
        cdef const Block* block = self.block_at(after.left, index)
        cdef int lead = lead_of(after, 0)
        if not plan.root.win:
            value[0] = lead + margins_of(block)[row] * (-1 if is_mirrored(plan, pattern) else 1)
            return True
        cdef int cell = cell_of(plan, lead, points_awarded(layer, row))
        cdef const uint8_t* ranks = ranks_of(layer, row)
        if cell == NO_CELL or ranks[cell] == ranks[cell + 1]:  # No play from the root reaches it.
            return False
        cdef Runs runs = runs_of(block, is_mirrored(plan, pattern))
        cdef Run run = open_run(&runs, row, layer.rows[row].reached, self.compact)
        value[0] = read_value(&run, ranks[cell], self.compact)
        return True

    cdef int fill_matrix(self, const Subgame* subgame, Matrix* matrix) except -1 nogil:
        """The payoff of each pair of bids, by rank. Returns whether the subgame is covered."""
        cdef TieRule ties = self.plan.root.rules.ties
        cdef Position after[2]
        cdef int row, column, toss, tosses
        cdef double value
        matrix.rows = matrix.columns = count_cards(subgame.mine)
        for row in range(matrix.rows):
            for column in range(matrix.columns):
                tosses = positions_after(ties, subgame, row, column, after)
                matrix.payoff[row][column] = 0
                for toss in range(tosses):
                    if not self.look_up(&after[toss], &value):
                        return False
                    matrix.payoff[row][column] += value / tosses
        return True


@cython.final
cdef class Endgame(Solution):
    """Solves all that can follow some subgames, in one call. Not for two threads at once."""

    def __cinit__(self):
        self.work = Induction()

    cdef int recall(
        self, const RuleSet* rules, bint win, const Subgame* subgame, Matrix* matrix
    ) except -1 nogil:
        """Fill in a subgame's matrix, and return whether the last solve covers it."""
        if not (self.solved and self.is_for(rules) and self.plan.root.win == win):
            return False
        return self.fill_matrix(subgame, matrix)

    cdef int solve(
        self, const RuleSet* rules, bint win, const Subgame* subgames, int count
    ) except -1 nogil:
        """Solve subgames with the same later prizes: the first, and as many more as fit with it.

        A value does not depend on what it was solved with, to the last bit.
        """
        cdef Root root = Root(rules[0], win, subgames[0].later, 0, 0, every_lead=False)
        cdef int left, index
        count = span_subgames(&root, subgames, count)
        self.solved = False
        free_plan(&self.own_plan)
        build_plan(&self.own_plan, &root, subgames, count)
        self.reset(&self.own_plan)
        for left in range(self.plan.layer_count):
            self.work.blocks.used = 0
            for index in range(self.plan.layers[left].pattern_count):
                self.induce(self.work, left, index)
            self.keep_layer(left)
        self.solved = True
        return 0

    cdef void keep_layer(self, int left) noexcept nogil:
        """Take the layer just solved, and give its old buffer back for the next."""
        cdef int index
        self.layers[left], self.work.blocks = self.work.blocks, self.layers[left]
        cdef const char* place = self.layers[left].data
        for index in range(self.plan.layers[left].pattern_count):
            self.slots[left][index] = Slot(<const Block*>place, (<const Block*>place).size, True)
            place += (<const Block*>place).size

    def __dealloc__(self):
        cdef int left
        for left in range(MAX_CARDS):
            free(self.layers[left].data)
        free_plan(&self.own_plan)


@cython.final
cdef class GamePlan:
    """The plan of a whole game. It never changes, so any number of Layers can share it."""

    cdef Plan plan

    def __cinit__(self, rules, bint win, bint every_lead):
        cdef RuleSet native = native_rules(rules)
        cdef Cards deck = cards_up_to(native.cards)
        cdef Root root = Root(native, win, deck, 0, 0, every_lead)
        cdef Subgame whole = Subgame(deck, deck, deck, 0, 0)
        with nogil:
            build_plan(&self.plan, &root, &whole, 1)

    def __dealloc__(self):
        free_plan(&self.plan)


@cython.final
cdef class Layers(Solution):
    cdef GamePlan game_plan
    cdef list buffers  # For each layer, what its blocks live in.
    cdef list idle  # Working memory, kept from one chunk to the next.

    def __cinit__(self, GamePlan plan not None, bint compact):
        self.game_plan, self.compact = plan, compact
        self.buffers, self.idle = [[] for _ in range(plan.plan.layer_count)], []
        self.reset(&plan.plan)

    cdef const Layer* layer(self, int left, int first=0, Py_ssize_t count=0) except NULL:
        if not 0 <= left < self.plan.layer_count:
            raise IndexError(f"there is no layer {left}")
        if not 0 <= first <= first + count <= self.plan.layers[left].pattern_count:
            raise IndexError(f"layer {left} has no patterns {first} to {first + count}")
        return &self.plan.layers[left]

    def streaks(self, int left):
        """A byte for each pattern of a layer: the most ties in a row that lead to it."""
        cdef const Layer* layer = self.layer(left)
        return (<const char*>layer.streaks)[:layer.pattern_count]

    def extent(self, int left, int streak):
        """The rows and the cells to solve, decided or not, of a pattern with this streak."""
        cdef const Layer* layer = self.layer(left)
        cdef int rows = rows_within(layer, whole_number("streak", streak, 0, MAX_CARDS))
        cdef int row, cells = 0
        for row in range(rows):
            cells += layer.rows[row].reached if self.plan.root.win else 1
        return rows, cells

    def solve(self, int left, int first, int count):
        """The blocks of these patterns, and what `scan` would say of them. Releases the GIL.

        The layer below must be attached.
        """
        cdef size_t offset, games = 0
        cdef float gap = 0
        cdef Block* block
        cdef int index
        self.layer(left, first, count)
        cdef Induction work = self.idle.pop() if self.idle else Induction()
        cdef uint32_t[::1] sizes = array("I", [0] * count)
        work.blocks.used = 0
        with nogil:
            for index in range(count):
                offset = work.blocks.used
                self.induce(work, left, first + index)
                block = <Block*>(work.blocks.data + offset)
                block.problem = problem_tag(self.plan, self.compact)
                block.checksum = checksum_of(block)
                sizes[index], games, gap = block.size, games + block.games, max(gap, block.gap)
        blocks = work.blocks.data[:work.blocks.used] if count else b""
        self.idle.append(work)
        return blocks, list(sizes), games, gap

    def scan(self, int left, int first, const unsigned char[::1] data not None):
        """The sizes, games and largest gap of the sound blocks that `data` begins with."""
        cdef const Layer* layer = self.layer(left, first)
        cdef const Block* block
        cdef size_t offset = 0, games = 0, end = data.shape[0]
        cdef float gap = 0
        cdef int index
        cdef bint sound
        sizes = []
        for index in range(first, layer.pattern_count):
            if offset == end:
                break
            block = <const Block*>&data[offset]
            with nogil:
                sound = is_intact(block, end - offset, self.plan, left, index, self.compact)
            if not sound:
                break
            PyErr_CheckSignals()  # A layer can take a minute to read.
            sizes.append(block.size)
            offset, games, gap = offset + block.size, games + block.games, max(gap, block.gap)
        return sizes, games, gap

    def attach(
        self, int left, int first, const unsigned char[::1] data not None, sizes, *, bint sound
    ):
        """Use the blocks in `data`, of these sizes, for the patterns from `first` on.

        Unless they are known to be `sound`, each is checked when it is first read.
        """
        cdef size_t offset = 0, end = data.shape[0]
        cdef uint32_t size
        self.layer(left, first, len(sizes))
        self.buffers[left].append(data)
        for size in sizes:
            if size < sizeof(Block) or size % sizeof(Block) or offset + size > end:
                raise damaged(f"the table is damaged: the index of layer {left} is wrong")
            self.slots[left][first] = Slot(<const Block*>&data[offset], size, sound)
            offset, first = offset + size, first + 1

    def detach(self, int left):
        """Let go of a layer. No solve of the layer above may be running."""
        cdef size_t count = self.layer(left).pattern_count
        memset(self.slots[left], 0, count * sizeof(Slot))
        self.buffers[left].clear()
        self.idle.clear()

    def matrix(self, mine, theirs, later, int stake, int lead):
        """The exact matrix of a subgame, or None if these layers do not cover it."""
        cdef Subgame subgame = checked_subgame(mine, theirs, later, stake, lead)
        cdef Matrix matrix
        return matrix_rows(&matrix) if self.fill_matrix(&subgame, &matrix) else None
