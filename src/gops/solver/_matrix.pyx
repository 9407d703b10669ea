"""Zero-sum matrix games: one at a time in double precision, or in batches through the kernel."""

from libc.math cimport fabsf
from libc.string cimport memcpy, memset

from gops._core cimport MAX_CARDS
from gops.kernel._kernel cimport BATCH_STRIDE, COMPACT_ONE, LANES, MAX_SIDE, active_kernel

from gops.errors import ArgumentError

cdef enum:
    GREEDY_STEPS = 60  # After these, Bland's rule takes over: slower, but it cannot cycle.
    MAX_STEPS = 1000

cdef double LEAST_GAIN = 1e-12
cdef double LEAST_PIVOT = 1e-10
cdef double LEAST_SLACK = 1e-13
cdef double LEAST_WEIGHT = 1e-9  # A smaller probability is rounding noise.

COMPACT_STEPS = COMPACT_ONE


cdef struct Tableau:  # As in kernel/simplex.h; the slack is a last column, the gain a last row.
    double cells[MAX_CARDS + 1][MAX_CARDS + 1]
    int row_label[MAX_CARDS]
    int column_label[MAX_CARDS]


cdef int entering_column(const Tableau* t, int rows, int columns, bint greedy) noexcept nogil:
    cdef const double* gain = t.cells[rows]
    cdef const int* label = &t.column_label[0]
    cdef int column, best = -1
    for column in range(columns):
        if gain[column] > LEAST_GAIN and (
            best < 0 or (gain[column] > gain[best] if greedy else label[column] < label[best])
        ):
            best = column
    return best


cdef int leaving_row(
    const Tableau* t, int rows, int columns, int column, bint greedy
) noexcept nogil:
    cdef int row, best = -1
    cdef double room, least = 0
    for row in range(rows):
        if t.cells[row][column] > LEAST_PIVOT:
            room = max(t.cells[row][columns], LEAST_SLACK if greedy else 0) / t.cells[row][column]
            if best < 0 or room < least or (room == least and t.row_label[row] < t.row_label[best]):
                best, least = row, room
    return best


cdef void pivot(Tableau* t, int rows, int columns, int row, int column) noexcept nogil:
    cdef double factor, inverse = 1 / t.cells[row][column]
    cdef int i, j
    t.cells[row][column] = 1
    for j in range(columns + 1):
        t.cells[row][j] *= inverse
    for i in range(rows + 1):
        if i != row:
            factor = t.cells[i][column]
            t.cells[i][column] = 0
            for j in range(columns + 1):
                t.cells[i][j] -= factor * t.cells[row][j]
    t.row_label[row], t.column_label[column] = t.column_label[column], t.row_label[row]


cdef void normalise(double* mix, int size) noexcept nogil:
    cdef double total = 0
    cdef int index
    for index in range(size):
        if not LEAST_WEIGHT < mix[index] < 1e30:
            mix[index] = 0
        total += mix[index]
    for index in range(size):
        # Only payoffs that are not numbers leave no weight; the gap then shows it.
        mix[index] = mix[index] / total if total > 0 else 1.0 / size


cdef void run_simplex(
    const Matrix* matrix, double low, double spread, Equilibrium* result
) noexcept nogil:
    cdef int rows = matrix.rows, columns = matrix.columns, row, column, step
    cdef Tableau t
    for row in range(rows):
        for column in range(columns):
            t.cells[row][column] = 1 + (matrix.payoff[row][column] - low) / spread
        t.cells[row][columns] = 1
        t.row_label[row] = MAX_SIDE + row
    for column in range(columns):
        t.cells[rows][column] = 1
        t.column_label[column] = column
    t.cells[rows][columns] = 0
    for step in range(MAX_STEPS):
        column = entering_column(&t, rows, columns, step < GREEDY_STEPS)
        row = leaving_row(&t, rows, columns, column, step < GREEDY_STEPS) if column >= 0 else -1
        if row < 0:
            break
        pivot(&t, rows, columns, row, column)
    for row in range(rows):
        if t.row_label[row] < MAX_SIDE:
            result.column_mix[t.row_label[row]] = t.cells[row][columns]
    for column in range(columns):
        if t.column_label[column] >= MAX_SIDE:
            result.row_mix[t.column_label[column] - MAX_SIDE] = -t.cells[rows][column]


