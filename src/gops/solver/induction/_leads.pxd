# Which leads of a game are undecided, found without solving it. docs/solver.md works an example.
#
# Each entry of the game's matrix is a run along the leads: lost, then undecided, then won. I am
# sure to win where one of my bids wins against all of theirs, and sure to lose where one of their
# bids beats all of mine. Only the cells between those two need a matrix game.

from libc.stdint cimport uint8_t

from gops.kernel._kernel cimport Run, Span

cdef enum:
    FAR = 1000  # Higher than the index of any cell.
    MOST_BIDS = 12  # The most cards left in any layer.


cdef struct Bounds:  # What the entries seen so far say of each bid.
    int wins_from[MOST_BIDS]  # For each of my bids, the cell from which all its entries are won.
    int loses_before[MOST_BIDS]  # For each of theirs, the cell before which all are lost.


cdef inline int clip(int number, int low, int high) noexcept nogil:
    return max(low, min(number, high))


cdef inline void clear_bounds(Bounds* bounds) noexcept nogil:
    cdef int bid
    for bid in range(MOST_BIDS):
        bounds.wins_from[bid], bounds.loses_before[bid] = -FAR, FAR


cdef inline void tighten(
    Bounds* bounds, int row, int column, const Run* run, const uint8_t* reached, int cells_won
) noexcept nogil:
    """Take in one entry. Winning points moves a cell along the run, so its ends come sooner."""
    bounds.wins_from[row] = max(bounds.wins_from[row], reached[run.first + run.count] - cells_won)
    bounds.loses_before[column] = min(bounds.loses_before[column], reached[run.first] - cells_won)


cdef inline void join_bounds(
    Bounds* bounds, const Bounds* won, const Bounds* lost, int cells_won
) noexcept nogil:
    """The bounds of the entries that I win and that I lose, for a stake worth `cells_won`."""
    cdef int bid
    for bid in range(MOST_BIDS):
        bounds.wins_from[bid] = max(won.wins_from[bid] - cells_won, lost.wins_from[bid])
        bounds.loses_before[bid] = min(won.loses_before[bid] - cells_won, lost.loses_before[bid])


cdef inline Span undecided(const Bounds* bounds, int rows, int columns, int width) noexcept nogil:
    """The cells in which neither player has a bid that forces the result."""
    cdef int bid, first = -FAR, last = FAR
    for bid in range(columns):
        first = max(first, bounds.loses_before[bid])
    for bid in range(rows):
        last = min(last, bounds.wins_from[bid])
    first = clip(first, 0, width)
    return Span(first, clip(last, first, width))


cdef inline Span reached_part(
    Span span, const uint8_t* ranks, const uint8_t* reached
) noexcept nogil:
    """The span without the cells at its two ends that play never reaches."""
    if ranks[span.first] == ranks[span.last]:
        return Span(span.first, span.first)
    return Span(reached[ranks[span.first]], reached[ranks[span.last] - 1] + 1)


cdef inline void widen(Span* span, int first, int last) noexcept nogil:
    span.first, span.last = min(span.first, first), max(span.last, last)
