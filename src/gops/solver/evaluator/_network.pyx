"""The learned evaluator: a small network that estimates a position before its prize is turned up.

The estimate is tanh(f(my side) - f(their side)), so swapping the players negates it exactly. For
points it is a share of the points in play. training/train.py fits the weights.
"""

cimport cython
from libc.math cimport tanh
from libc.stdlib cimport abs
from libc.string cimport memset

from gops._core cimport MAX_CARDS, Cards, count_cards, holds, lead_of, nth_card, rank_of, sum_cards
from gops._kernel cimport DENSE_TILE, LANES, Kernel, active_kernel
from gops.solver.induction._patterns cimport MAX_ENTRIES
from gops.solver.induction._solution cimport checked_subgame, matrix_rows, positions_after

import struct

from gops.errors import GopsError
from gops.rules import TIE_RULES

cdef enum:
    MAX_WIDTH = 256
    MAX_CHILDREN = MAX_ENTRIES + MAX_CARDS

cdef enum:  # Where each input starts. A card's slot is its rank from the top.
    MY_EDGE = 0
    THEIR_EDGE = 12
    SHARED = 24
    PRIZES = 36
    POT = 48
    LEAD = 49
    LEAD_IN_PRIZES = 50
    LEFT = 51
    GRAIN = 52
    TIES = 53
    INPUTS = 56

FEATURES = INPUTS
HEADER = struct.Struct("<8s4I")  # MAGIC, VERSION, inputs, width, hidden layers.
MAGIC = b"gops-net"
VERSION = 1


cdef inline float edge(Cards hand, Cards other, int rank) noexcept nogil:
    """How many more opposing cards this card beats than it would between equal hands."""
    cdef int card = nth_card(hand, rank)
    return (rank_of(other, card) + 0.5 * holds(other, card) - (rank + 0.5)) / 2


cdef void describe(
    TieRule ties, bint win, const Position* position, int seat, float* inputs, int stride
) noexcept nogil:
    """One side's inputs. They hardly depend on scale, so one network serves every deck size."""
    cdef Cards mine = position.hands[seat], theirs = position.hands[1 - seat]
    cdef int left = position.left, slot, rank
    cdef float in_play = sum_cards(position.later) + position.pot
    cdef float lead = lead_of(position, seat) * win / in_play
    for slot in range(INPUTS):
        inputs[slot * stride] = 0
    for slot in range(left):
        rank = left - 1 - slot
        inputs[(MY_EDGE + slot) * stride] = edge(mine, theirs, rank)
        inputs[(THEIR_EDGE + slot) * stride] = edge(theirs, mine, rank)
        inputs[(SHARED + slot) * stride] = holds(theirs, nth_card(mine, rank))
        inputs[(PRIZES + slot) * stride] = nth_card(position.later, rank) * left / in_play
    inputs[POT * stride] = 4 * position.pot / in_play
    inputs[LEAD * stride] = 4 * lead
    inputs[LEAD_IN_PRIZES * stride] = lead * left
    inputs[LEFT * stride] = left / 4.0 - 2
    inputs[GRAIN * stride] = 32 / in_play
    inputs[(TIES + <int>ties) * stride] = 1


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
        self, TieRule ties, const Position* positions, int count, double* values
    ) except -1 nogil:
        """Seat 0's value in up to LANES / 2 positions: each side of each takes a lane."""
        cdef const Kernel* kernel = active_kernel()
        cdef const float* weights = self.weights
        cdef float units[2][MAX_WIDTH * LANES]
        cdef float outputs[LANES]
        cdef int lane, layer, unit, index, in_play, lead, inputs = INPUTS
        memset(units[0], 0, INPUTS * LANES * sizeof(float))
        for lane in range(2 * count):
            describe(ties, self.win, &positions[lane // 2], lane % 2, units[0] + lane, LANES)
        for layer in range(self.depth):
            kernel.dense(units[(layer + 1) % 2], units[layer % 2], weights, inputs, self.width)
            weights += (inputs + 1) * self.width
            inputs = self.width
        memset(outputs, 0, sizeof(outputs))
        for unit in range(self.width):
            for lane in range(LANES):
                outputs[lane] += weights[unit] * units[self.depth % 2][unit * LANES + lane]
        for index in range(count):
            values[index] = tanh(outputs[2 * index] - outputs[2 * index + 1])
            in_play = sum_cards(positions[index].later) + positions[index].pot
            lead = lead_of(&positions[index], 0)
            if not self.win:
                values[index] = lead + in_play * values[index]
            elif abs(lead) > in_play:
                values[index] = 1 if lead > 0 else -1
        return 0

    cdef int fill_matrix(
        self, TieRule ties, const Subgame* subgame, Matrix* matrix
    ) except -1 nogil:
        """Estimate the payoff of each pair of bids, in a subgame with at least two cards left."""
        cdef Position children[MAX_CHILDREN]
        cdef double values[MAX_CHILDREN]
        cdef int starts[MAX_ENTRIES + 1]
        cdef int size = count_cards(subgame.mine), entry, first = 0
        starts[0] = 0
        for entry in range(size * size):
            starts[entry + 1] = starts[entry] + positions_after(
                ties, subgame, entry // size, entry % size, children + starts[entry]
            )
        while first < starts[size * size]:
            self.evaluate(
                ties, children + first, min(LANES // 2, starts[size * size] - first), values + first
            )
            first += LANES // 2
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


def child_features(ties, bint win, mine, theirs, later, int stake, int lead):
    """For training: the inputs after each pair of bids, as floats [row][column][side][input].

    After a coin toss they describe the side that won it.
    """
    cdef Subgame subgame = checked_subgame(mine, theirs, later, stake, lead)
    cdef TieRule rule = TIE_RULES.index(ties)
    cdef int size = count_cards(subgame.mine), entry, seat
    cdef Position after[2]
    cdef bytearray features = bytearray(size * size * 2 * INPUTS * sizeof(float))
    cdef float* inputs = <float*><char*>features
    for entry in range(size * size):
        positions_after(rule, &subgame, entry // size, entry % size, after)
        for seat in range(2):
            describe(rule, win, after, seat, &inputs[(2 * entry + seat) * INPUTS], 1)
    return features
