/* A dense simplex in single precision, with a different matrix game in each lane.
 *
 * With the payoffs A shifted to a positive value, the column player maximises sum(y) subject to
 * Ay <= 1, and the row player's mix x is the dual. Lanes choose their own pivots through masks, and
 * a finished lane has empty masks, so its result does not depend on its neighbours. The two mixes
 * are then tried on the payoffs: rounding can widen the reported gap, but cannot hide from it. */

#define PAYOFF(i, j) load(batch + ((i) * columns + (j)) * BATCH_STRIDE)
#define CELL(i, j) t->cells[(i) * columns + (j)]
#define HUGE_PAYOFF 1e30f
#define SHIFTED_FLOOR 0.25f /* What the best pure bid guarantees after the shift. */
#define LEAST_GAIN 4e-7f    /* A column that gains less than this is rounding noise. */
#define LEAST_SLACK 1e-6f   /* Among rows with less slack than this, the largest pivot wins. */
#define LEAST_PIVOT 1e-30f  /* So that a finished lane does not divide by 0. */

/* Each row and column has the label of the variable that it stands for. 0 labels none. */
static const float Y_LABELS[MAX_SIDE] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13};
static const float X_LABELS[MAX_SIDE] = {14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26};

typedef struct {
    vec floor, ceiling; /* What pure bids guarantee. Where they meet there is a saddle point. */
    vec entering, entering_gain;
    vec gain[MAX_SIDE], column_label[MAX_SIDE];
    vec slack[MAX_SIDE], row_label[MAX_SIDE];
    /* The last pivot has yet to take column[i] * row[j] from each cell, and column[i] * row_slack
     * from each slack. The next one does that on its way, which saves a pass over the cells. */
    vec column[MAX_SIDE], row[MAX_SIDE], row_slack;
    vec cells[MAX_SIDE * MAX_SIDE];
} Tableau;

/* Finds the floor and the ceiling. The column that does best against a uniform mix enters first. */
INLINE void try_pure_bids(Tableau *t, const float *batch, const int rows, const int columns)
{
    vec floor = all(-HUGE_PAYOFF), column_high[MAX_SIDE], column_sum[MAX_SIDE];
    for (int j = 0; j < columns; j++) {
        column_high[j] = floor;
        column_sum[j] = all(0);
    }
    for (int i = 0; i < rows; i++) {
        vec row_low = PAYOFF(i, 0);
        for (int j = 1; j < columns; j++)
            row_low = lesser(row_low, PAYOFF(i, j));
        floor = greater(floor, row_low);
        for (int j = 0; j < columns; j++) {
            column_high[j] = greater(column_high[j], PAYOFF(i, j));
            column_sum[j] = add(column_sum[j], PAYOFF(i, j));
        }
    }
    vec ceiling = column_high[0], least_sum = column_sum[0], entering = all(Y_LABELS[0]);
    for (int j = 1; j < columns; j++) {
        entering = pick(less(column_sum[j], least_sum), all(Y_LABELS[j]), entering);
        least_sum = lesser(least_sum, column_sum[j]);
        ceiling = lesser(ceiling, column_high[j]);
    }
    t->floor = floor;
    t->ceiling = ceiling;
    t->entering = only(less(floor, ceiling), entering);
}

INLINE void fill_tableau(Tableau *t, const float *batch, const int rows, const int columns)
{
    const vec zero = all(0), one = all(1), floor = t->floor;
    const mask mixed = less(floor, t->ceiling);
    const vec scale = only(mixed, divide(one, sub(t->ceiling, floor)));
    for (int i = 0; i < rows; i++) {
        for (int j = 0; j < columns; j++)
            CELL(i, j) = add_product(all(SHIFTED_FLOOR), sub(PAYOFF(i, j), floor), scale);
        t->slack[i] = one;
        t->row_label[i] = all(X_LABELS[i]);
        t->column[i] = zero;
    }
    for (int j = 0; j < columns; j++) {
        t->gain[j] = only(mixed, one);
        t->column_label[j] = all(Y_LABELS[j]);
        t->row[j] = zero;
    }
    t->entering_gain = one;
    t->row_slack = zero;
}

/* Completes the last pivot, copies out the entering column, and returns the label of the row that
 * bounds it first. */
INLINE vec find_leaving(Tableau *t, const int rows, const int columns, const mask *in_column)
{
    vec leaving = all(0), tightest = all(0);
    for (int i = 0; i < rows; i++) {
        const vec factor = t->column[i];
        vec cell = only(in_column[0], CELL(i, 0) = sub_product(CELL(i, 0), factor, t->row[0]));
        for (int j = 1; j < columns; j++) {
            CELL(i, j) = sub_product(CELL(i, j), factor, t->row[j]);
            cell = fill(in_column[j], CELL(i, j), cell);
        }
        t->column[i] = cell;
        t->slack[i] = sub_product(t->slack[i], factor, t->row_slack);
        const vec tightness = divide(cell, greater(t->slack[i], all(LEAST_SLACK)));
        leaving = pick(less(tightest, tightness), t->row_label[i], leaving);
        tightest = greater(tightest, tightness);
    }
    return leaving;
}

/* Exchanges the entering column with the leaving row, and chooses the next column to enter.
 *
 * Taking 1 from the pivot in its column and adding 1 in its row makes one rank-one update right
 * for every cell, the pivot's own row and column included. */
