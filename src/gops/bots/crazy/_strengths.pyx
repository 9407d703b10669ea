"""A small network that estimates how strong a seat will be after each bid that it might make.

It looks at one seat and one card at a time, so a table of any size costs it little, and the worth
of every combination of bids follows by division. training/strengths.py fits it in self-play.
"""

cimport cython
from libc.math cimport exp
from libc.string cimport memset

from gops._core cimport (
    ASCENDING, CANCEL, DESCENDING, FIRST, NO_TARGET, Cards, View, best_other, carries, holds,
    nth_card, rank_of, stake_of, sum_cards,
)
from gops.kernel._kernel cimport LANES, Kernel, active_kernel

from gops.errors import GopsError

cdef enum:
    WIDTH = 64
    DEPTH = 2  # Hidden layers.
    TOP = 3  # How many of the best cards, and of the best prizes, are described one by one.

cdef enum Power:  # Ways to measure a card against the other hands.
    BEATS_ONE  # The chance that it tops a random card of theirs,
    BEATS_ALL  # or one from each hand.
    RARITY  # 1 if nobody holds its equal or better, falling with each such card.
    MATCHED  # The share of the other hands that hold it too.
    POWERS

cdef enum Input:  # Where each input starts. "Kept" is the hand without the bid.
    KEPT_POWERS = 0  # Weighted by the later prizes, the best with the best.
    KEPT_TOP_POWERS = KEPT_POWERS + POWERS
    KEPT_EDGE = KEPT_TOP_POWERS + TOP * POWERS  # Over the other hands, rank for rank.
    FOR_EVERY_BID
    TOP_PRIZES = FOR_EVERY_BID
    STAKE = TOP_PRIZES + TOP
    LEAD_IF_TAKEN
    LEAD_IF_NOT
    LEAD_OVER_MEAN
    SAFE_IF_TAKEN
    HOPELESS_IF_LOST
    NEAR_TARGET
    RIVAL_NEAR_TARGET
    LEFT
    FEW_LEFT
    FAIR_SHARE
    CARRIES
    TIES_TO_FIRST
    TIES_CANCEL
    PRIZES_FALL
    PRIZES_RISE
    CARELESS
    HABITUAL
    OTHERS_CARELESS
    OTHERS_HABITUAL
    INPUTS

SHAPE = (INPUTS, *[WIDTH] * DEPTH, RESULTS)  # The units in each layer.

cdef float MOST_LOG = 15  # Of a strength, so that a sum of six keeps some precision.
cdef float MOST_LEAD = 1.5  # As a share of the later prizes. Beyond 1 the match is settled.


cdef void measure_card(
    const Position* position, int players, int seat, int card, float* powers
) noexcept nogil:
    cdef float beaten, beats_one = 0, beats_all = 1
    cdef int other, as_good = 0, matched = 0
    cdef Cards hand
    for other in range(players):
        if other != seat:
            hand = position.hands[other]
            beaten = (rank_of(hand, card) + rank_of(hand, card + 1)) / (2.0 * position.left)
            beats_one += beaten
            beats_all *= beaten
            as_good += position.left - rank_of(hand, card)
            matched += holds(hand, card)
    powers[<int>BEATS_ONE] = beats_one / (players - 1)
    powers[<int>BEATS_ALL] = beats_all
    powers[<int>RARITY] = 1.0 / (1 + as_good)
    powers[<int>MATCHED] = <float>matched / (players - 1)


cdef inline float lead_input(int lead, int later) noexcept nogil:
    return 2 * max(-MOST_LEAD, min(<float>lead / later, MOST_LEAD))


cdef void describe_seat(
    const RuleSet* rules, const Position* position, const Style* styles, int seat, float* inputs
) noexcept nogil:
    """The inputs that are the same for every bid."""
    cdef int left = position.left, others = rules.players - 1, slot, other, lead
    cdef int stake = stake_of(position), later = sum_cards(position.later)
    cdef int score = position.scores[seat], best = best_other(position.scores, rules.players, seat)
    cdef float in_play = stake + later
    for slot in range(min(<int>TOP, left - 1)):
        inputs[TOP_PRIZES + slot] = 2 * nth_card(position.later, left - 2 - slot) / in_play
    inputs[<int>STAKE] = 4 * stake / in_play
    inputs[<int>LEAD_IF_TAKEN] = lead_input(score + stake - best, later)
    inputs[<int>LEAD_IF_NOT] = lead_input(score - best, later)
    inputs[<int>SAFE_IF_TAKEN] = score + stake > best + later or score + stake >= rules.target
    inputs[<int>HOPELESS_IF_LOST] = score + later < best
    if rules.target != NO_TARGET:
        inputs[<int>NEAR_TARGET] = max(0, 1 - (rules.target - score) / in_play)
        inputs[<int>RIVAL_NEAR_TARGET] = max(0, 1 - (rules.target - best) / in_play)
    inputs[<int>LEFT] = <float>left / MAX_CARDS
    inputs[<int>FEW_LEFT] = 3.0 / left
    inputs[<int>FAIR_SHARE] = 3.0 / rules.players
    inputs[<int>CARRIES] = carries(rules)
    inputs[<int>TIES_TO_FIRST] = rules.ties == FIRST
    inputs[<int>TIES_CANCEL] = rules.ties == CANCEL
    inputs[<int>PRIZES_FALL] = rules.prize_order == DESCENDING
    inputs[<int>PRIZES_RISE] = rules.prize_order == ASCENDING
    inputs[<int>CARELESS] = styles[seat].careless
    inputs[<int>HABITUAL] = styles[seat].habitual
    for other in range(rules.players):
        if other != seat:
            lead = score - position.scores[other]
            inputs[<int>LEAD_OVER_MEAN] += lead_input(lead, later) / others
            inputs[<int>OTHERS_CARELESS] += styles[other].careless / others
            inputs[<int>OTHERS_HABITUAL] += styles[other].habitual / others


