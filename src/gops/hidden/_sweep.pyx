# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""The loops over every state of a policy, which is a weight for each sequence (see tree.py).

A Sweep finds the counterfactual values of one seat against the other's policy, in one public state
at a time. The game tree is never walked. `walk` goes through the opponent's states, each with the
list of our states that can occur beside it, and `back_up` then reads our states in the order of
memory. Neither goes past a settled public state, nor follows a bid that is never made.

Nearly all states have two or three cards in hand, so those two rounds are swept together.
"""

cimport cython
from libc.math cimport fabs
from libc.stdint cimport int32_t, uint8_t, uint16_t
from libc.string cimport memset

from gops._core cimport Cards, card_bit, cards_up_to, count_cards, holds, nth_card

import math

import numpy as np

from gops.hidden.tree import cards_left, public_outcomes


cdef enum:
    MOST_CARDS = 9
    HANDS = 1 << MOST_CARDS
    OUTCOMES = 3
    LOST = 0
    TIED = 1
    WON = 2
    # Beside the opponent's last two cards, one of ours has one of five places: below both, level
    # with the lower, between them, level with the higher, or above both.
    PLACES = 5
    THEIR_LOW = 1
    THEIR_HIGH = 3
    ENDINGS = 13  # An ending is the places of our last two cards.


cpdef enum Task:  # What `back_up` does at each of our states.
    EVALUATE  # Take the value of our mix.
    RESPOND  # Take the value of the best bid, and give that bid all the weight.
    LEARN  # Take the value of our mix, and add each bid's regret to its weight.
    PREDICT  # As LEARN, but the regrets are kept apart, and the weights count the latest again.


cdef struct Pair:  # With two cards in hand, a number for bidding each of them first.
    double low, high


cdef struct Against:  # What each of our last choices gets when the opponent bids low, or high.
    Pair low, high


cdef struct Sequel:  # For a bid from three cards, where its payoff is found and where it is added.
    uint8_t payoff, value


cdef struct Work:  # What one thread needs to sweep a public state.
    Task task
    int public
    const double* theirs
    double* ours
    double* regrets
    double* sums
    const double* discounts  # For regrets that are negative, and positive.
    double foresight  # The share of the latest regrets that PREDICT counts again.
    int32_t* lists  # Room for a list of our states in each round.
    # For each of our sequences and each outcome, the value of both bids of the last choice.
    # Where one state's value or a settled result follows, that is in `low`.
    Pair* values


cdef inline int outcome_of(int bid, int other) noexcept nogil:
    return (bid >= other) + (bid > other)


cdef inline int after(int public, int outcome) noexcept nogil:
    return OUTCOMES * public + 1 + outcome


cdef list ENDING_PLACES = [
    (low, high)
    for low in range(PLACES)
    for high in range(low, PLACES)
    if low < high or low not in (THEIR_LOW, THEIR_HIGH)
]

# By their last three cards, the rank of their bid, our three cards and the rank of our bid.
cdef Sequel SEQUELS[HANDS][3][HANDS][3]


cdef inline int place_of(int card, Cards pair) noexcept:
    return outcome_of(card, nth_card(pair, 0)) + outcome_of(card, nth_card(pair, 1))


cdef void list_sequels():
    cdef int endings[PLACES][PLACES]
    cdef int their_rank, rank, outcome, ending, low, high
    cdef Cards theirs, ours, their_pair, pair
    for ending, (low, high) in enumerate(ENDING_PLACES):
        endings[low][high] = ending
    hands = [ours for ours in range(HANDS) if count_cards(ours) == 3]
    for theirs in hands:
        for their_rank in range(3):
            their_pair = theirs ^ card_bit(nth_card(theirs, their_rank))
            for ours in hands:
                for rank in range(3):
                    outcome = outcome_of(nth_card(ours, rank), nth_card(theirs, their_rank))
                    pair = ours ^ card_bit(nth_card(ours, rank))
                    low = place_of(nth_card(pair, 0), their_pair)
                    high = place_of(nth_card(pair, 1), their_pair)
                    SEQUELS[theirs][their_rank][ours][rank] = Sequel(
                        ENDINGS * outcome + endings[low][high], OUTCOMES * rank + outcome
                    )


list_sequels()


cdef Pair last_results(
    const double[::1] results, int public, int low, int high, int their_first, int their_last
) noexcept:
    """Our payoff for each order of our last two cards, against one order of the opponent's."""
    return Pair(
        results[after(after(public, outcome_of(low, their_first)), outcome_of(high, their_last))],
        results[after(after(public, outcome_of(high, their_first)), outcome_of(low, their_last))],
    )


