/* One layer of the evaluator's network. */

/* Lists the inputs that are not 0 in every lane. Similar positions leave the same units idle. */
INLINE int list_active(const float *in, int inputs, int *active)
{
    int count = 0;
    for (int i = 0; i < inputs; i++) {
        vec size = all(0);
        for (int lane = 0; lane < LANES; lane += WIDTH) {
            const vec input = load(in + i * LANES + lane);
            size = greater(size, greater(input, sub(all(0), input)));
        }
        active[count] = i;
        count += any(less(all(0), size)) != 0;
    }
    return count;
}

ENTRY void dense(float *out, const float *in, const float *weights, int inputs, int outputs)
{
    int active[MAX_INPUTS];
    const int count = list_active(in, inputs, active);
    for (int tile = 0; tile < outputs; tile += DENSE_TILE) {
        for (int lane = 0; lane < LANES; lane += WIDTH) {
            vec sums[DENSE_TILE];
            for (int o = 0; o < DENSE_TILE; o++)
                sums[o] = all(weights[inputs * outputs + tile + o]);
            for (int a = 0; a < count; a++) {
                const vec input = load(in + active[a] * LANES + lane);
                const float *row = weights + active[a] * outputs + tile;
                for (int o = 0; o < DENSE_TILE; o++)
                    sums[o] = add_product(sums[o], input, all(row[o]));
            }
            for (int o = 0; o < DENSE_TILE; o++) {
                const vec positive = greater(sums[o], all(0));
                store(out + (tile + o) * LANES + lane, mul(positive, positive));
            }
        }
    }
}
