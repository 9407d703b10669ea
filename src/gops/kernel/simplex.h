/* A dense simplex in single precision, with a different matrix game in each lane.
 *
 * With the payoffs A shifted to a positive value, the column player maximises sum(y) subject to
 * Ay <= 1, and the row player's mix is the dual. Lanes choose their own pivots through masks, and a
 * finished lane has empty masks, so its result does not depend on its neighbours. The two mixes
 * are then tried on the payoffs: rounding can widen the reported gap, but cannot hide from it. */

#define ENTRY_OF(i, j) load(batch + ((i) * columns + (j)) * BATCH_STRIDE)
#define HUGE_PAYOFF 1e30f
#define NO_INDEX -1.0f
#define SHIFTED_FLOOR 0.25f /* What the best pure bid guarantees after the shift. */
#define LEAST_GAIN 4e-7f    /* A column that gains less than this is rounding noise. */
#define LEAST_SLACK 1e-6f   /* Among rows with less slack than this, the largest pivot wins. */

typedef struct {
    vec cells[MAX_SIDE][MAX_SIDE];
    vec slack[MAX_SIDE];
    vec gain[MAX_SIDE];
    /* Which variable each line stands for: y[j] is j, and x[i] is MAX_SIDE + i. */
    vec row_label[MAX_SIDE];
    vec column_label[MAX_SIDE];
} Tableau;

/* Exchanges the given column of each lane with the row that bounds it first. */
INLINE void pivot(Tableau *t, const int rows, const int columns, vec column_index, vec column_gain)
{
    const vec zero = all(0), one = all(1);
    vec column[MAX_SIDE], row[MAX_SIDE];
    mask in_column[MAX_SIDE];
    vec row_index = all(NO_INDEX), tightest = zero;

    for (int j = 0; j < columns; j++)
        in_column[j] = equal(column_index, all((float)j));
    for (int i = 0; i < rows; i++) {
        vec cell = zero;
        for (int j = 0; j < columns; j++)
            cell = pick(in_column[j], t->cells[i][j], cell);
        column[i] = cell;
        vec tightness = divide(cell, greater(t->slack[i], all(LEAST_SLACK)));
        row_index = pick(less(tightest, tightness), all((float)i), row_index);
        tightest = greater(tightest, tightness);
    }

    /* Taking 1 from the pivot in its column and adding 1 in its row makes one rank-one update
     * right for every cell, the pivot's own row and column included. */
    vec entering = zero, leaving = zero, element = one, row_slack = zero;
    for (int j = 0; j < columns; j++) {
        entering = pick(in_column[j], t->column_label[j], entering);
        row[j] = zero;
    }
    for (int i = 0; i < rows; i++) {
        mask in_row = equal(row_index, all((float)i));
        for (int j = 0; j < columns; j++)
            row[j] = pick(in_row, t->cells[i][j], row[j]);
        element = pick(in_row, column[i], element);
        row_slack = pick(in_row, t->slack[i], row_slack);
        leaving = pick(in_row, t->row_label[i], leaving);
        t->row_label[i] = pick(in_row, entering, t->row_label[i]);
        column[i] = pick(in_row, sub(column[i], one), column[i]);
    }
    vec inverse = divide(one, element);
    for (int j = 0; j < columns; j++) {
        row[j] = mul(pick(in_column[j], add(row[j], one), row[j]), inverse);
        t->gain[j] = sub_product(t->gain[j], column_gain, row[j]);
        t->column_label[j] = pick(in_column[j], leaving, t->column_label[j]);
    }
    row_slack = mul(row_slack, inverse);
    for (int i = 0; i < rows; i++) {
        for (int j = 0; j < columns; j++)
            t->cells[i][j] = sub_product(t->cells[i][j], column[i], row[j]);
        t->slack[i] = sub_product(t->slack[i], column[i], row_slack);
    }
}

/* Reads both mixes off the tableau, and returns their payoff above `centre` against each other.
 * `low` and `high` receive what each mix guarantees. */
