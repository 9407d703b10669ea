/* Fills the entries of a batch of matrix games from the values of the layer below. */

INLINE vec read_run(const Run *run, int lead, const int compact)
{
    /* A vector that misses the stored values is read from just outside them, to stay in bounds. */
    int start = lead - run->first;
    start = start < -WIDTH ? -WIDTH : start;
    start = start > run->count ? run->count : start;
    int from = run->mirrored ? run->count - WIDTH - start : start;
    vec stored = compact ? mul(load_int16((const int16_t *)run->values + from),
                               all(1.0f / COMPACT_ONE))
                         : load((const float *)run->values + from);
    read_ahead((const char *)run->values + from * (compact ? 2 : 4));
    if (run->mirrored)
        stored = sub(all(0), reverse(stored));
    return pick(lanes_before(-start), all(-1), pick(lanes_before(run->count - start), stored, all(1)));
}

ENTRY void read_runs(float *batch, const Run *runs, int entries, int lead, int stake, int compact)
{
    for (int e = 0; e < entries; e++) {
        for (int lane = 0; lane < LANES; lane += WIDTH) {
            int from = lead + lane + runs[e].gain * stake;
            store(batch + e * BATCH_STRIDE + lane,
                  compact ? read_run(&runs[e], from, 1) : read_run(&runs[e], from, 0));
        }
    }
}

ENTRY void read_margins(float *batch, const Margins *margins, int entries, int first,
                        const int *sets, const float *stakes)
{
    for (int lane = 0; lane < LANES; lane += WIDTH) {
        int row = first + lane;
        vec stake = load(stakes + row);
        for (int e = 0; e < entries; e++) {
            const Margins *m = &margins[e];
            vec value = m->carried ? load(m->values + row) : load_nearby(m->values, sets + row);
            read_ahead(m->values + (m->carried ? row : sets[row]));
            store(batch + e * BATCH_STRIDE + lane,
                  add_product(mul(value, all(m->side)), all(m->outcome), stake));
        }
    }
}
