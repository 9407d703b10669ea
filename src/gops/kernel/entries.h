/* Fills the entries of a batch of matrix games from the values of the layer below. */

/* -1 in the lanes before `first`, +1 from `last` on, and the stored values between. */
INLINE vec with_forced(vec stored, int first, int last)
{
    return pick(lanes_before(first), all(-1), pick(lanes_before(last), stored, all(1)));
}

INLINE vec read_run(const Run *run, int rank, const int compact)
{
    /* A vector that misses the stored values is read from just outside them, to stay in bounds. */
    int start = rank - run->first;
    start = start < -WIDTH ? -WIDTH : start;
    start = start > run->count ? run->count : start;
    int from = run->mirrored ? run->count - WIDTH - start : start;
    vec stored = compact ? mul(load_int16((const int16_t *)run->values + from),
                               all(1.0f / COMPACT_ONE))
                         : load((const float *)run->values + from);
    read_ahead((const char *)run->values + from * (compact ? 2 : 4));
    if (run->mirrored)
        stored = sub(all(0), reverse(stored));
    return with_forced(stored, -start, run->count - start);
}

ENTRY void read_runs(Entries *entries, int compact)
{
    const Span span = entries->span;
    const int count = entries->count;
    for (int rank = span.first; rank < span.last; rank += WIDTH) {
        Line *lines = entries->lines;
        for (int e = 0; e < count; e++)
            store(lines[e] + (rank - span.first), compact ? read_run(&entries->runs[e], rank, 1)
                                                          : read_run(&entries->runs[e], rank, 0));
    }
}

/* Copies these ranks of each line to its entry. They rise, and the last repeats WIDTH times. */
INLINE void pick_ranks(float *batch, const Entries *entries, const uint8_t *ranks, int count)
{
    const Line *lines = entries->lines;
    for (int lane = 0, taken; lane < count; lane += taken) {
        uint8_t at[WIDTH]; /* A copy, which no store can change, so it is prepared only once. */
        memcpy(at, ranks + lane, sizeof at);
        taken = 0;
        for (int l = 0; l < WIDTH; l++)
            taken += at[l] - at[0] < NEARBY;
        const int from = at[0] - entries->span.first;
        for (int e = 0, last = entries->count; e < last; e++)
            store(batch + lane + entries->places[e], load_nearby(lines[e] + from, at));
    }
}

ENTRY void pick_cells(float *batch, const Entries *by_outcome, const uint8_t *cells, int count)
{
    uint8_t ranks[OUTCOMES][LANES + WIDTH];
    for (int outcome = 0; outcome < OUTCOMES; outcome++) {
        const uint8_t *moved = by_outcome[outcome].ranks + by_outcome[outcome].cells_won;
        for (int lane = 0; lane < count; lane++)
            ranks[outcome][lane] = moved[cells[lane]];
        memset(ranks[outcome] + count, moved[cells[count - 1]], WIDTH);
    }
    for (int outcome = 0; outcome < OUTCOMES; outcome++)
        pick_ranks(batch, &by_outcome[outcome], ranks[outcome], count);
}

ENTRY void average_games(float *out, const GameValues *games, const int *chosen, int count,
                         Span span)
{
    for (int cell = span.first; cell < span.last; cell += WIDTH) {
        vec total = all(0);
        for (int g = 0; g < count; g++) {
            const GameValues *game = &games[chosen[g]];
            vec stored = load_nearby(game->values + game->ranks[cell], game->ranks + cell);
            stored = with_forced(stored, game->span.first - cell, game->span.last - cell);
            total = add(total, stored);
        }
        store(out + (cell - span.first), divide(total, all((float)count)));
    }
}

ENTRY void read_margins(float *batch, const Margins *margins, int entries, int first,
                        const int *sets, const float *stakes)
{
    for (int lane = 0; lane < LANES; lane += WIDTH) {
        const int row = first + lane;
        const vec stake = load(stakes + row);
        uint8_t at[WIDTH];
        for (int l = 0; l < WIDTH; l++) /* Only a lane past the last game can wrap around. */
            at[l] = (uint8_t)((sets[row + l] - sets[row]) & (WIDTH - 1));
        for (int e = 0; e < entries; e++) {
            const Margins *m = &margins[e];
            const float *from = m->values + (m->carried ? row : sets[row]);
            const vec value = m->carried ? load(from) : load_nearby(from, at);
            read_ahead(from);
            store(batch + e * BATCH_STRIDE + lane,
                  add_product(mul(value, all(m->side)), all(m->outcome), stake));
        }
    }
}