INLINE vec try_mixes(const Tableau *t, const float *batch, const int rows, const int columns,
                     vec centre, vec *low, vec *high)
{
    const vec zero = all(0);
    vec y[MAX_SIDE], against_x[MAX_SIDE], x_sum = zero, y_sum = zero, payoff = zero;

    for (int j = 0; j < columns; j++) {
        vec weight = zero;
        for (int i = 0; i < rows; i++)
            weight = pick(equal(t->row_label[i], all((float)j)), t->slack[i], weight);
        y[j] = greater(weight, zero);
        y_sum = add(y_sum, y[j]);
        against_x[j] = zero;
    }
    *high = all(-HUGE_PAYOFF);
    for (int i = 0; i < rows; i++) {
        vec x = zero, against_y = zero;
        for (int j = 0; j < columns; j++)
            x = pick(equal(t->column_label[j], all((float)(MAX_SIDE + i))), t->gain[j], x);
        x = greater(sub(zero, x), zero);
        x_sum = add(x_sum, x);
        for (int j = 0; j < columns; j++) {
            vec entry = sub(ENTRY_OF(i, j), centre);
            against_y = add_product(against_y, entry, y[j]);
            against_x[j] = add_product(against_x[j], entry, x);
        }
        *high = greater(*high, against_y);
        payoff = add_product(payoff, x, against_y);
    }
    *low = against_x[0];
    for (int j = 1; j < columns; j++)
        *low = lesser(*low, against_x[j]);
    *low = divide(*low, x_sum);
    *high = divide(*high, y_sum);
    return divide(payoff, mul(x_sum, y_sum));
}

INLINE void solve_lanes(const float *batch, const int rows, const int columns, float *values,
                        float *gaps)
{
    const vec zero = all(0), one = all(1);

    /* What pure bids guarantee. Where the two meet there is a saddle point and nothing to do. */
    vec floor = all(-HUGE_PAYOFF), ceiling = all(HUGE_PAYOFF), column_high[MAX_SIDE];
    vec column_index = zero;
    for (int j = 0; j < columns; j++)
        column_high[j] = floor;
    for (int i = 0; i < rows; i++) {
        vec row_low = all(HUGE_PAYOFF);
        for (int j = 0; j < columns; j++) {
            row_low = lesser(row_low, ENTRY_OF(i, j));
            column_high[j] = greater(column_high[j], ENTRY_OF(i, j));
        }
        floor = greater(floor, row_low);
    }
    for (int j = 0; j < columns; j++) {
        column_index = pick(less(column_high[j], ceiling), all((float)j), column_index);
        ceiling = lesser(ceiling, column_high[j]);
    }
    mask mixed = less(floor, ceiling);
    if (!any(mixed)) {
        store(values, floor);
        store(gaps, zero);
        return;
    }

    Tableau t;
    vec scale = pick(mixed, divide(one, sub(ceiling, floor)), zero);
    for (int i = 0; i < rows; i++) {
        for (int j = 0; j < columns; j++)
            t.cells[i][j] = add_product(all(SHIFTED_FLOOR), sub(ENTRY_OF(i, j), floor), scale);
        t.slack[i] = one;
        t.row_label[i] = all((float)(MAX_SIDE + i));
    }
    for (int j = 0; j < columns; j++) {
        t.gain[j] = pick(mixed, one, zero);
        t.column_label[j] = all((float)j);
    }

    /* Start from the best pure bid. A lane that cycles runs out of steps and shows a wide gap. */
    vec column_gain = one;
    column_index = pick(mixed, column_index, all(NO_INDEX));
    for (int step = 0; step < 2 * (rows + columns) && any(less(all(NO_INDEX), column_index));
         step++) {
        pivot(&t, rows, columns, column_index, column_gain);
        column_index = all(NO_INDEX);
        column_gain = all(LEAST_GAIN);
        for (int j = 0; j < columns; j++) {
            column_index = pick(less(column_gain, t.gain[j]), all((float)j), column_index);
            column_gain = greater(column_gain, t.gain[j]);
        }
    }

    /* Sums taken about the middle of the range lose the fewest digits. */
    vec low, high, centre = mul(add(floor, ceiling), all(0.5f));
    vec payoff = try_mixes(&t, batch, rows, columns, centre, &low, &high);
    store(values, pick(mixed, add(centre, payoff), floor));
    store(gaps, pick(mixed, sub(high, low), zero));
}

/* With the width known to the compiler, a row of the tableau stays in registers. */
#define CASE(columns)                                                       \
    case columns:                                                           \
        solve_lanes(batch + lane, rows, columns, values + lane, gaps + lane); \
        break

ENTRY void solve_games(const float *batch, int rows, int columns, float *values, float *gaps)
{
    for (int lane = 0; lane < LANES; lane += WIDTH) {
        switch (columns) {
            CASE(1); CASE(2); CASE(3); CASE(4); CASE(5); CASE(6); CASE(7);
            CASE(8); CASE(9); CASE(10); CASE(11); CASE(12); CASE(13);
        }
    }
}
