"""Describes each card of a two-player opponent by every feature."""

from libc.math cimport sqrt
from libc.string cimport memset

from gops._core cimport Cards, Played, Position, lead_of, nth_card, rank_of, rounds_played, stake_of
from gops.engine._rollouts cimport stake_rank

cdef enum:
    STAKE_SIZES = 3  # Small, middling and big.


cdef inline void note(
    Descriptions* found, int rank, Feature feature, int context, int key
) noexcept nogil:
    found.contexts[<int>feature] = context
    found.keys[<int>feature][rank] = max(0, min(key + MAX_CARDS, KEYS - 1))


cdef void describe_cards(
    const PublicState* state, int seat, const unsigned char* my_last_bids,
    const double* equilibrium, Descriptions* found,
) noexcept nogil:
    """`seat` is Crazy's own. `my_last_bids` is by prize, and their `equilibrium` mix by rank."""
    cdef const Position* position = &state.position
    cdef Cards hand = position.hands[1 - seat], mine = position.hands[seat]
    cdef int left = position.left, prize = position.prize, played = rounds_played(state)
    cdef int stake = min(stake_of(position), state.rules.cards), anchor = stake_rank(position)
    cdef int rank, card
    cdef Played last
    memset(&last, 0, sizeof(Played))
    if played:
        last = state.rounds[played - 1]

    # The contexts. `standing` is 0 when they trail, 1 when level and 2 when they lead.
    # `result` is 0 in the first round, 1 after a tie, 2 after my win and 3 after theirs.
    cdef int size = STAKE_SIZES * (stake - 1) // state.rules.cards
    cdef int standing = (lead_of(position, seat) < 0) + (lead_of(position, seat) <= 0)
    cdef int result = (played > 0) * (1 + (last.winner == seat) + 2 * (last.winner == 1 - seat))

    for rank in range(left):
        card = nth_card(hand, rank)
        note(found, rank, CARD_BY_PRIZE, prize, card)
        note(found, rank, CARD_BY_ROUND, played, card)
        note(found, rank, OVER_PRIZE, 0, card - prize)
        note(found, rank, OVER_STAKE_BY_SIZE, size, card - stake)
        note(found, rank, OVER_PRIZE_BY_LEAD, standing, card - prize)
        note(found, rank, RANKS_OVER_PRIZE, 0, rank - rank_of(hand, prize))
        note(found, rank, SHIFT, 0, rank - anchor)
        note(found, rank, SHIFT_BY_SIZE, size, rank - anchor)
        note(found, rank, SHIFT_BY_LEAD, standing, rank - anchor)
        note(found, rank, SHIFT_BY_LAST_RESULT, result, rank - anchor)
        note(found, rank, RANK_FROM_BOTTOM_BY_SIZE, size, rank)
        note(found, rank, RANK_FROM_TOP_BY_SIZE, size, rank - left)
        note(found, rank, SHIFT_IN_MY_HAND_BY_SIZE, size, rank_of(mine, card) - anchor)
        note(found, rank, OVER_MY_LAST_BID, played > 0, card - last.bids[seat])
        note(found, rank, OVER_THEIR_LAST_BID_BY_RESULT, result, card - last.bids[1 - seat])
        note(found, rank, OVER_LAST_PRIZE, played > 0, card - last.prize)
        note(found, rank, OVER_MY_BID_FOR_THIS_PRIZE, 0, card - my_last_bids[prize])
        note(found, rank, EQUILIBRIUM_SHARE, 0, <int>(MAX_CARDS * sqrt(equilibrium[rank]) / 2))
