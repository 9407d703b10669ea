"""The learned evaluator: a small network that estimates a position before its prize is turned up.

It always sees the same side of a position, so swapping the players negates its estimate exactly.
For points that is a share of the points in play. training/train.py fits the weights.
"""

cimport cython
from libc.math cimport tanh
from libc.stdlib cimport abs
from libc.string cimport memset

from gops._core cimport MAX_CARDS, count_cards, lead_of, sum_cards
from gops.kernel._kernel cimport DENSE_TILE, LANES, Kernel, active_kernel
from gops.solver.evaluator._inputs cimport INPUTS, count_splits, describe
from gops.solver.induction._patterns cimport MAX_ENTRIES
from gops.solver.induction._solution cimport checked_subgame, matrix_rows, positions_after

import struct

from gops.errors import GopsError
from gops.engine.rules import TIE_RULES

cdef enum:
    MAX_WIDTH = 256
    MAX_CHILDREN = MAX_ENTRIES + MAX_CARDS

HEADER = struct.Struct("<8s4I")  # MAGIC, VERSION, inputs, width, hidden layers.
MAGIC = b"gops-net"
VERSION = 2


@cython.final
cdef class Network:
    def __cinit__(self, bytes data not None, bint win):
        magic, version, inputs, width, depth = HEADER.unpack_from(data.ljust(HEADER.size))
        if (
            (magic, version, inputs) != (MAGIC, VERSION, INPUTS)
            or not (0 < width <= MAX_WIDTH and width % DENSE_TILE == 0 and 0 < depth <= 8)
            or len(data) != HEADER.size + 4 * width * (INPUTS + 2 + (depth - 1) * (width + 1))
        ):
            raise GopsError("the evaluator's weights are damaged: reinstall gops")
        self.data, self.win, self.width, self.depth = data, win, width, depth
        self.weights = <const float*>(<const char*>data + <int>HEADER.size)

    cdef int evaluate(
        self, TieRule ties, const Position* positions, int count, const Splits* splits,
        double* values,
    ) except -1 nogil:
        """Seat 0's value in up to LANES positions, whose prizes are those of `splits`."""
        cdef const Kernel* kernel = active_kernel()
        cdef const float* weights = self.weights
        cdef float units[2][MAX_WIDTH * LANES]
        cdef float described[INPUTS]
        cdef float outputs[LANES]
        cdef int sides[LANES]
        cdef int lane, layer, unit, in_play, lead, inputs = INPUTS
        memset(units[0], 0, INPUTS * LANES * sizeof(float))
        for lane in range(count):
            sides[lane] = describe(ties, self.win, &positions[lane], splits, described)
            for unit in range(INPUTS):
                units[0][unit * LANES + lane] = described[unit]
        for layer in range(self.depth):
            kernel.dense(units[(layer + 1) % 2], units[layer % 2], weights, inputs, self.width)
            weights += (inputs + 1) * self.width
            inputs = self.width
        memset(outputs, 0, sizeof(outputs))
        for unit in range(self.width):
            for lane in range(LANES):
                outputs[lane] += weights[unit] * units[self.depth % 2][unit * LANES + lane]
        for lane in range(count):
            values[lane] = sides[lane] * tanh(outputs[lane])
            in_play = sum_cards(positions[lane].later) + positions[lane].pot
            lead = lead_of(&positions[lane], 0)
            if not self.win:
                values[lane] = lead + in_play * values[lane]
            elif abs(lead) > in_play:
                values[lane] = 1 if lead > 0 else -1
        return 0

    cdef int fill_matrix(
        self, TieRule ties, const Subgame* subgame, Matrix* matrix
    ) except -1 nogil:
        """Estimate the payoff of each pair of bids, in a subgame with at least two cards left."""
        cdef Position children[MAX_CHILDREN]
        cdef double values[MAX_CHILDREN]
        cdef int starts[MAX_ENTRIES + 1]
        cdef Splits splits
        cdef int size = count_cards(subgame.mine), entry, count, first = 0
        count_splits(&splits, subgame.later)
        starts[0] = 0
        for entry in range(size * size):
            starts[entry + 1] = starts[entry] + positions_after(
                ties, subgame, entry // size, entry % size, children + starts[entry]
            )
        while first < starts[size * size]:
            count = min(<int>LANES, starts[size * size] - first)
            self.evaluate(ties, children + first, count, &splits, values + first)
            first += count
        matrix.rows = matrix.columns = size
        for entry in range(size * size):  # The mean of one child, or of a coin toss's two.
            matrix.payoff[entry // size][entry % size] = (
                values[starts[entry]] + values[starts[entry + 1] - 1]
            ) / 2
        return 0

    def matrix(self, ties, mine, theirs, later, int stake, int lead):
        cdef Subgame subgame = checked_subgame(mine, theirs, later, stake, lead)
        cdef Matrix matrix
        self.fill_matrix(TIE_RULES.index(ties), &subgame, &matrix)
        return matrix_rows(&matrix)
