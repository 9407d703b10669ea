"""Finds the cards that win by force at a table of any size, by trying every line of play."""

from libc.stdlib cimport abs

from gops._core cimport (
    FIRST, NOBODY, SHUFFLED, Played, card_bit, highest_bidder, is_over, lead_of, next_prize,
    nth_card, resolve, sum_cards, turn_up,
)

cdef enum:
    MOST_ROUNDS = 300_000  # About 10 ms.


cdef struct Search:
    const RuleSet* rules
    int seat
    int rounds_to_spare  # Once they run out, nothing more counts as won.


cdef bint is_won(Search* search, const Position* position) noexcept nogil:
    """Whether the seat wins by force from the end of a round, whichever prize comes next."""
    cdef int lead = lead_of(position, search.seat), turn
    cdef Position turned
    if is_over(search.rules, position) or abs(lead) > sum_cards(position.later) + position.pot:
        return lead > 0
    for turn in range(position.left if search.rules.prize_order == SHUFFLED else 1):
        turned = position[0]
        if search.rules.prize_order == SHUFFLED:
            turn_up(&turned, nth_card(position.later, turn))
        else:
            turn_up(&turned, next_prize(search.rules, position, NULL))
        if not has_winning_card(search, &turned):
            return False
    return True


cdef bint has_winning_card(Search* search, const Position* position) noexcept nogil:
    cdef Played played
    cdef int rank
    for rank in reversed(range(position.left)):
        played.bids[search.seat] = nth_card(position.hands[search.seat], rank)
        if beats_all_bids(search, position, &played, 0):
            return True
    return False


cdef bint beats_all_bids(
    Search* search, const Position* position, Played* played, int bidder
) noexcept nogil:
    """Whether the seat wins whatever this bidder and those after it bid."""
    cdef int rank
    if bidder == search.rules.players:
        return beats_all_orders(search, position, played)
    if bidder == search.seat:
        return beats_all_bids(search, position, played, bidder + 1)
    for rank in reversed(range(position.left)):
        played.bids[bidder] = nth_card(position.hands[bidder], rank)
        if not beats_all_bids(search, position, played, bidder + 1):
            return False
    return True


cdef bint beats_all_orders(Search* search, const Position* position, Played* played) noexcept nogil:
    """Whether the seat wins after these bids, whoever lays first."""
    cdef int players = search.rules.players, first, place
    cdef bint raced = search.rules.ties == FIRST and highest_bidder(search.rules, played) == NOBODY
    cdef Position after
    for first in range(players if raced else 1):
        for place in range(players if raced else 0):
            played.order[place] = (first + place) % players
        after = position[0]
        resolve(search.rules, &after, played)
        search.rounds_to_spare -= 1
        if search.rounds_to_spare < 0 or not is_won(search, &after):
            return False
    return True


cdef Cards winning_cards(const RuleSet* rules, const Position* position, int seat) noexcept nogil:
    cdef Search search = Search(rules, seat, MOST_ROUNDS)
    cdef Cards winning = 0
    cdef Played played
    cdef int rank
    for rank in reversed(range(position.left)):
        played.bids[seat] = nth_card(position.hands[seat], rank)
        if beats_all_bids(&search, position, &played, 0):
            winning |= card_bit(played.bids[seat])
    return winning
