from gops._core cimport MAX_CARDS, MAX_POINTS, Cards, Position, TieRule

cdef enum:  # Where each input starts. A card's slot is its rank from the top.
    MY_EDGE = 0
    THEIR_EDGE = 12
    SHARED = 24
    PRIZES = 36
    EDGE_IN_PRIZES = 48
    LEFT = 60
    TIES = 72
    POT = 75
    LEAD = 76
    LEAD_IN_PRIZES = 77
    GRAIN = 78
    TAKING = 79
    BUMPS = 85
    INPUTS = 88


cdef struct Splits:  # The ways to share out some prizes.
    Cards prizes
    float below[MAX_CARDS + 1][MAX_POINTS + 2]  # [k][s]: how many sets of k are worth less than s.


cdef void count_splits(Splits* splits, Cards prizes) noexcept nogil
cdef int describe(
    TieRule ties, bint win, const Position* position, const Splits* splits, float* inputs
) noexcept nogil
