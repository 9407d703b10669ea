/* One layer of the evaluator's network. */

ENTRY void dense(float *out, const float *in, const float *weights, int inputs, int outputs)
{
    for (int tile = 0; tile < outputs; tile += DENSE_TILE) {
        for (int lane = 0; lane < LANES; lane += WIDTH) {
            vec sums[DENSE_TILE];
            for (int o = 0; o < DENSE_TILE; o++)
                sums[o] = all(weights[inputs * outputs + tile + o]);
            for (int i = 0; i < inputs; i++) {
                vec input = load(in + i * LANES + lane);
                for (int o = 0; o < DENSE_TILE; o++)
                    sums[o] = add_product(sums[o], input, all(weights[i * outputs + tile + o]));
            }
            for (int o = 0; o < DENSE_TILE; o++) {
                vec active = greater(sums[o], all(0));
                store(out + (tile + o) * LANES + lane, mul(active, active));
            }
        }
    }
}
