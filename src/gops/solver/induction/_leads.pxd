# Which leads of a game are undecided, found without solving it. docs/solver.md works an example.
#
# Each entry of the game's matrix is a run along the leads: lost, then undecided, then won. I am
# sure to win where one of my bids wins against all of theirs, and sure to lose where one of their
# bids beats all of mine. Only the cells between those two need a matrix game.

from gops._kernel cimport Run

cdef enum:
    FAR = 1000  # Beyond any cell.
    MOST_BIDS = 12  # The most cards left in any layer.


cdef struct Span:  # The cells from `first` up to, but without, `last`.
    int first
    int last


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
    Bounds* bounds, int row, int column, const Run* run, int stake
) noexcept nogil:
    """Take in one entry. Winning the stake moves a cell along the run, so its ends come sooner."""
    cdef int first = run.first - run.gain * stake
    bounds.wins_from[row] = max(bounds.wins_from[row], first + run.count)
    bounds.loses_before[column] = min(bounds.loses_before[column], first)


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
