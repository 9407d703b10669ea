/* Arithmetic on sixteen positions at once, one in each vector lane.
 *
 * lanes.h holds the algorithms. avx512.c, avx2.c and portable.c each define a few vector
 * operations and include it, and dispatch.c says which of them this processor can run. */

#ifndef GOPS_KERNEL_H
#define GOPS_KERNEL_H

#include <stdint.h>

#if defined(__x86_64__) && defined(__GNUC__) && !defined(_MSC_VER)
#define GOPS_X86 1
#endif

enum {
    LANES = 16,
    MAX_SIDE = 13,
    /* Entry e of lane l is batch[e * BATCH_STRIDE + l]. Several batches queue side by side, with
     * room to spare, so that a writer can store a whole vector at any lane. */
    QUEUE = 4 * LANES,
    BATCH_STRIDE = QUEUE + LANES,
    COMPACT_ONE = 32767, /* A 16-bit value of 1. */
    DENSE_TILE = 8
};

/* Dozens of blocks are read in step, more than the processor follows by itself. */
#ifdef __GNUC__
#define read_ahead(place) __builtin_prefetch((const char *)(place) + 256)
#else
#define read_ahead(place) ((void)0)
#endif

/* Win values by lead: -1 before `first`, then `count` stored values, then +1.
 * LANES values before and after the stored ones must be readable. */
typedef struct {
    const void *values;
    int first;
    int count;
    int gain;     /* How many places each point of the stake moves the lead. */
    int mirrored; /* The values are the other player's: reverse and negate them. */
} Run;

/* Expected margins by row, for one entry of a matrix. LANES more after the last must be readable. */
typedef struct {
    const float *values;
    float side;    /* -1 if the values are the other player's, or else 1. */
    float outcome; /* 1, -1 or 0: who takes the stake. */
    int carried;   /* The stake stays in the pot, so each game has a row of its own. */
} Margins;

typedef struct {
    const char *name;

    /* Solves a batch of matrix games, stored row by row, for the maximising row player.
     * Each true value lies within gaps[lane] of values[lane]. */
    void (*solve_games)(const float *batch, int rows, int columns, float *values, float *gaps);

    /* Sets entry e of the batch to LANES values of runs[e], from `lead` on. */
    void (*read_runs)(float *batch, const Run *runs, int entries, int lead, int stake, int compact);

    /* Fills the batch with the games for points from row `first` on. A game has its stake in
     * `stakes`, and in `sets` its row without a pot, which rises by at most 1 from game to game. */
    void (*read_margins)(float *batch, const Margins *margins, int entries, int first,
                         const int *sets, const float *stakes);

    /* One layer of a neural network, max(0, in * weights + bias), with LANES floats for each unit.
     * `weights` has a row for each input, then the biases. DENSE_TILE divides `outputs`. */
    void (*dense)(float *out, const float *in, const float *weights, int inputs, int outputs);
} Kernel;

/* The index-th fastest kernel that this processor supports, or NULL past the last. */
const Kernel *gops_kernel(int index);

#endif
