cdef inline void share_among_best(
    const double* scores, int cards, double tolerance, double* mix
) noexcept nogil:
    """An even mix, by rank, of the cards that score within `tolerance` of the best."""
    cdef double best = scores[0]
    cdef int rank, count = 0
    for rank in range(cards):
        best = max(best, scores[rank])
    for rank in range(cards):
        count += scores[rank] >= best - tolerance
    for rank in range(cards):
        mix[rank] = 1.0 / count if scores[rank] >= best - tolerance else 0
