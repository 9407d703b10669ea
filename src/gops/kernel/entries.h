/* Fills the entries of a batch of matrix games from the values of the layer below. */

INLINE int smaller(int a, int b) { return a < b ? a : b; }
INLINE int larger(int a, int b) { return a > b ? a : b; }

/* -1 in the lanes before `first`, +1 from `last` on, and the stored values between. */
INLINE vec with_forced(vec stored, int first, int last)
{
    return pick(lanes_before(first), all(-1), pick(lanes_before(last), stored, all(1)));
}

INLINE vec read_run(const Run *run, int rank, const int compact)
{
    /* A vector that misses the stored values is read from just outside them, to stay in bounds. */
    const int start = smaller(larger(rank - run->first, -WIDTH), run->count);
    int from = run->mirrored ? run->count - WIDTH - start : start;
    vec stored = compact ? mul(load_int16((const int16_t *)run->values + from),
                               all(1.0f / COMPACT_ONE))
                         : load((const float *)run->values + from);
    read_ahead((const char *)run->values + from * (compact ? 2 : 4));
    if (run->mirrored)
        stored = sub(all(0), reverse(stored));
    return with_forced(stored, -start, run->count - start);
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
