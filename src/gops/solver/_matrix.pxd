from gops._core cimport MAX_CARDS
from gops.kernel._kernel cimport Kernel


cdef struct Matrix:  # One zero-sum game. The row player maximises.
    int rows
    int columns
    double payoff[MAX_CARDS][MAX_CARDS]


cdef struct Equilibrium:
    double value
    double gap  # The distance between what the two mixes guarantee; the true value is inside it.
    double row_mix[MAX_CARDS]
    double column_mix[MAX_CARDS]


cdef void solve_matrix(const Matrix* matrix, Equilibrium* result) noexcept nogil
cdef void restricted_response(
    const Matrix* matrix, const double* forecast, double trust, double* mix
) noexcept nogil
cdef float solve_batch(
    const Kernel* kernel, const float* batch, int rows, int columns, int lanes, float tolerance,
    float* values, float largest,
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
