# Only the interleaving of two hands matters, not their ranks. A pattern has two bits for each card
# that someone holds, lowest card first: MINE, THEIRS or both.

from libc.stdint cimport uint32_t, uint64_t

from gops._core cimport MAX_CARDS, MAX_POINTS, Cards, Position, holds

ctypedef uint32_t Pattern

cdef enum:
    MINE = 1
    THEIRS = 2
    BOTH = 3
    ALL_MINE = 0x1555555
    MAX_ENTRIES = MAX_CARDS * MAX_CARDS


cdef struct Moves:  # The distinct bids of one pattern, and where each pair of them leads.
    int rows
    int columns
    Pattern children[MAX_ENTRIES]
    int outcomes[MAX_ENTRIES]  # 1 if my bid is higher, -1 if theirs is, 0 for a tie.


cdef inline Pattern pattern_of(Cards mine, Cards theirs) noexcept nogil:
    cdef Pattern pattern = 0
    cdef int card
    cdef Pattern owners
    for card in range(MAX_CARDS, 0, -1):
        owners = (MINE if holds(mine, card) else 0) | (THEIRS if holds(theirs, card) else 0)
        if owners:
            pattern = pattern << 2 | owners
    return pattern


cdef inline Pattern mirror(Pattern pattern) noexcept nogil:
    """The pattern as the other player sees it."""
    return (pattern & ALL_MINE) << 1 | (pattern >> 1) & ALL_MINE


cdef inline uint64_t key_of(const Position* position, int* side) noexcept nogil:
    """A position and its mirror image share a key. `side` says which way its value counts."""
    cdef Pattern pattern = pattern_of(position.hands[0], position.hands[1])
    cdef int lead = position.scores[0] - position.scores[1]
    side[0] = -1 if mirror(pattern) > pattern else 1
    cdef uint64_t key = max(pattern, mirror(pattern))
    return key << 32 | position.later << 16 | position.pot << 8 | (MAX_POINTS + side[0] * lead)


cdef inline Pattern squeeze(Pattern pattern, int place) noexcept nogil:
    """Close the gap at this place, if nobody holds its card any more."""
    cdef Pattern lower = pattern & ((<Pattern>1 << 2 * place) - 1)
    return pattern if (pattern >> 2 * place) & BOTH else (pattern ^ lower) >> 2 | lower


cdef inline int distinct_bids(Pattern pattern, Pattern owner, int* places) noexcept nogil:
    """Adjacent cards that only one player holds are the same bid, and are listed once."""
    cdef int count = 0, place = 0
    cdef Pattern previous = 0
    while pattern:
        if pattern & owner and not (pattern & BOTH == owner == previous):
            places[count] = place
            count += 1
        previous = pattern & BOTH
        pattern >>= 2
        place += 1
    return count


cdef inline void list_moves(Pattern pattern, Moves* moves) noexcept nogil:
    cdef int my_places[MAX_CARDS]
    cdef int their_places[MAX_CARDS]
    cdef int row, column, mine, theirs, entry = 0
    cdef Pattern child
    moves.rows = distinct_bids(pattern, MINE, my_places)
    moves.columns = distinct_bids(pattern, THEIRS, their_places)
    for row in range(moves.rows):
        for column in range(moves.columns):
            mine, theirs = my_places[row], their_places[column]
            child = pattern ^ (MINE << 2 * mine) ^ (THEIRS << 2 * theirs)
            moves.children[entry] = squeeze(squeeze(child, max(mine, theirs)), min(mine, theirs))
            moves.outcomes[entry] = (mine > theirs) - (mine < theirs)
            entry += 1
