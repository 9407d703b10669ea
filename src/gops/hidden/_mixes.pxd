# A state's mix is in proportion to its positive weights, so regrets, sums of mixes and plain
# chances all serve as a policy just as they are.

cdef enum:
    MOST_CARDS = 8


cdef inline void find_mix(const double* weights, int bids, double* mix) noexcept nogil:
    cdef int rank
    cdef double total = 0
    for rank in range(bids):
        mix[rank] = max(weights[rank], 0.0)
        total += mix[rank]
    for rank in range(bids):
        mix[rank] = mix[rank] / total if total > 0 else 1.0 / bids