INLINE void pivot(Tableau *t, const int rows, const int columns)
{
    const vec zero = all(0), one = all(1);
    vec row[MAX_SIDE], element = zero, row_slack = zero;
    mask in_column[MAX_SIDE];
    for (int j = 0; j < columns; j++) {
        in_column[j] = equal(t->entering, t->column_label[j]);
        row[j] = zero;
    }
    const vec leaving = find_leaving(t, rows, columns, in_column);
    for (int i = 0; i < rows; i++) {
        const mask in_row = equal(leaving, t->row_label[i]);
        for (int j = 0; j < columns; j++)
            row[j] = fill(in_row, CELL(i, j), row[j]);
        element = fill(in_row, t->column[i], element);
        row_slack = fill(in_row, t->slack[i], row_slack);
        t->row_label[i] = pick(in_row, t->entering, t->row_label[i]);
        t->column[i] = add_where(in_row, t->column[i], all(-1));
    }

    const vec inverse = divide(one, greater(element, all(LEAST_PIVOT)));
    vec entering = zero, best_gain = all(LEAST_GAIN);
    for (int j = 0; j < columns; j++) {
        t->row[j] = mul(add_where(in_column[j], row[j], one), inverse);
        t->gain[j] = sub_product(t->gain[j], t->entering_gain, t->row[j]);
        t->column_label[j] = pick(in_column[j], leaving, t->column_label[j]);
        entering = pick(less(best_gain, t->gain[j]), t->column_label[j], entering);
        best_gain = greater(best_gain, t->gain[j]);
    }
    t->row_slack = mul(row_slack, inverse);
    t->entering = entering;
    t->entering_gain = best_gain;
}

/* Reads both mixes off the tableau. The value is their payoff against each other, and the gap lies
 * between what each of them guarantees. */
INLINE void try_mixes(const Tableau *t, const float *batch, const int rows, const int columns,
                      float *values, float *gaps)
{
    const vec zero = all(0);
    vec y[MAX_SIDE], against_x[MAX_SIDE], x_sum = zero, y_sum = zero, payoff = zero;
    for (int j = 0; j < columns; j++)
        y[j] = against_x[j] = zero;
    for (int i = 0; i < rows; i++) {
        const vec slack = greater(sub_product(t->slack[i], t->column[i], t->row_slack), zero);
        for (int j = 0; j < columns; j++)
            y[j] = fill(equal(t->row_label[i], all(Y_LABELS[j])), slack, y[j]);
    }
    for (int j = 0; j < columns; j++)
        y_sum = add(y_sum, y[j]);

    /* Sums taken about the middle of the range lose the fewest digits. */
    const vec centre = mul(add(t->floor, t->ceiling), all(0.5f));
    vec high = all(-HUGE_PAYOFF);
    for (int i = 0; i < rows; i++) {
        vec x = zero, against_y = zero;
        for (int j = 0; j < columns; j++)
            x = fill(equal(t->column_label[j], all(X_LABELS[i])), t->gain[j], x);
        x = greater(sub(zero, x), zero);
        x_sum = add(x_sum, x);
        for (int j = 0; j < columns; j++) {
            const vec entry = sub(PAYOFF(i, j), centre);
            against_y = add_product(against_y, entry, y[j]);
            against_x[j] = add_product(against_x[j], entry, x);
        }
        high = greater(high, against_y);
        payoff = add_product(payoff, x, against_y);
    }
    vec low = against_x[0];
    for (int j = 1; j < columns; j++)
        low = lesser(low, against_x[j]);

    const mask mixed = less(t->floor, t->ceiling);
    store(values, pick(mixed, add(centre, divide(payoff, mul(x_sum, y_sum))), t->floor));
    store(gaps, only(mixed, sub(divide(high, y_sum), divide(low, x_sum))));
}

INLINE void solve_lanes(Tableau *t, const float *batch, const int rows, const int columns,
                        float *values, float *gaps)
{
    try_pure_bids(t, batch, rows, columns);
    if (!any(less(all(0), t->entering))) {
        store(values, t->floor);
        store(gaps, all(0));
        return;
    }
    fill_tableau(t, batch, rows, columns);
    /* A lane that cycles runs out of steps and shows a wide gap. */
    for (int step = 0; step < 2 * (rows + columns) && any(less(all(0), t->entering)); step++)
        pivot(t, rows, columns);
    try_mixes(t, batch, rows, columns, values, gaps);
}

/* With the width known to the compiler, a row of the tableau stays in registers. */
#define CASE(columns)                                                                   \
    case columns:                                                                       \
        solve_lanes(&tableau, batch + lane, rows, columns, values + lane, gaps + lane); \
        break

ENTRY void solve_games(const float *batch, int rows, int columns, float *values, float *gaps)
{
    Tableau tableau; /* One for all cases: a compiler might give each its own, on a small stack. */
    for (int lane = 0; lane < LANES; lane += WIDTH) {
        switch (columns) {
            CASE(1); CASE(2); CASE(3); CASE(4); CASE(5); CASE(6); CASE(7);
            CASE(8); CASE(9); CASE(10); CASE(11); CASE(12); CASE(13);
        }
    }
}
