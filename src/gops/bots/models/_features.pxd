# The ways in which Crazy describes a card that its opponent might bid. Each feature gives the card
# a key, such as "two above the prize", within a context, such as "when behind".

from gops._core cimport MAX_CARDS, PublicState

cdef enum:
    FEATURES = 18
    CONTEXTS = 14
    KEYS = 27  # From -MAX_CARDS to MAX_CARDS.


# "Shift" is the card's rank in their hand less the stake's rank among the prizes left.
# Pickles hold counts in this order.
cdef enum Feature:
    CARD_BY_PRIZE  # Always the same card for the king.
    CARD_BY_ROUND  # Always the ace first.
    OVER_PRIZE  # The prize's value and one.
    OVER_STAKE_BY_SIZE  # Over the odds for big stakes, and under for small ones.
    OVER_PRIZE_BY_LEAD  # Bolder when behind.
    RANKS_OVER_PRIZE  # The next card in hand above the prize's value.
    SHIFT  # The best card for the best prize, and so on down.
    SHIFT_BY_SIZE
    SHIFT_BY_LEAD
    SHIFT_BY_LAST_RESULT  # Bolder after losing a round.
    RANK_FROM_BOTTOM_BY_SIZE  # The lowest card for small stakes.
    RANK_FROM_TOP_BY_SIZE  # The highest card for big ones.
    SHIFT_IN_MY_HAND_BY_SIZE  # Just above the card that I would bid by rank.
    OVER_MY_LAST_BID
    OVER_THEIR_LAST_BID_BY_RESULT
    OVER_LAST_PRIZE
    OVER_MY_BID_FOR_THIS_PRIZE  # One above what I bid for it in the last match.
    EQUILIBRIUM_SHARE  # The cards that best play favours, or those that it avoids.


cdef struct Descriptions:
    int contexts[FEATURES]
    int keys[FEATURES][MAX_CARDS]  # For each of their cards, by rank.


cdef void describe_cards(
    const PublicState* state, int seat, const unsigned char* my_last_bids,
    const double* equilibrium, Descriptions* found,
) noexcept nogil
