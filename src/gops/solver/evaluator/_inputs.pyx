"""What the evaluator is told of a position before its prize is turned up.

The inputs hardly depend on scale, so one network serves every deck size.
"""

from libc.string cimport memset

from gops._core cimport count_cards, holds, lead_of, nth_card, rank_of, sum_cards
from gops.solver.induction._solution cimport Subgame, positions_after

cdef float BUMP_SCALE = 32  # Like the other factors here, it brings an input near to 1.

FEATURES = INPUTS


cdef void count_splits(Splits* splits, Cards prizes) noexcept nogil:
    cdef int rank, prize, taken, points
    memset(splits, 0, sizeof(Splits))
    splits.prizes = prizes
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
    cdef float short_sets = 0
    cdef int side, deficit, draw
    for side in range(-1, 2, 2):
        deficit = sum_cards(splits.prizes) - lead + side * pot
        for draw in range(2):  # A draw counts as short once in the two.
            short_sets += below[max(0, min((deficit + 1 + draw) // 2, MAX_POINTS + 1))]
    return 1 - short_sets / below[MAX_POINTS + 1] / 2


cdef float result_of_half(const Splits* splits, int lead, int pot) noexcept nogil:
    cdef int left = count_cards(splits.prizes)
    return (
        result_of_taking(splits, left // 2, lead, pot)
        + result_of_taking(splits, (left + 1) // 2, lead, pot)
    ) / 2


cdef void describe_race(const Splits* splits, int lead, int pot, float* inputs) noexcept nogil:
    """Which sets of prizes would win. A network is slow to learn such sums by itself."""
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
    """How many more opposing cards this card beats than it would between equal hands."""
    cdef int card = nth_card(hand, rank)
    return (rank_of(other, card) + 0.5 * holds(other, card) - (rank + 0.5)) / 2


cdef int side_to_describe(const Position* position, bint win) noexcept nogil:
    """The holder of the highest unshared card, or else the leader: 1 for seat 0, -1 for seat 1.

    It is 0 if the two are alike. Playing for points, the lead makes no difference.
    """
    cdef int lead = lead_of(position, 0) * win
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
    cdef int lead = lead_of(position, seat) * win
    cdef float in_play = sum_cards(position.later) + position.pot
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
    inputs[<int>GRAIN] = 32 / in_play
    if win:
        describe_race(splits, lead, position.pot, inputs)
    return side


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
