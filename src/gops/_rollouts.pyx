"""Monte Carlo: plays the rest of the game many times against a model of each opponent."""

from libc.stdint cimport uint64_t

from gops._core cimport (
    FIRST, Played, RuleSet, card_bit, draw_order, is_over, lead_of, nth_card, random_card, resolve,
    sum_cards, turn_up,
)
from gops._rng cimport next_word

# A little for the margin, so that it still plays well when the result looks settled.
cdef double MARGIN_WEIGHT = 0.1
cdef double VARIETY = 0.01  # A card that scores within this of the best is as good.


cdef inline int guess_bid(
    const RuleSet* rules, const Position* position, int seat, const HabitDraws* draws, uint64_t bits
) noexcept nogil:
    """A bid drawn from the model with the low 32 bits: 8 pick the habit, 24 any card."""
    cdef int habit = draws.habits[is_big(position, rules.cards)][bits % DRAWS]
    cdef int rank = habit_rank(position, seat, habit)
    cdef int any_rank = (bits >> 8 & 0xFFFFFF) * position.left >> 24
    return nth_card(position.hands[seat], rank + (any_rank - rank) * (habit == ANY_CARD))


cdef inline double roll_out(
    const RuleSet* rules, Position position, int seat, int first_bid, const HabitDraws* draws,
    Stream stream, int players,
) noexcept nogil:
    """One future. After its first bid, the seat just tops its own guess at the others' bids."""
    cdef Played played
    cdef int step, other, to_beat, rank
    cdef uint64_t bits
    while True:
        to_beat = 0
        for step in range(1, players):
            other = seat + step - players * (seat + step >= players)
            bits = next_word(&stream)
            played.bids[other] = guess_bid(rules, &position, other, &draws[other], bits)
            to_beat = max(to_beat, guess_bid(rules, &position, other, &draws[other], bits >> 32))
        rank = count_cards(position.hands[seat] & cards_up_to(to_beat))
        rank *= rank < position.left  # With nothing that tops the guess, its lowest card.
        played.bids[seat] = first_bid or nth_card(position.hands[seat], rank)
        first_bid = 0
        if rules.ties == FIRST:
            draw_order(players, &played, &stream)
        resolve(rules, &position, &played)
        if is_over(rules, &position):
            break
        turn_up(&position, random_card(position.later, position.left, &stream))
    return lead_of(&position, seat)


cdef void score_bids(
    const PublicState* state, int seat, const HabitDraws* draws, int rollouts, Stream* stream,
    double* scores,
) noexcept nogil:
    """Each card's mean result, from about 0 for a loss to 1 for a win. `rollouts` is for all."""
    cdef const Position* position = &state.position
    cdef int rank, card, _future, futures = max(1, rollouts // position.left)
    cdef double margin, point = MARGIN_WEIGHT / sum_cards(cards_up_to(state.rules.cards))
    cdef Stream future
    for rank in range(position.left):
        scores[rank] = 0
    for _future in range(futures):
        # Every card meets the same future, so that luck cancels out of the comparison.
        future.state = next_word(stream)
        for rank in range(position.left):
            card = nth_card(position.hands[seat], rank)
            if state.rules.players == 2:  # A constant count lets the compiler unroll the seats.
                margin = roll_out(&state.rules, position[0], seat, card, draws, future, 2)
            else:
                margin = roll_out(&state.rules, position[0], seat, card, draws, future, 3)
            scores[rank] += ((margin > 0) + 0.5 * (margin == 0) + point * margin) / futures


cdef Cards cards_near_best(Cards hand, const double* scores, bint vary) noexcept nogil:
    """The cards with the best of these scores, and to `vary` the bids, those a little below."""
    cdef double best = scores[0]
    cdef Cards near = 0
    cdef int rank
    for rank in range(count_cards(hand)):
        best = max(best, scores[rank])
    for rank in range(count_cards(hand)):
        if scores[rank] >= best - VARIETY * vary:
            near |= card_bit(nth_card(hand, rank))
    return near
