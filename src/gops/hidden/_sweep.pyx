# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""The loops over every state of a policy, which is a weight for each sequence (see tree.py).

A Sweep finds the counterfactual values of one seat against the other's policy.
The game tree is never walked. `weigh` walks the opponent's states, each with the list of our
states that can occur beside it, and `back_up` then reads our states in the order of memory.
Neither goes past a public state whose result is decided, nor follows a bid that is never made.
"""

cimport cython
from libc.math cimport fabs
from libc.stdint cimport int16_t, int32_t, uint8_t
from libc.string cimport memset

from gops._core cimport card_bit, count_cards, holds, nth_card

import math
from itertools import combinations, product

import numpy as np

from gops.hidden.tree import public_outcomes, sequence_count, states_by_round, tree_of


cdef enum:
    MOST_CARDS = 8
    OUTCOMES = 3
    LOST = 0
    TIED = 1
    WON = 2
    UNPLAYED = 3


cpdef enum Task:  # What `back_up` does at each of our states.
    EVALUATE  # Take the value of our mix.
    RESPOND  # Take the value of the best bid, and give that bid all the weight.
    LEARN  # Take the value of our mix, and add each bid's regret to its weight.


cdef struct Walk:
    const double* weights  # The opponent's.
    const uint8_t* path  # The outcomes to keep to, and then UNPLAYED.
    int32_t* lists  # Room for a list of our states after each outcome of each round.


cdef inline int outcome_of(int bid, int other) noexcept nogil:
    return (bid >= other) + (bid > other)


cdef struct Endings:  # The last two outcomes in base 3, by which card we and they bid first.
    uint8_t low_low, low_high, high_low, high_high


cdef Endings ENDINGS[1 << MOST_CARDS][1 << MOST_CARDS]  # By their last two cards, and ours.


cdef void list_endings():
    cdef int ours, theirs
    pairs = list(combinations(range(1, MOST_CARDS + 1), 2))
    for (low, high), (their_low, their_high) in product(pairs, pairs):
        ours, theirs = card_bit(low) | card_bit(high), card_bit(their_low) | card_bit(their_high)
        ENDINGS[theirs][ours] = Endings(
            OUTCOMES * outcome_of(low, their_low) + outcome_of(high, their_high),
            OUTCOMES * outcome_of(low, their_high) + outcome_of(high, their_low),
            OUTCOMES * outcome_of(high, their_low) + outcome_of(low, their_high),
            OUTCOMES * outcome_of(high, their_high) + outcome_of(low, their_low),
        )


list_endings()


cdef inline void find_mix(const double* weights, int bids, double* mix) noexcept nogil:
    """In proportion to the positive weights, so regrets, sums of mixes and chances all serve."""
    cdef int rank
    cdef double total = 0
    for rank in range(bids):
        mix[rank] = max(weights[rank], 0.0)
        total += mix[rank]
    for rank in range(bids):
        mix[rank] = mix[rank] / total if total > 0 else 1.0 / bids


@cython.boundscheck(True)
def read_mixes(
    const uint8_t[::1] hands, const double[:, :] mixes, double[::1] weights, double tolerance
):
    """Fill in weights until a row is not a mix. Returns how many rows and weights were read."""
    cdef Py_ssize_t state, sequence = 0
    cdef int card
    cdef double chance, total, least
    for state in range(hands.shape[0]):
        total = least = 0
        for card in range(1, mixes.shape[1] + 1):
            chance = mixes[state, card - 1]
            if holds(hands[state], card):
                weights[sequence] = chance
                sequence += 1
                total += chance
                least = min(least, chance)
            elif not fabs(chance) <= tolerance:
                return state, sequence
        if not (fabs(total - 1) <= tolerance and least >= -tolerance):  # A NaN fails too.
            return state, sequence
    return hands.shape[0], sequence


@cython.boundscheck(True)
def write_mixes(const uint8_t[::1] hands, const double[::1] weights, double[:, ::1] mixes):
    """Fill in the chance of each card that is held."""
    cdef Py_ssize_t state, sequence = 0
    cdef int rank, bids
    cdef double mix[MOST_CARDS]
    for state in range(hands.shape[0]):
        bids = count_cards(hands[state])
        find_mix(&weights[sequence], bids, mix)
        for rank in range(bids):
            mixes[state, nth_card(hands[state], rank) - 1] = mix[rank]
        sequence += bids


@cython.boundscheck(True)
def mix_of(const double[::1] weights):
    """The chances in one state, given its weights."""
    cdef double mix[MOST_CARDS]
    cdef int bids = min(weights.shape[0], MOST_CARDS)
    find_mix(&weights[0], bids, mix)
    return [mix[rank] for rank in range(bids)]


cdef inline int after(int public, int outcome) noexcept nogil:
    return OUTCOMES * public + 1 + outcome


cdef inline double respond(double* weights, const double* values, int bids) noexcept nogil:
    cdef int rank, best = 0
    for rank in range(1, bids):
        if values[rank] > values[best]:
            best = rank
    for rank in range(bids):
        weights[rank] = 1 if rank == best else 0
    return values[best]


cdef inline double evaluate(const double* weights, const double* values, int bids) noexcept nogil:
    cdef int rank
    cdef double mix[MOST_CARDS]
    cdef double value = 0
    find_mix(weights, bids, mix)
    for rank in range(bids):
        value += mix[rank] * values[rank]
    return value


cdef inline double learn(
    double* regrets, const double* values, int bids, const double* discounts
) noexcept nogil:
    cdef int rank
    cdef double regret, value = evaluate(regrets, values, bids)
    for rank in range(bids):
        regret = regrets[rank] + (values[rank] - value)
        regrets[rank] = regret * discounts[regret > 0]
    return value


@cython.final
cdef class Sweep:
    """Threads may share one, while each keeps to its own branch of the public states.

    Args:
        decided: For each public state, whether its result is already certain.
        results: Our payoff in those that are.
    """

    cdef int cards
    cdef int last  # Rounds played before the last choice, which is between two cards.
    cdef Py_ssize_t sequences, longest_list
    cdef Py_ssize_t offsets[MOST_CARDS]  # See `first_sequence`.
    cdef const uint8_t[::1] hands, decided, rounds_played
    cdef const uint8_t[:, ::1] outcomes
    cdef const int32_t[:, ::1] children
    cdef const Py_ssize_t[::1] first_states  # Of each public state.
    cdef const double[::1] results
    cdef double[::1] state_values  # An extra last entry, always 0, is for impossible states.
    cdef double[:, ::1] last_values  # For both bids of each last choice. Other rows lie unused.

    def __cinit__(self, int cards, const uint8_t[::1] decided, const double[::1] results):
        tree, outcomes = tree_of(cards), public_outcomes(cards)
        self.cards, self.last = cards, cards - 2
        self.sequences, self.longest_list = sequence_count(cards), math.perm(cards, cards - 2)
        self.hands, self.children = tree.hands, tree.children
        self.decided, self.results, self.outcomes = decided, results, outcomes
        self.rounds_played = (outcomes != UNPLAYED).sum(1, dtype=np.uint8)
        self.first_states = tree.publics.searchsorted(np.arange(len(outcomes), dtype=np.int16))
        self.state_values = np.zeros(len(tree.hands) + 1)
        self.last_values = np.zeros((len(tree.hands), 2))
        state = sequence = 0
        for played, count in enumerate(states_by_round(cards)):
            self.offsets[played] = sequence - state * (cards - played)
            state, sequence = state + count, sequence + count * (cards - played)

    @property
    def value(self):
        """Of the whole game, once the first public state is backed up."""
        return self.state_values[0]

    cdef inline Py_ssize_t first_sequence(self, int played, Py_ssize_t state) noexcept nogil:
        return self.offsets[played] + state * (self.cards - played)

    cdef int check(self, const double[::1] weights) except -1:
        if weights.shape[0] != self.sequences:
            raise ValueError("the weights are for another number of cards")

    def weigh(self, const double[::1] theirs, const int16_t[::1] branch):
        """Sum the payoffs of our last choices and decided states, by the opponent's chances.

        `branch` is a public state and those below it, in rising order.
        """
        self.check(theirs)
        cdef int32_t[::1] lists = np.empty(self.cards * OUTCOMES * self.longest_list, np.int32)
        cdef Walk walk = Walk(&theirs[0], &self.outcomes[branch[0], 0], &lists[0])
        cdef int32_t start = 0
        cdef Py_ssize_t index
        with nogil:
            for index in range(branch.shape[0]):
                self.clear(branch[index])
            self.walk_on(&walk, 0, 0, start, 1.0, &start, 1)

    cdef void clear(self, int public) noexcept nogil:
        cdef Py_ssize_t first = self.first_states[public]
        cdef Py_ssize_t count = self.first_states[public + 1] - first
        if self.decided[public]:
            memset(&self.state_values[first], 0, count * sizeof(double))
        elif self.rounds_played[public] == self.last:
            memset(&self.last_values[first, 0], 0, 2 * count * sizeof(double))

    cdef void walk_on(
        self, const Walk* walk, int played, int public,
        int32_t theirs, double reach, const int32_t* ours, int count,
    ) noexcept nogil:
        """Go on from the opponent's state `theirs`, which each state in `ours` may be facing."""
        cdef int index, rank, bid, outcome, bids = self.cards - played
        cdef Py_ssize_t sequence = self.first_sequence(played, theirs)
        cdef double mix[MOST_CARDS]
        cdef int32_t* lists = walk.lists + OUTCOMES * played * self.longest_list
        cdef int ends[MOST_CARDS + 2]
        cdef int parts[OUTCOMES + 1]
        if self.decided[public]:
            for index in range(count):
                self.state_values[ours[index]] += reach * self.results[public]
            return
        find_mix(walk.weights + sequence, bids, mix)
        if played == self.last:
            self.finish(public, self.hands[theirs], reach * mix[0], reach * mix[1], ours, count)
            return
        if bids == 3:  # Most lists are sorted here, and the constant unrolls the loops.
            self.sort_by_bid(3, ours, count, lists, ends)
        else:
            self.sort_by_bid(bids, ours, count, lists, ends)
        for rank in range(bids):
            if mix[rank] == 0:
                continue
            # Our lower bids lose, the same bid ties, and our higher bids win.
            bid = nth_card(self.hands[theirs], rank)
            parts = [0, ends[bid - 1], ends[bid], count * bids]
            for outcome in range(OUTCOMES):
                if parts[outcome] < parts[outcome + 1] and walk.path[played] in (outcome, UNPLAYED):
                    self.walk_on(
                        walk, played + 1, after(public, outcome),
                        self.children[sequence + rank, WON - outcome], reach * mix[rank],
                        lists + outcome * self.longest_list + parts[outcome],
                        parts[outcome + 1] - parts[outcome],
                    )

    cdef inline void sort_by_bid(
        self, int bids, const int32_t* ours, int count, int32_t* lists, int* ends
    ) noexcept nogil:
        """Try each bid in each of our states, and list the state that follows each outcome.

        This is a counting sort by bid, so that one sort serves for every bid of the opponent's.
        `ends` gets the number of entries up to and including each bid.
        """
        cdef int index, rank, outcome, bid, place
        cdef uint8_t hand
        cdef const int32_t* children
        memset(ends, 0, (MOST_CARDS + 2) * sizeof(int))
        for index in range(count):
            hand = self.hands[ours[index]]
            for rank in range(bids):
                ends[nth_card(hand, rank) + 1] += 1
        for bid in range(MOST_CARDS):
            ends[bid + 1] += ends[bid]
        for index in range(count):
            hand = self.hands[ours[index]]
            children = &self.children[self.first_sequence(self.cards - bids, ours[index]), 0]
            for rank in range(bids):
                bid = nth_card(hand, rank)
                place = ends[bid]
                ends[bid] = place + 1
                for outcome in range(OUTCOMES):
                    lists[outcome * self.longest_list + place] = children[OUTCOMES * rank + outcome]

    cdef inline void finish(
        self, int public, uint8_t their_hand, double low_first, double high_first,
        const int32_t* ours, int count,
    ) noexcept nogil:
        """Play the last two rounds. The opponent gets here and bids low, or high, this often."""
        cdef const double* results = &self.results[after(after(public, LOST), LOST)]
        cdef const Endings* endings
        cdef double* values
        cdef int index
        cdef double low, high
        for index in range(count):
            endings = &ENDINGS[their_hand][self.hands[ours[index]]]
            low = low_first * results[endings.low_low] + high_first * results[endings.low_high]
            high = low_first * results[endings.high_low] + high_first * results[endings.high_high]
            values = &self.last_values[ours[index], 0]
            values[0] += low
            values[1] += high

    def back_up(
        self, double[::1] ours, const int16_t[::1] publics, Task task, (double, double) discounts
    ):
        """Value our states in these public states, the last first, from the values below them.

        To LEARN, the discounts multiply the regrets that are negative, and positive.
        """
        self.check(ours)
        cdef double[2] factors = [discounts[0], discounts[1]]
        cdef Py_ssize_t index
        cdef int public
        with nogil:
            for index in reversed(range(publics.shape[0])):
                public = publics[index]
                if self.decided[public]:
                    continue
                if self.rounds_played[public] == self.last:
                    # Most states are here, and the constant lets the compiler unroll their loops.
                    self.value_states(&ours[0], public, 2, task, factors)
                else:
                    self.value_states(
                        &ours[0], public, self.cards - self.rounds_played[public], task, factors
                    )

    cdef inline void value_states(
        self, double* ours, int public, int bids, Task task, const double* discounts
    ) noexcept nogil:
        cdef Py_ssize_t state, sequence
        cdef int rank, outcome
        cdef double values[MOST_CARDS]
        for state in range(self.first_states[public], self.first_states[public + 1]):
            sequence = self.first_sequence(self.cards - bids, state)
            for rank in range(bids):
                if bids == 2:
                    values[rank] = self.last_values[state, rank]
                    continue
                values[rank] = 0
                for outcome in range(OUTCOMES):
                    values[rank] += self.state_values[self.children[sequence + rank, outcome]]
            if task == LEARN:
                self.state_values[state] = learn(ours + sequence, values, bids, discounts)
            elif task == RESPOND:
                self.state_values[state] = respond(ours + sequence, values, bids)
            else:
                self.state_values[state] = evaluate(ours + sequence, values, bids)

    def accumulate(self, double[::1] sums, const double[::1] weights, double scale):
        """Add to each sequence `scale` times the chance that this policy makes all of its bids."""
        self.check(sums)
        self.check(weights)
        with nogil:
            self.add_reach(&sums[0], &weights[0], 0, 0, 0, scale)

    cdef void add_reach(
        self, double* sums, const double* weights, int played, int public,
        int32_t state, double reach,
    ) noexcept nogil:
        cdef int rank, outcome
        cdef int32_t child
        cdef Py_ssize_t sequence = self.first_sequence(played, state)
        cdef double mix[MOST_CARDS]
        find_mix(weights + sequence, self.cards - played, mix)
        for rank in range(self.cards - played):
            sums[sequence + rank] += reach * mix[rank]
            if mix[rank] == 0 or played == self.last:
                continue
            for outcome in range(OUTCOMES):
                child = self.children[sequence + rank, outcome]
                if child < self.hands.shape[0] and not self.decided[after(public, outcome)]:
                    self.add_reach(
                        sums, weights, played + 1, after(public, outcome), child, reach * mix[rank]
                    )
