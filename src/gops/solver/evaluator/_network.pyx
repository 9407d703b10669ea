"""The learned evaluator: a small network that estimates a position before its prize is turned up.

It always sees the same side of a position, so swapping the players negates its estimate exactly.
Its inputs hardly depend on scale, so one network serves every deck size.
For points its output is a share of the points in play. training/train.py fits the weights.
"""

cimport cython
from libc.math cimport tanh
from libc.stdlib cimport abs, free
from libc.string cimport memset

from gops._core cimport count_cards, holds, lead_of, nth_card, rank_of, sum_cards
from gops.kernel._kernel cimport DENSE_TILE, Kernel, active_kernel
from gops.solver.induction._layers cimport positions_after
from gops.solver.induction._patterns cimport key_of
from gops.solver.induction._plan cimport zeros

import struct

from gops.errors import GopsError

cdef enum:
    MAX_WIDTH = 256

cdef enum:  # Where each input starts. Those that go by card start with the highest.
    MY_EDGE = 0  # See `edge`.
    THEIR_EDGE = 12
    SHARED = 24  # Whether they hold my card too.
    PRIZES = 36
    EDGE_IN_PRIZES = 48
    LEFT = 60  # A flag for each size of hand.
    TIES = 72  # A flag for each tie rule.
    POT = 75
    LEAD = 76
    LEAD_IN_PRIZES = 77
    POINT = 78  # One point, as a share of those in play.
    TAKING = 79  # See `describe_chances`.
    BUMPS = 85
    INPUTS = 88

HEADER = struct.Struct("<8s4I")  # MAGIC, VERSION, inputs, width, hidden layers.
MAGIC = b"gops-net"
VERSION = 2
FEATURES = INPUTS

cdef float BUMP_SCALE = 32  # Like the other factors in `describe`, it brings an input near to 1.


cdef Estimate* slot_of(Estimate* estimates, int slots, uint64_t key) noexcept nogil:
    """The slot that has this key, or else the empty one where it belongs."""
    cdef int slot = (key * 0x9E3779B97F4A7C15ULL >> 32) * slots >> 32
    while estimates[slot].key and estimates[slot].key != key:
        slot = (slot + 1) % slots
    return estimates + slot


cdef void read_estimates(
    TieRule ties, const Subgame* subgame, Estimate* estimates, int slots, Matrix* matrix
) noexcept nogil:
    cdef Position after[2]
    cdef int row, column, toss, tosses, side
    cdef double value
    matrix.rows = matrix.columns = count_cards(subgame.mine)
    for row in range(matrix.rows):
        for column in range(matrix.columns):
            tosses = positions_after(ties, subgame, row, column, after)
            matrix.payoff[row][column] = 0
            for toss in range(tosses):
                value = slot_of(estimates, slots, key_of(after + toss, &side)).value
                matrix.payoff[row][column] += side * value / tosses


cdef void count_splits(Splits* splits, Cards prizes) noexcept nogil:
    cdef int rank, prize, taken, points
    memset(splits, 0, sizeof(Splits))
    splits.prizes, splits.points = prizes, sum_cards(prizes)
    for points in range(1, MAX_POINTS + 2):
        splits.below[0][points] = 1
    for rank in range(count_cards(prizes)):
        prize = nth_card(prizes, rank)
        for taken in range(rank + 1, 0, -1):
            for points in range(prize, MAX_POINTS + 2):
                splits.below[taken][points] += splits.below[taken - 1][points - prize]