cdef double[2] EXTRA_WEIGHT = [1, 0]  # For each bid: if none has a positive weight, and otherwise.


cdef inline void find_mix(const double* weights, int bids, double* mix) noexcept nogil:
    """In proportion to the positive weights, so regrets, sums of mixes and chances all serve."""
    cdef Py_ssize_t rank
    cdef double extra, total = 0
    # A processor cannot predict the signs of regrets, so nothing here branches on them.
    for rank in range(bids):
        mix[rank] = weights[rank] + fabs(weights[rank])
        total += mix[rank]
    extra = EXTRA_WEIGHT[total > 0]
    total += extra * bids
    for rank in range(bids):
        mix[rank] = (mix[rank] + extra) / total


@cython.boundscheck(True)
def read_mixes(
    const uint16_t[::1] hands, const double[:, :] mixes, double[::1] weights, double tolerance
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
def write_mixes(const uint16_t[::1] hands, const double[::1] weights, double[:, ::1] mixes):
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


cdef inline double respond(double* weights, const double* values, int bids) noexcept nogil:
    cdef int rank, best = 0
    for rank in range(1, bids):
        if values[rank] > values[best]:
            best = rank
    for rank in range(bids):
        weights[rank] = 1 if rank == best else 0
    return values[best]


cdef inline double do_task(
    const Work* work, Task task, Py_ssize_t sequence, int bids, const double* values, double* mix
) noexcept nogil:
    """The value of a state, given its first sequence and the value of each bid. Fills in `mix`."""
    cdef double totals[MOST_CARDS]
    cdef double value = 0
    cdef Py_ssize_t rank
    if task == RESPOND:
        return respond(work.ours + sequence, values, bids)
    find_mix(work.ours + sequence, bids, mix)
    for rank in range(bids):
        value += mix[rank] * values[rank]
    if task == EVALUATE:
        return value
    for rank in range(bids):
        totals[rank] = work.regrets[sequence + rank] + (values[rank] - value)
        totals[rank] *= work.discounts[totals[rank] > 0]
    for rank in range(bids):
        work.regrets[sequence + rank] = totals[rank]
        if task == PREDICT:
            work.ours[sequence + rank] = totals[rank] + work.foresight * (values[rank] - value)
    return value


@cython.final
cdef class Sweep:
    """Threads may share one, while each has its own public states of one round.

    Args:
        tree: It leaves out the public states whose result is settled.
        results: Our payoff in those, and 0 in the others.
    """

    cdef int cards
    cdef Py_ssize_t sequence_count, longest_list, most_sequences
    cdef Py_ssize_t offsets[MOST_CARDS + 1]  # See `first_sequence`.
    cdef const uint16_t[::1] hands
    cdef const int32_t[::1] parents
    cdef const int32_t[:, ::1] children
    cdef const Py_ssize_t[::1] first_states, first_sequences, cards_left  # Of each public state.
    cdef const uint8_t[:, ::1] outcomes
    cdef const double[::1] results
    cdef double[:, ::1] last_results  # By public state of a last choice: an Against by ending.
    # Only the rounds before the last choice use these, so the rest takes no memory.
    cdef double[::1] state_values, reaches

    def __cinit__(self, tree, const double[::1] results):
        self.cards, self.sequence_count = tree.cards, tree.sequence_count
        self.hands, self.parents, self.children = tree.links
        self.first_states, self.first_sequences = tree.first_states, tree.first_sequences
        self.cards_left, self.outcomes = cards_left(tree.cards), public_outcomes(tree.cards)
        self.results = results
        self.longest_list = math.factorial(tree.cards) // math.factorial(3) + MOST_CARDS
        self.most_sequences = np.diff(tree.first_sequences).max()
        self.state_values, self.reaches = np.zeros(tree.state_count), np.zeros(tree.sequence_count)
        self.last_results = np.zeros((len(results), ENDINGS * sizeof(Against) // sizeof(double)))
        for public in tree.publics:
            bids = self.cards_left[public]
            self.offsets[bids] = self.first_sequences[public] - self.first_states[public] * bids
            if bids == 2:
                self.list_last_results(public)

    cdef int list_last_results(self, int public) except -1:
        for ending, (low, high) in enumerate(ENDING_PLACES):
            (<Against*>&self.last_results[public, 0])[ending] = Against(
                last_results(self.results, public, low, high, THEIR_LOW, THEIR_HIGH),
                last_results(self.results, public, low, high, THEIR_HIGH, THEIR_LOW),
            )
        return 0

    @property
    def value(self):
        """Of the whole game, once the first public state is swept."""
        return self.state_values[0]

    cdef inline Py_ssize_t first_sequence(self, int bids, Py_ssize_t state) noexcept nogil:
        return self.offsets[bids] + state * bids

    cdef double* start_of(self, const double[::1] weights) except NULL:
        if weights.shape[0] != self.sequence_count:
            raise ValueError("the weights are for another game")
        return <double*>&weights[0]

    def accumulate(self, const Py_ssize_t[::1] publics, ours, sums, double share):
        """Add to each sequence's sum `share` times the chance that we make all of its bids.

        The public states are those with three cards or more, each after the one that it follows.
        The last choices are added as they are swept.
        """
        cdef const double* weights = self.start_of(ours)
        cdef double* totals = self.start_of(sums)
        cdef Py_ssize_t index
        with nogil:
            for index in range(publics.shape[0]):
                if self.cards_left[publics[index]] == 3:  # The constant unrolls the loops.
                    self.add_reach(publics[index], 3, weights, totals, share)
                else:
                    self.add_reach(
                        publics[index], self.cards_left[publics[index]], weights, totals, share
                    )

    cdef inline void add_reach(
        self, int public, int bids, const double* weights, double* sums, double share
    ) noexcept nogil:
        cdef Py_ssize_t state, rank, sequence
        cdef double mix[MOST_CARDS]
        cdef double reach
        for state in range(self.first_states[public], self.first_states[public + 1]):
            sequence = self.first_sequence(bids, state)
            reach = self.reaches[self.parents[state]] if state else share
            find_mix(weights + sequence, bids, mix)
            for rank in range(bids):
                self.reaches[sequence + rank] = reach * mix[rank]
                sums[sequence + rank] += reach * mix[rank]

    def sweep(
        self, const Py_ssize_t[::1] publics, Task task, ours, theirs, regrets=None, sums=None,
        (double, double) discounts=(1, 1), double foresight=0,
    ):
        """Do the task at our states in these public states, the last first.

        Those that follow them must be swept already. Only the tasks that learn need the last
        four arguments.
        """
        cdef int32_t[::1] lists = np.empty(self.cards * self.longest_list, np.int32)
        cdef double[:, ::1] values = np.empty((OUTCOMES * self.most_sequences, 2))
        cdef double[2] factors = [discounts[0], discounts[1]]
        cdef int32_t start = 0
        cdef Py_ssize_t index, sequences
        cdef Work work
        work.task, work.ours, work.theirs = task, self.start_of(ours), self.start_of(theirs)
        work.lists, work.values, work.discounts = &lists[0], <Pair*>&values[0, 0], factors
        if task in (LEARN, PREDICT):
            work.regrets, work.sums = self.start_of(regrets), self.start_of(sums)
            work.foresight = foresight
        with nogil:
            for index in reversed(range(publics.shape[0])):
                work.public = publics[index]
                sequences = (
                    self.first_sequences[work.public + 1] - self.first_sequences[work.public]
                )
                memset(work.values, 0, sequences * OUTCOMES * sizeof(Pair))
                if self.cards_left[work.public] == 3 or self.can_settle(work.public):
                    self.walk(&work, self.cards, start, 1.0, &start, 1)
                self.back_up(work)

    cdef inline bint can_settle(self, int public) noexcept nogil:
        """Whether the next round can settle the game with a payoff."""
        cdef const double* results = &self.results[after(public, LOST)]
        return results[LOST] != 0 or results[TIED] != 0 or results[WON] != 0

    cdef void walk(
        self, const Work* work, int bids, int32_t theirs, double reach,
        const int32_t* ours, int count,
    ) noexcept nogil:
        """Go on to `work.public` from the opponent's state `theirs`, which each of `ours` may face.

        `reach` is the chance that the opponent makes the bids that lead there.
        """
        cdef Py_ssize_t sequence = self.first_sequence(bids, theirs)
        cdef int32_t* following = work.lists + (self.cards - bids) * self.longest_list
        cdef int outcome = self.outcomes[work.public, self.cards - bids]
        cdef double mix[MOST_CARDS]
        cdef int rank, bid, found
        cdef int32_t child
        if bids == 3:
            self.play_out(work, theirs, reach, ours, count)
            return
        find_mix(work.theirs + sequence, bids, mix)
        for rank in range(bids):
            if mix[rank] == 0:
                continue
            bid = nth_card(self.hands[theirs], rank)
            if bids == self.cards_left[work.public]:
                self.settle(work, bids, bid, reach * mix[rank], ours, count)
                continue
            child = self.children[sequence + rank, WON - outcome]
            if child < self.hands.shape[0]:
                found = self.follow(bids, bid, outcome, ours, count, following)
                self.walk(work, bids - 1, child, reach * mix[rank], following, found)

    cdef inline int follow(
        self, int bids, int their_bid, int outcome, const int32_t* ours, int count,
        int32_t* following,
    ) noexcept nogil:
        """List the states after each of our bids that has this outcome, and return how many."""
        # Our lower bids lose, the same bid ties, and our higher bids win.
        cdef Cards[OUTCOMES + 1] limits = [
            0, cards_up_to(their_bid - 1), cards_up_to(their_bid), cards_up_to(MOST_CARDS)
        ]
        cdef Cards hand, below = limits[outcome], up_to = limits[outcome + 1]
        cdef const int32_t* children = &self.children[0, outcome]
        cdef Py_ssize_t index, place, first_rank, state, offset = self.offsets[bids]
        cdef int32_t* end = following
        cdef int32_t first_child
        for index in range(count):
            state = ours[index]
            hand = self.hands[state]
            first_rank = count_cards(hand & below)
            # Those states are consecutive. Writing too many of them is quicker than a branch.
            first_child = children[OUTCOMES * (offset + state * bids + first_rank)]
            for place in range(MOST_CARDS - 1):
                end[place] = first_child + <int32_t>place
            end += count_cards(hand & up_to) - first_rank
        return end - following

    cdef inline void settle(
        self, const Work* work, int bids, int their_bid, double reach,
        const int32_t* ours, int count,
    ) noexcept nogil:
        """Add the payoffs of the outcomes that settle the game."""
        cdef const double* results = &self.results[after(work.public, LOST)]
        cdef Py_ssize_t index, rank, outcome, first_state = self.first_states[work.public]
        cdef Pair* values
        cdef Cards hand
        for index in range(count):
            values = work.values + (ours[index] - first_state) * bids * OUTCOMES
            hand = self.hands[ours[index]]
            for rank in range(bids):
                outcome = outcome_of(nth_card(hand, rank), their_bid)
                values[OUTCOMES * rank + outcome].low += reach * results[outcome]

    cdef inline void play_out(
        self, const Work* work, int32_t theirs, double reach, const int32_t* ours, int count
    ) noexcept nogil:
        """Add the payoffs of the last three rounds. Large games spend most of their time here."""
        cdef Py_ssize_t sequence = self.first_sequence(3, theirs)
        cdef Py_ssize_t first_state = self.first_states[work.public]
        cdef Py_ssize_t index, their_rank, rank, outcome
        cdef Pair payoffs[OUTCOMES * ENDINGS]
        cdef double mix[3]
        cdef const Sequel* sequels
        cdef const Sequel* sequel
        cdef Pair* values
        cdef Pair value, payoff
        find_mix(work.theirs + sequence, 3, mix)
        for their_rank in range(3):
            if mix[their_rank] == 0:
                continue
            for outcome in range(OUTCOMES):
                self.list_payoffs(
                    work, after(work.public, outcome),
                    self.children[sequence + their_rank, WON - outcome], reach * mix[their_rank],
                    payoffs + ENDINGS * outcome,
                )
            sequels = &SEQUELS[self.hands[theirs]][their_rank][0][0]
            for index in range(count):
                values = work.values + (ours[index] - first_state) * 3 * OUTCOMES
                sequel = sequels + 3 * <Py_ssize_t>self.hands[ours[index]]
                for rank in range(3):
                    value, payoff = values[sequel[rank].value], payoffs[sequel[rank].payoff]
                    values[sequel[rank].value] = Pair(
                        value.low + payoff.low, value.high + payoff.high
                    )

    cdef inline void list_payoffs(
        self, const Work* work, int public, int32_t theirs, double reach, Pair* payoffs
    ) noexcept nogil:
        """For each ending, what our last choice gets against the opponent's in `theirs`."""
        cdef const Against* against = <Against*>&self.last_results[public, 0]
        cdef double mix[2]
        cdef double low, high
        cdef Py_ssize_t ending
        if theirs == self.hands.shape[0]:  # The game is settled, or the outcome cannot happen.
            for ending in range(ENDINGS):
                payoffs[ending] = Pair(reach * self.results[public], 0)
            return
        find_mix(work.theirs + self.first_sequence(2, theirs), 2, mix)
        low, high = reach * mix[0], reach * mix[1]
        for ending in range(ENDINGS):
            payoffs[ending] = Pair(
                low * against[ending].low.low + high * against[ending].high.low,
                low * against[ending].low.high + high * against[ending].high.high,
            )

    cdef void back_up(self, Work work) noexcept nogil:
        """Fill in the values of the states that follow, and then value those of `work.public`."""
        cdef int bids = self.cards_left[work.public]
        # The constants let the compiler unroll the loops, and drop the other tasks.
        if bids == 3 and work.task == LEARN:
            self.value_last_choices(&work, LEARN)
            self.value_states(&work, LEARN, 3)
        elif bids == 3 and work.task == PREDICT:
            self.value_last_choices(&work, PREDICT)
            self.value_states(&work, PREDICT, 3)
        elif bids == 3:
            self.value_last_choices(&work, work.task)
            self.value_states(&work, work.task, 3)
        else:
            self.fetch_values(&work)
            self.value_states(&work, work.task, bids)

    cdef inline void value_last_choices(self, const Work* work, Task task) noexcept nogil:
        cdef Py_ssize_t first_sequence = self.first_sequences[work.public]
        cdef Py_ssize_t state, parent, sequence, outcome, public
        cdef double values[2]
        cdef double mix[2]
        cdef double reach
        cdef Pair* value
        for outcome in range(OUTCOMES):
            public = after(work.public, outcome)
            for state in range(self.first_states[public], self.first_states[public + 1]):
                parent, sequence = self.parents[state], self.first_sequence(2, state)
                value = &work.values[(parent - first_sequence) * OUTCOMES + outcome]
                values[0], values[1] = value.low, value.high
                value.low = do_task(work, task, sequence, 2, values, mix)
                if task in (LEARN, PREDICT):
                    reach = self.reaches[parent]
                    work.sums[sequence] += reach * mix[0]
                    work.sums[sequence + 1] += reach * mix[1]

    cdef inline void fetch_values(self, const Work* work) noexcept nogil:
        cdef Py_ssize_t state, place, outcome, public
        for outcome in range(OUTCOMES):
            public = after(work.public, outcome)
            for state in range(self.first_states[public], self.first_states[public + 1]):
                place = self.parents[state] - self.first_sequences[work.public]
                work.values[place * OUTCOMES + outcome].low = self.state_values[state]

    cdef inline void value_states(self, const Work* work, Task task, int bids) noexcept nogil:
        cdef const Pair* value = work.values
        cdef double values[MOST_CARDS]
        cdef double mix[MOST_CARDS]
        cdef Py_ssize_t state, rank
        for state in range(self.first_states[work.public], self.first_states[work.public + 1]):
            for rank in range(bids):
                values[rank] = value[LOST].low + value[TIED].low + value[WON].low
                value += OUTCOMES
            self.state_values[state] = do_task(
                work, task, self.first_sequence(bids, state), bids, values, mix
            )
