/* A dense simplex in single precision, with a different matrix game in each lane.
 *
 * With the payoffs A shifted to a positive value, the column player maximises sum(y) subject to
 * Ay <= 1, and the row player's mix x is the dual. Lanes choose their own pivots through masks, and
 * a finished lane has empty masks, so its result does not depend on its neighbours. The two mixes
 * are then tried on the payoffs: rounding can widen the reported gap, but cannot hide from it. */

#define PAYOFF(i, j) load(batch + ((size_t)(i) * columns + (j)) * BATCH_STRIDE)
#define HUGE_PAYOFF 1e30f
#define SHIFTED_FLOOR 0.25f /* What the best pure bid guarantees after the shift. */
#define LEAST_GAIN 4e-7f    /* A column that gains less than this is rounding noise. */
#define LEAST_SLACK 1e-6f   /* Among rows with less slack than this, the largest pivot wins. */
#define LEAST_PIVOT 1e-30f  /* So that a finished lane does not divide by 0. */

/* Each row and column has the label of the variable that it stands for. 0 labels none. */
static const float Y_LABELS[MAX_SIDE] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13};
static const float X_LABELS[MAX_SIDE] = {14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26};

/* The last pivot has yet to take factor * pivot_row[j] from each cell of a row, and factor *
 * pivot_slack from its slack. The next one does that on its way, which saves a pass. */
typedef struct {
    vec label, slack, factor;
    vec cells[MAX_SIDE];
} Constraint;