cdef void describe_bids(
    const RuleSet* rules, const Position* position, const Style* styles, int seat,
    float inputs[][LANES],
) noexcept nogil:
    """Fills a lane of `inputs` for each card in the seat's hand."""
    cdef int left = position.left, bid, rank, kept, power, slot
    cdef float later = sum_cards(position.later), share, even
    cdef float powers[MAX_CARDS][<int>POWERS]
    cdef float shared[<int>INPUTS]
    memset(inputs, 0, INPUTS * sizeof(inputs[0]))
    memset(shared, 0, sizeof(shared))
    describe_seat(rules, position, styles, seat, shared)
    for slot in range(FOR_EVERY_BID, INPUTS):
        for bid in range(LANES):
            inputs[slot][bid] = shared[slot]
    for rank in range(left):
        measure_card(
            position, rules.players, seat, nth_card(position.hands[seat], rank), powers[rank]
        )
    for bid in range(left):
        for rank in range(left - 1):
            kept = rank if rank < bid else rank + 1
            share, even = nth_card(position.later, rank) / later, (rank + 0.5) / (left - 1)
            inputs[<int>KEPT_EDGE][bid] += 8 * share * (powers[kept][<int>BEATS_ONE] - even)
            slot = left - 2 - rank
            for power in range(POWERS):
                inputs[KEPT_POWERS + power][bid] += 2 * share * powers[kept][power]
                if slot < TOP:
                    inputs[KEPT_TOP_POWERS + slot * POWERS + power][bid] = powers[kept][power]


@cython.final
cdef class StrengthNetwork:
    """`data` has each layer's weights, input by input, and then its biases, as float32."""

    def __cinit__(self, bytes data not None):
        count = sum((SHAPE[layer] + 1) * SHAPE[layer + 1] for layer in range(DEPTH + 1))
        if len(data) != count * sizeof(float):
            raise GopsError("the weights of Crazy's network are damaged: reinstall gops")
        self.data, self.weights = data, <const float*><const char*>data

    cdef int estimate(
        self, const RuleSet* rules, const Position* position, const Style* styles,
        Strengths* strengths,
    ) except -1 nogil:
        """For a position with at least two cards in each hand."""
        cdef const Kernel* kernel = active_kernel()
        cdef const float* weights
        cdef float units[DEPTH + 1][WIDTH][LANES]
        cdef float logs[LANES]
        cdef int seat, layer, inputs, result, unit, bid
        for seat in range(rules.players):
            describe_bids(rules, position, styles, seat, units[0])
            weights, inputs = self.weights, INPUTS
            for layer in range(DEPTH):
                kernel.dense(units[layer + 1][0], units[layer][0], weights, inputs, WIDTH)
                weights += (inputs + 1) * WIDTH
                inputs = WIDTH
            for result in range(RESULTS):
                for bid in range(LANES):
                    logs[bid] = weights[WIDTH * RESULTS + result]
                for unit in range(WIDTH):
                    for bid in range(LANES):
                        logs[bid] += weights[unit * RESULTS + result] * units[<int>DEPTH][unit][bid]
                for bid in range(position.left):
                    strengths.after[seat][bid][result] = exp(
                        max(-MOST_LOG, min(logs[bid], MOST_LOG))
                    )
        return 0


def inputs_for(View view not None, list styles not None, bids):
    """For training: the inputs of each seat, given its bid, as the bytes of float32."""
    cdef const Position* position = &view.state.position
    cdef Style by_seat[MAX_PLAYERS]
    cdef float lanes[<int>INPUTS][LANES]
    cdef float inputs[MAX_PLAYERS][<int>INPUTS]
    cdef int seat, slot, rank, players = view.state.rules.players
    for seat in range(players):
        by_seat[seat] = styles[seat]
    for seat in range(players):
        describe_bids(&view.state.rules, position, by_seat, seat, lanes)
        rank = rank_of(position.hands[seat], bids[seat])
        for slot in range(INPUTS):
            inputs[seat][slot] = lanes[slot][rank]
    return (<char*>inputs)[:players * sizeof(inputs[0])]
