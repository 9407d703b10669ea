"""The layers of a whole game. Python schedules the work and owns the memory."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint32_t
from libc.string cimport memset

from gops._core cimport MAX_CARDS, cards_up_to
from gops.solver.induction._blocks cimport Block, checksum_of, is_intact, problem_tag
from gops.solver.induction._induction cimport Induction
from gops.solver._matrix cimport Matrix
from gops.solver.induction._plan cimport (
    Layer, Plan, Root, build_plan, count_reached, free_plan, rows_within,
)
from gops.solver.induction._solution cimport Slot, Solution, Subgame, checked_subgame, matrix_rows

from array import array

from gops.engine.checks import whole_number
from gops.engine.rules import TIE_RULES
from gops.solver.induction._solution import damaged


@cython.final
cdef class GamePlan:
    """The plan of a whole game. It never changes, so any number of Layers can share it."""

    cdef Plan plan

    def __cinit__(self, cards, ties, bint win, bint every_lead):
        deck = cards_up_to(whole_number("cards", cards, 1, MAX_CARDS))
        cdef Root root = Root(TIE_RULES.index(ties), win, deck, deck, deck, 0, 0, every_lead)
        with nogil:
            build_plan(&self.plan, &root)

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
            cells += count_reached(self.plan, layer, row) if self.plan.root.win else 1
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
