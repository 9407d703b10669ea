from gops._core cimport MAX_CARDS, Sight

cdef enum:
    CLUES = 18
    CONTEXTS = 14
    KEYS = 27
    TALLIES = 36  # Each clue has a long memory and a short one.
    SIGNALS = 37  # The tallies, then the equilibrium.
    EXPERTS = 74  # See _reader.pyx.


cdef struct Tally:  # How often each key was bid, and how often random bids would have hit it.
    float seen[CONTEXTS][KEYS]
    float expected[CONTEXTS][KEYS]


cdef struct Reader:  # What a visit has taught about one opponent.
    Tally tallies[TALLIES]
    double beliefs[EXPERTS]
    double blend[SIGNALS]
    double blend_steps[SIGNALS]
    double evidence  # How much better than the equilibrium the model has lately predicted, in nats.
    unsigned char my_last_bids[CONTEXTS]  # By prize.


cdef struct Forecast:  # For the opponent's cards, by rank.
    int cards
    double chances[MAX_CARDS]
    int contexts[CLUES]
    int keys[CLUES][MAX_CARDS]
    double signals[SIGNALS][MAX_CARDS]
    double opinions[EXPERTS][MAX_CARDS]


cdef void reset_reader(Reader* reader) noexcept nogil
cdef void forecast_bid(
    const Reader* reader, const Sight* sight, int seat, const double* equilibrium,
    Forecast* forecast,
) noexcept nogil
cdef void observe_bid(Reader* reader, const Forecast* forecast, int rank) noexcept nogil
cdef double trust_in(const Reader* reader) noexcept nogil