cdef float result_of_taking(const Splits* splits, int taken, int lead, int pot) noexcept nogil:
    """P(win) - P(loss) for one who takes so many prizes at random, and the pot half the time."""
    cdef const float* below = splits.below[taken]
    cdef float losing_sets = 0
    cdef int side, deficit, draw
    for side in range(-1, 2, 2):
        deficit = splits.points - lead + side * pot
        for draw in range(2):  # A draw is half a loss, so it counts in one pass of the two.
            losing_sets += below[max(0, min((deficit + 1 + draw) // 2, MAX_POINTS + 1))]
    return 1 - losing_sets / below[MAX_POINTS + 1] / 2


cdef float result_of_half(const Splits* splits, int lead, int pot) noexcept nogil:
    cdef int left = count_cards(splits.prizes)
    return (
        result_of_taking(splits, left // 2, lead, pot)
        + result_of_taking(splits, (left + 1) // 2, lead, pot)
    ) / 2


cdef void describe_chances(const Splits* splits, int lead, int pot, float* inputs) noexcept nogil:
    """The result of taking about half of the prizes, which a network is slow to learn by itself."""
    cdef int left = count_cards(splits.prizes), slot, taken, step
    cdef float here = result_of_half(splits, lead, pot), around
    for slot in range(BUMPS - TAKING):
        taken = (left + 1 - (BUMPS - TAKING)) // 2 + slot
        inputs[TAKING + slot] = result_of_taking(splits, max(0, min(taken, left)), lead, pot)
    for slot in range(INPUTS - BUMPS):  # How much better this lead is than those around it.
        step = 1 << slot
        around = result_of_half(splits, lead - step, pot) + result_of_half(splits, lead + step, pot)
        inputs[BUMPS + slot] = BUMP_SCALE * (here - around / 2)


cdef inline float edge(Cards hand, Cards other, int rank) noexcept nogil:
    """How many more opposing cards this card beats than it would between equal hands, halved."""
    cdef int card = nth_card(hand, rank)
    return (rank_of(other, card) - rank - (0 if holds(other, card) else 0.5)) / 2


cdef int side_to_describe(const Position* position, bint win) noexcept nogil:
    """The holder of the highest unshared card, or else the leader: 1 for seat 0, -1 for seat 1.

    It is 0 if the two are alike. Playing for points, the lead makes no difference.
    """
    cdef int lead = lead_of(position, 0) if win else 0
    if position.hands[0] != position.hands[1]:
        return 1 if position.hands[0] > position.hands[1] else -1
    return (lead > 0) - (lead < 0)


cdef int describe(
    TieRule ties, bint win, const Position* position, const Splits* splits, float* inputs
) noexcept nogil:
    """Fills in the inputs for `side_to_describe`, which it returns."""
    cdef int side = side_to_describe(position, win)
    cdef int seat = side < 0, left = position.left, slot, rank
    cdef Cards mine = position.hands[seat], theirs = position.hands[1 - seat]
    cdef int lead = lead_of(position, seat) if win else 0
    cdef float in_play = splits.points + position.pot
    memset(inputs, 0, INPUTS * sizeof(float))
    for slot in range(left):
        rank = left - 1 - slot
        inputs[MY_EDGE + slot] = edge(mine, theirs, rank)
        inputs[THEIR_EDGE + slot] = edge(theirs, mine, rank)
        inputs[SHARED + slot] = holds(theirs, nth_card(mine, rank))
        inputs[PRIZES + slot] = nth_card(position.later, rank) * left / in_play
        inputs[EDGE_IN_PRIZES + slot] = (
            (inputs[MY_EDGE + slot] - inputs[THEIR_EDGE + slot]) * inputs[PRIZES + slot] / 2
        )
    inputs[LEFT + left - 1] = 1
    inputs[TIES + <int>ties] = 1
    inputs[<int>POT] = 4 * position.pot / in_play
    inputs[<int>LEAD] = 4 * lead / in_play
    inputs[<int>LEAD_IN_PRIZES] = lead * left / in_play
    inputs[<int>POINT] = 32 / in_play
    if win:
        describe_chances(splits, lead, position.pot, inputs)
    return side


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
            in_play = splits.points + positions[lane].pot
            lead = lead_of(&positions[lane], 0)
            if not self.win:
                values[lane] = lead + in_play * values[lane]
            elif abs(lead) > in_play:
                values[lane] = 1 if lead > 0 else -1
        return 0

    cdef int fill_matrices(
        self, TieRule ties, const Subgame* subgames, int count, Matrix* matrices
    ) except -1 nogil:
        """Estimate the payoffs of subgames that have the same later prizes, and at least one.

        Many pairs of bids lead to the same position, which is estimated only once.
        """
        cdef int size = count_cards(subgames[0].mine), slots = 2 * count * size * (size + 1), index
        cdef Estimate* estimates = <Estimate*>zeros(slots * sizeof(Estimate))
        try:
            self.estimate_children(ties, subgames, count, estimates, slots)
            for index in range(count):
                read_estimates(ties, subgames + index, estimates, slots, matrices + index)
        finally:
            free(estimates)
        return 0

    cdef int estimate_children(
        self, TieRule ties, const Subgame* subgames, int count, Estimate* estimates, int slots
    ) except -1 nogil:
        cdef int size = count_cards(subgames[0].mine), index, entry, toss, tosses, side
        cdef Position after[2]
        cdef Splits splits
        cdef Waiting waiting
        cdef Estimate* estimate
        cdef uint64_t key
        count_splits(&splits, subgames[0].later)
        waiting.count = 0
        for index in range(count):
            for entry in range(size * size):
                tosses = positions_after(ties, subgames + index, entry // size, entry % size, after)
                for toss in range(tosses):
                    key = key_of(after + toss, &side)
                    estimate = slot_of(estimates, slots, key)
                    if not estimate.key:
                        if waiting.count == LANES:
                            self.flush(ties, &splits, &waiting)
                        estimate.key = key
                        waiting.positions[waiting.count] = after[toss]
                        waiting.sides[waiting.count] = side
                        waiting.estimates[waiting.count] = estimate
                        waiting.count += 1
        return self.flush(ties, &splits, &waiting)

    cdef int flush(self, TieRule ties, const Splits* splits, Waiting* waiting) except -1 nogil:
        cdef double values[LANES]
        cdef int lane
        self.evaluate(ties, waiting.positions, waiting.count, splits, values)
        for lane in range(waiting.count):
            waiting.estimates[lane].value = waiting.sides[lane] * values[lane]
        waiting.count = 0
        return 0


def inputs_after(const short[:, ::1] bids not None, bint win):
    """For training: the inputs after each pair of bids, and the side that they describe.

    A row of `bids` has the tie rule, the fields of a Subgame, and the two ranks. None is checked.
    """
    import numpy as np

    cdef float[:, ::1] inputs = np.empty((len(bids), INPUTS), np.float32)
    cdef signed char[::1] sides = np.empty(len(bids), np.int8)
    cdef const short* row
    cdef Subgame subgame
    cdef Position after[2]
    cdef Splits splits
    cdef Py_ssize_t index
    count_splits(&splits, 0)
    for index in range(len(bids)):
        row = &bids[index, 0]
        subgame = Subgame(row[1], row[2], row[3], row[4], row[5])
        if subgame.later != splits.prizes:
            count_splits(&splits, subgame.later)
        positions_after(<TieRule>row[0], &subgame, row[6], row[7], after)
        sides[index] = describe(<TieRule>row[0], win, after, &splits, &inputs[index, 0])
    return np.asarray(inputs), np.asarray(sides)
