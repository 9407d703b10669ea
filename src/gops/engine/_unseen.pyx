"""Draws the bids that a seat has not seen, so that they fit who took each prize.

This is Gibbs sampling. One opponent's bids are drawn at a time, for all rounds together, given
those of the others. A round may come out with the wrong winner, though seldom, and the drawing
goes on until none does.
"""

from libc.stdint cimport uint64_t
from libc.stdlib cimport free, malloc

from gops._core cimport (
    CARD_SETS, MAX_CARDS, MIX_SIZE, NOBODY, Cards, Played, RuleSet, View, card_bit, cards_up_to,
    count_cards, draw_card, nth_card, random_card, rounds_of, rounds_played, winner_of,
)

# What each bid that stands in the way of a round's winner does to a history's weight.
cdef double MISFIT_WEIGHT = 1e-3

cdef enum:
    SWEEPS = 8  # Times round the table, after which a fresh start is the better bet.


cdef int misfits(const RuleSet* rules, Played played) noexcept nogil:
    """How many bids must be taken away before the round has the winner that it should."""
    cdef int seat, in_the_way, count = 0
    while (in_the_way := winner_of(rules, &played)) != played.winner:
        if in_the_way == NOBODY:  # A tie stops the winner, so take the highest other bid.
            in_the_way = 1 if played.winner == 0 else 0
            for seat in range(rules.players):
                if seat != played.winner and played.bids[seat] > played.bids[in_the_way]:
                    in_the_way = seat
        played.bids[in_the_way] = 0
        count += 1
    return count


cdef bint fits(const PublicState* state) noexcept nogil:
    cdef int index
    for index in range(rounds_played(state)):
        if winner_of(&state.rules, &state.rounds[index]) != state.rounds[index].winner:
            return False
    return True


cdef void draw_any_bids(PublicState* state, int bidder, Stream* stream) noexcept nogil:
    cdef Cards hand = cards_up_to(state.rules.cards)
    cdef int index
    for index in range(rounds_played(state)):
        state.rounds[index].bids[bidder] = random_card(hand, count_cards(hand), stream)
        hand ^= card_bit(state.rounds[index].bids[bidder])
    state.position.hands[bidder] = hand


cdef void weigh_bids(
    const PublicState* state, int index, int bidder, double* weights
) noexcept nogil:
    """A weight for each card as the bidder's in this round, by how well the round then fits."""
    cdef Played played = state.rounds[index]
    cdef int card
    for card in range(1, state.rules.cards + 1):
        played.bids[bidder] = card
        weights[card] = MISFIT_WEIGHT ** misfits(&state.rules, played)


cdef void draw_bids(PublicState* state, int bidder, double* ways, Stream* stream) noexcept nogil:
    """`ways` is room for the total weight of all ways to play on from each hand."""
    cdef double weights[MAX_CARDS][MIX_SIZE]
    cdef double mix[MIX_SIZE]
    cdef int index, rank, card, cards = state.rules.cards, played = rounds_played(state)
    cdef Cards hand, deck = cards_up_to(cards)
    cdef double total
    for index in range(played):
        weigh_bids(state, index, bidder, weights[index])
    for hand in range(deck + 1):
        index = cards - count_cards(hand)  # The round that is played from this hand.
        total = index == played
        for rank in range(count_cards(hand) if index < played else 0):
            card = nth_card(hand, rank)
            total += weights[index][card] * ways[hand ^ card_bit(card)]
        ways[hand] = total
    hand = deck
    for index in range(played):
        for card in range(MIX_SIZE):
            mix[card] = 0
            if hand & card_bit(card):
                mix[card] = weights[index][card] * ways[hand ^ card_bit(card)] / ways[hand]
        state.rounds[index].bids[bidder] = draw_card(mix, stream)
        hand ^= card_bit(state.rounds[index].bids[bidder])
    state.position.hands[bidder] = hand


cdef bint try_to_fit(PublicState* state, int seat, double* ways, Stream* stream) noexcept nogil:
    cdef int bidder, _sweep
    for bidder in range(state.rules.players):
        if bidder != seat:
            draw_any_bids(state, bidder, stream)
    for _sweep in range(SWEEPS):
        for bidder in range(state.rules.players):
            if bidder != seat:
                draw_bids(state, bidder, ways, stream)
        if fits(state):
            return True
    return False


cdef int draw_unseen(PublicState* state, int seat, Stream* stream) except -1 nogil:
    cdef double* ways = <double*>malloc(CARD_SETS * sizeof(double))  # Too much for some stacks.
    if ways == NULL:
        raise MemoryError
    while not try_to_fit(state, seat, ways, stream):
        pass
    free(ways)
    return 0


def fitting_rounds(View view not None, uint64_t seed=0):
    """The view's rounds with its hidden bids made up, always the same for equal views and seeds."""
    cdef PublicState state = view.state
    cdef Stream stream = Stream(seed)
    draw_unseen(&state, view.seat, &stream)
    return rounds_of(&state)
