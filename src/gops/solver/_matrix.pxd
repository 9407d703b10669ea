from gops._core cimport MAX_CARDS

cdef extern from "gops/kernel/kernel.h" nogil:
    enum:
        LANES
        MAX_SIDE
        QUEUE
        BATCH_STRIDE
        COMPACT_ONE
        DENSE_TILE

    void read_ahead(const void* place)

    ctypedef struct Run:
        const void* values
        int first
        int count
        int gain
        int mirrored

    ctypedef struct Margins:
        const float* values
        float side
        float outcome
        int carried

    ctypedef struct Kernel:
        const char* name
        void (*solve_games)(const float*, int, int, float*, float*) noexcept nogil
        void (*read_runs)(float*, const Run*, int, int, int, int) noexcept nogil
        void (*read_margins)(
            float*, const Margins*, int, int, const int*, const float*
        ) noexcept nogil
        void (*dense)(float*, const float*, const float*, int, int) noexcept nogil


cdef struct Matrix:  # One zero-sum game. The row player maximises.
    int rows
    int columns
    double payoff[MAX_CARDS][MAX_CARDS]


cdef struct Equilibrium:
    double value
    double gap  # The distance between what the two mixes guarantee; the true value is inside it.
    double row_mix[MAX_CARDS]
    double column_mix[MAX_CARDS]


cdef const Kernel* active_kernel() except NULL nogil
cdef void solve_matrix(const Matrix* matrix, Equilibrium* result) noexcept nogil
cdef float solve_batch(
    const Kernel* kernel, const float* batch, int rows, int columns, int lanes, float tolerance,
    float* values,
) noexcept nogil


cdef inline double row_payoff(const Matrix* matrix, int row, const double* mix) noexcept nogil:
    """What a row earns against a mix of the columns."""
    cdef int column
    cdef double total = 0
    for column in range(matrix.columns):
        total += matrix.payoff[row][column] * mix[column]
    return total


cdef inline double guarantee(const Matrix* matrix, const double* mix) noexcept nogil:
    """What a mix of the rows earns against the best reply."""
    cdef int row, column
    cdef double total, worst = 1e30
    for column in range(matrix.columns):
        total = 0
        for row in range(matrix.rows):
            total += matrix.payoff[row][column] * mix[row]
        worst = min(worst, total)
    return worst
