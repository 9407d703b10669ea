from gops._core cimport MAX_CARDS, PublicState

cdef enum:
    FEATURES = 18
    CONTEXTS = 14
    KEYS = 27  # From -MAX_CARDS to MAX_CARDS.
    COUNTERS = 36  # Each feature has a long memory and a short one.
    SIGNALS = 37  # The counters, then the equilibrium.
    EXPERTS = 74  # The counters, the counters sharpened, the equilibrium and the blend.


# The ways to describe a card that the opponent might bid. Each feature gives the card a key, such
# as "two above the prize", within a context, such as "when behind". A card's "shift" is its rank in
# their hand less the stake's rank among the prizes left. Pickles hold counts in this order.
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


cdef struct Experts:  # What a visit has taught about one opponent.
    float seen[COUNTERS][CONTEXTS][KEYS]  # How often each key was bid,
    float expected[COUNTERS][CONTEXTS][KEYS]  # and how often random bids would have hit it.
    double beliefs[EXPERTS]
    double blend[SIGNALS]
    double blend_steps[SIGNALS]
    double evidence  # How much better than the equilibrium the model has lately predicted, in nats.
    unsigned char my_last_bids[CONTEXTS]  # By prize.


cdef struct Forecast:  # For the opponent's cards, by rank.
    int cards
    double chances[MAX_CARDS]
    Descriptions described
    double signals[SIGNALS][MAX_CARDS]
    double predictions[EXPERTS][MAX_CARDS]


cdef void reset_experts(Experts* experts) noexcept nogil
cdef void forecast_bid(
    const Experts* experts, const PublicState* state, int seat, const double* equilibrium,
    Forecast* forecast,
) noexcept nogil
cdef void observe_bid(Experts* experts, const Forecast* forecast, int rank) noexcept nogil
cdef double trust_in(const Experts* experts) noexcept nogil
