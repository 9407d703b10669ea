from gops._core cimport MAX_CARDS, PublicState
from gops.bots.models._features cimport CONTEXTS, KEYS, Descriptions

cdef enum:
    COUNTERS = 36  # Each feature has a long memory and a short one.
    SIGNALS = 37  # The counters, then the equilibrium.
    EXPERTS = 74  # See _experts.pyx.


cdef struct Counts:  # How often each key was bid, and how often random bids would have hit it.
    float seen[CONTEXTS][KEYS]
    float expected[CONTEXTS][KEYS]


cdef struct Experts:  # What a visit has taught about one opponent.
    Counts counters[COUNTERS]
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
