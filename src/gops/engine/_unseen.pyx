"""Draws the bids that a seat has not seen, so that they fit who took each prize.

One opponent's bids are drawn at a time, for all rounds together, evenly from those that best fit
the bids of the others. That goes round the table until every round has the right winner.
"""

from libc.stdint cimport uint64_t
from libc.stdlib cimport free, malloc

from gops._core cimport (
    CARD_SETS, MIX_SIZE, NOBODY, Cards, Played, RuleSet, View, card_bit, cards_up_to, count_cards,
    draw_card, holds, nth_card, random_card, rank_of, rounds_of, rounds_played, winner_of,
)

cdef enum:
    SWEEPS = 8  # Times round the table, after which a fresh start is the better bet.
    HOPELESS = 1000  # More misfits than any history has.


cdef struct Best:  # The best ways to play a hand in the rounds that are left.
    int misfits
    double ways  # Each counts by its odds.


cdef BidOdds even_odds() noexcept:
    cdef BidOdds odds
    cdef int seat, index, rank
    for seat in range(MAX_PLAYERS):
        for index in range(MAX_CARDS):
            for rank in range(MAX_CARDS):
                odds.by_rank[seat][index][rank] = 1
    return odds


cdef BidOdds EVEN_ODDS = even_odds()


cdef int misfits(const RuleSet* rules, Played played, int own) noexcept nogil:
    """How many bids must be taken away before the round has the winner that it should.

    The seat's `own` bid cannot change, so it counts as much as all the others. Otherwise they could
    settle on bids that suit each other, and not that one.
    """
    cdef int seat, in_the_way, count = 0
    while (in_the_way := winner_of(rules, &played)) != played.winner:
        if in_the_way == NOBODY:  # A tie stops the winner, so take the highest other bid.
            in_the_way = 1 if played.winner == 0 else 0
            for seat in range(rules.players):
                if seat != played.winner and played.bids[seat] > played.bids[in_the_way]:
                    in_the_way = seat
        played.bids[in_the_way] = 0
        count += rules.players - 1 if in_the_way == own else 1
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


cdef inline Best best_from(
    Cards hand, const int* costs, const double* odds, const Best* best
) noexcept nogil:
    """`best` must be known for the smaller hands."""
    cdef Best after, found = Best(HOPELESS, 0)
    cdef int rank, card
    for rank in range(count_cards(hand)):
        card = nth_card(hand, rank)
        after = best[hand ^ card_bit(card)]
        after.misfits += costs[card]
        after.ways *= odds[rank]
        if after.misfits < found.misfits:
            found = after
        elif after.misfits == found.misfits:
            found.ways += after.ways
    return found


cdef void draw_bids(
    PublicState* state, int seat, int bidder, const BidOdds* odds, Best* best, Stream* stream
) noexcept nogil:
    """`best` is room for an entry for each hand."""
    cdef int costs[MAX_CARDS][MIX_SIZE]  # Each round's misfits, for each card of the bidder's.
    cdef double mix[MIX_SIZE]
    cdef int index, card, cards = state.rules.cards, played = rounds_played(state)
    cdef Cards hand
    cdef Best after
    for index in range(played):
        for card in range(1, cards + 1):
            state.rounds[index].bids[bidder] = card
            costs[index][card] = misfits(&state.rules, state.rounds[index], seat)
    for hand in range(cards_up_to(cards) + 1):
        index = cards - count_cards(hand)  # The round that is played from this hand.
        best[hand] = Best(0, 1)
        if index < played:
            best[hand] = best_from(hand, costs[index], odds.by_rank[bidder][index], best)
    hand = cards_up_to(cards)
    for index in range(played):
        for card in range(MIX_SIZE):
            after, mix[card] = best[hand & ~card_bit(card)], 0
            if holds(hand, card) and costs[index][card] + after.misfits == best[hand].misfits:
                mix[card] = after.ways / best[hand].ways
                mix[card] *= odds.by_rank[bidder][index][rank_of(hand, card)]
        state.rounds[index].bids[bidder] = draw_card(mix, stream)
        hand ^= card_bit(state.rounds[index].bids[bidder])
    state.position.hands[bidder] = hand


cdef int guess_unseen(
    PublicState* state, int seat, const BidOdds* odds, Stream* stream
) except -1 nogil:
    cdef Best* best = <Best*>malloc(CARD_SETS * sizeof(Best))  # Too much for some stacks.
    cdef int bidder, _sweep
    if best == NULL:
        raise MemoryError
    for bidder in range(state.rules.players):
        if bidder != seat:
            draw_any_bids(state, bidder, stream)
    for _sweep in range(SWEEPS):
        for bidder in range(state.rules.players):
            if bidder != seat:
                draw_bids(state, seat, bidder, odds, best, stream)
        if fits(state):
            break
    free(best)
    return 0


cdef int draw_unseen(PublicState* state, int seat, Stream* stream) except -1 nogil:
    while True:
        guess_unseen(state, seat, &EVEN_ODDS, stream)
        if fits(state):
            return 0


def fitting_rounds(View view not None, uint64_t seed=0):
    """The view's rounds with its hidden bids made up, always the same for equal views and seeds."""
    cdef PublicState state = view.state
    cdef Stream stream = Stream(seed)
    draw_unseen(&state, view.seat, &stream)
    return rounds_of(&state)