cdef void solve_matrix(const Matrix* matrix, Equilibrium* result) noexcept nogil:
    cdef double row_low[MAX_CARDS]
    cdef double column_high[MAX_CARDS]
    cdef double floor = -1e30, ceiling = 1e30, low = 1e30, high = -1e30
    cdef int row, column
    memset(result, 0, sizeof(Equilibrium))
    for column in range(matrix.columns):
        column_high[column] = floor
    for row in range(matrix.rows):
        row_low[row] = ceiling
        for column in range(matrix.columns):
            row_low[row] = min(row_low[row], matrix.payoff[row][column])
            column_high[column] = max(column_high[column], matrix.payoff[row][column])
        floor, low = max(floor, row_low[row]), min(low, row_low[row])
    for column in range(matrix.columns):
        ceiling, high = min(ceiling, column_high[column]), max(high, column_high[column])

    if floor == ceiling:  # A saddle point. Its value stays exact, so a forced win stays forced.
        for row in range(matrix.rows):
            result.row_mix[row] = row_low[row] == floor
        for column in range(matrix.columns):
            result.column_mix[column] = column_high[column] == floor
    else:
        run_simplex(matrix, low, high - low, result)
    normalise(result.row_mix, matrix.rows)
    normalise(result.column_mix, matrix.columns)
    if floor != ceiling:
        floor, ceiling = guarantee(matrix, result.row_mix), -1e30
        for row in range(matrix.rows):
            ceiling = max(ceiling, row_payoff(matrix, row, result.column_mix))
    result.value, result.gap = (floor + ceiling) / 2, max(ceiling - floor, 0)


cdef void restricted_response(
    const Matrix* matrix, const double* forecast, double trust, double* mix
) noexcept nogil:
    """The best mix of rows, against an opponent who follows the forecast with chance `trust`.

    Otherwise they know the mix, and make the best reply. This is the restricted Nash response.
    """
    cdef Matrix blended = matrix[0]
    cdef Equilibrium best
    cdef int row, column
    cdef double expected
    for row in range(matrix.rows):
        expected = row_payoff(matrix, row, forecast)
        for column in range(matrix.columns):
            blended.payoff[row][column] += trust * (expected - matrix.payoff[row][column])
    solve_matrix(&blended, &best)
    memcpy(mix, best.row_mix, sizeof(best.row_mix))


cdef inline int place_in_batch(const Matrix* matrix, int row, int column, int lane) noexcept nogil:
    return (row * matrix.columns + column) * BATCH_STRIDE + lane


cdef float solve_batch(
    const Kernel* kernel, const float* batch, int rows, int columns, int lanes, float tolerance,
    float* values, float largest,
) noexcept nogil:
    """Solve the first `lanes` games of a batch and return their largest gap, or `largest`.

    The rare game that single precision leaves with a gap over `tolerance` is solved again in
    double. `values` needs room for LANES.
    """
    cdef float gaps[LANES]
    cdef Matrix matrix
    cdef Equilibrium exact
    cdef float usual = min(largest, tolerance)
    cdef int lane, row, column, within = 0
    kernel.solve_games(batch, rows, columns, values, gaps)
    for lane in range(lanes):
        within += fabsf(gaps[lane]) <= usual
    if within == lanes:  # As in nearly every batch.
        return largest
    for lane in range(lanes):
        if not fabsf(gaps[lane]) <= tolerance:
            matrix.rows, matrix.columns = rows, columns
            for row in range(rows):
                for column in range(columns):
                    matrix.payoff[row][column] = batch[place_in_batch(&matrix, row, column, lane)]
            solve_matrix(&matrix, &exact)
            values[lane], gaps[lane] = exact.value, exact.gap
        largest = max(largest, gaps[lane])
    return largest


cdef int read_matrix(object payoffs, Matrix* matrix) except -1:
    cdef int row, column
    if not (1 <= len(payoffs) <= MAX_SIDE and 1 <= len(payoffs[0]) <= MAX_SIDE):
        raise ArgumentError(f"a game has 1 to {MAX_SIDE} rows and columns")
    matrix.rows, matrix.columns = len(payoffs), len(payoffs[0])
    for row in range(matrix.rows):
        for column in range(matrix.columns):
            matrix.payoff[row][column] = payoffs[row][column]
    return 0


def solve_game(payoffs):
    """The value, the two mixes and the gap of one game, given as rows."""
    cdef Matrix matrix
    cdef Equilibrium result
    read_matrix(payoffs, &matrix)
    solve_matrix(&matrix, &result)
    return (
        result.value,
        [result.row_mix[row] for row in range(matrix.rows)],
        [result.column_mix[column] for column in range(matrix.columns)],
        result.gap,
    )


def solve_games(games, float tolerance, int repeats=1):
    """The values and the largest gap of up to 16 games of one shape, solved as a layer's are.

    Reading them takes far longer than that, so a benchmark `repeats` the solve.
    """
    cdef float batch[MAX_CARDS * MAX_CARDS * BATCH_STRIDE]
    cdef float values[LANES]
    cdef Matrix matrix
    cdef int lane, row, column, lanes = len(games)
    if not 1 <= lanes <= LANES:
        raise ArgumentError(f"a batch has 1 to {LANES} games")
    memset(batch, 0, sizeof(batch))
    for lane in range(lanes):
        read_matrix(games[lane], &matrix)
        for row in range(matrix.rows):
            for column in range(matrix.columns):
                batch[place_in_batch(&matrix, row, column, lane)] = matrix.payoff[row][column]
    for _ in range(max(repeats, 1)):
        gap = solve_batch(
            active_kernel(), batch, matrix.rows, matrix.columns, lanes, tolerance, values, 0
        )
    return [values[lane] for lane in range(lanes)], gap