/* The rows are kept apart, so that the compiler can hold all of this in registers. */
typedef struct {
    vec floor, ceiling; /* What pure bids guarantee. Where they meet there is a saddle point. */
    vec entering, entering_gain, leaving;
    vec gain[MAX_SIDE], label[MAX_SIDE];
    vec pivot_row[MAX_SIDE], pivot_slack;
    Constraint *rows, *end;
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

/* Also finds the row that bounds the first column, which is simple while every slack is 1. */
INLINE void fill_tableau(Tableau *t, const float *batch, const int rows, const int columns)
{
    const vec zero = all(0), one = all(1), floor = t->floor;
    const mask mixed = less(floor, t->ceiling);
    const vec scale = only(mixed, divide(one, sub(t->ceiling, floor)));
    vec tightest = zero;
    for (int j = 0; j < columns; j++) {
        t->gain[j] = only(mixed, one);
        t->label[j] = all(Y_LABELS[j]);
    }
    t->entering_gain = one;
    t->leaving = zero;
    for (int i = 0; i < rows; i++) {
        Constraint *row = &t->rows[i];
        vec factor = zero;
        for (int j = 0; j < columns; j++) {
            row->cells[j] = add_product(all(SHIFTED_FLOOR), sub(PAYOFF(i, j), floor), scale);
            factor = fill(equal(t->entering, t->label[j]), row->cells[j], factor);
        }
        row->label = all(X_LABELS[i]);
        row->slack = one;
        row->factor = factor;
        t->leaving = pick(less(tightest, factor), row->label, t->leaving);
        tightest = greater(tightest, factor);
    }
}

/* Exchanges the entering column with the leaving row, and chooses the next column to enter.
 *
 * Taking 1 from the pivot in its column and adding 1 in its row makes one rank-one update right
 * for every cell, the pivot's own row and column included. */
INLINE void pivot(Tableau *t, const int columns)
{
    const vec zero = all(0), one = all(1);
    vec cells[MAX_SIDE], element = zero, slack = zero;
    for (int j = 0; j < columns; j++)
        cells[j] = zero;
    for (Constraint *row = t->rows; row < t->end; row++) {
        const mask leaves = equal(t->leaving, row->label);
        for (int j = 0; j < columns; j++)
            cells[j] = fill(leaves, row->cells[j], cells[j]);
        element = fill(leaves, row->factor, element);
        slack = fill(leaves, row->slack, slack);
        row->label = pick(leaves, t->entering, row->label);
        row->factor = add_where(leaves, row->factor, all(-1));
    }

    const vec inverse = divide(one, greater(element, all(LEAST_PIVOT)));
    vec next = zero, best_gain = all(LEAST_GAIN);
    for (int j = 0; j < columns; j++) {
        const mask enters = equal(t->entering, t->label[j]);
        t->pivot_row[j] = mul(add_where(enters, cells[j], one), inverse);
        t->gain[j] = sub_product(t->gain[j], t->entering_gain, t->pivot_row[j]);
        t->label[j] = pick(enters, t->leaving, t->label[j]);
        next = pick(less(best_gain, t->gain[j]), t->label[j], next);
        best_gain = greater(best_gain, t->gain[j]);
    }
    t->pivot_slack = mul(slack, inverse);
    t->entering = next;
    t->entering_gain = best_gain;
}

/* Completes the last pivot, copies out the entering column, and finds the row that bounds it. */
INLINE void find_leaving(Tableau *t, const int columns)
{
    mask enters[MAX_SIDE];
    vec tightest = t->leaving = all(0);
    for (int j = 0; j < columns; j++)
        enters[j] = equal(t->entering, t->label[j]);
    for (Constraint *row = t->rows; row < t->end; row++) {
        const vec factor = row->factor;
        vec cell = all(0);
        for (int j = 0; j < columns; j++) {
            row->cells[j] = sub_product(row->cells[j], factor, t->pivot_row[j]);
            cell = j ? fill(enters[j], row->cells[j], cell) : only(enters[j], row->cells[j]);
        }
        row->factor = cell;
        row->slack = sub_product(row->slack, factor, t->pivot_slack);
        const vec tightness = divide(cell, greater(row->slack, all(LEAST_SLACK)));
        t->leaving = pick(less(tightest, tightness), row->label, t->leaving);
        tightest = greater(tightest, tightness);
    }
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
    for (const Constraint *row = t->rows; row < t->end; row++) {
        const vec slack = greater(sub_product(row->slack, row->factor, t->pivot_slack), zero);
        for (int j = 0; j < columns; j++)
            y[j] = fill(equal(row->label, all(Y_LABELS[j])), slack, y[j]);
    }
    for (int j = 0; j < columns; j++)
        y_sum = add(y_sum, y[j]);

    /* Sums taken about the middle of the range lose the fewest digits. */
    const vec centre = mul(add(t->floor, t->ceiling), all(0.5f));
    vec high = all(-HUGE_PAYOFF);
    for (int i = 0; i < rows; i++) {
        vec x = zero, against_y = zero;
        for (int j = 0; j < columns; j++)
            x = fill(equal(t->label[j], all(X_LABELS[i])), t->gain[j], x);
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

INLINE void solve_lanes(Constraint *space, const float *batch, const int rows, const int columns,
                        float *values, float *gaps)
{
    Tableau t;
    t.rows = space;
    t.end = space + rows;
    try_pure_bids(&t, batch, rows, columns);
    if (!any(less(t.floor, t.ceiling))) {
        store(values, t.floor);
        store(gaps, all(0));
        return;
    }
    fill_tableau(&t, batch, rows, columns);
    /* A lane that cycles runs out of steps and shows a wide gap. */
    for (int steps = 2 * (rows + columns);; find_leaving(&t, columns)) {
        pivot(&t, columns);
        if (--steps == 0 || !any(less(all(0), t.entering)))
            break;
    }
    try_mixes(&t, batch, rows, columns, values, gaps);
}

/* With the width known to the compiler, a row of the tableau stays in registers. */
#define CASE(columns)                                                                \
    case columns:                                                                    \
        solve_lanes(space, batch + lane, rows, columns, values + lane, gaps + lane); \
        break

ENTRY void solve_games(const float *batch, int rows, int columns, float *values, float *gaps)
{
    Constraint space[MAX_SIDE];
    if (rows < 1) /* Never so, but the compiler then drops that test from every loop. */
        return;
    for (int lane = 0; lane < LANES; lane += WIDTH) {
        switch (columns) {
            CASE(1); CASE(2); CASE(3); CASE(4); CASE(5); CASE(6); CASE(7);
            CASE(8); CASE(9); CASE(10); CASE(11); CASE(12); CASE(13);
        }
    }
}
