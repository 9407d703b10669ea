/* The one vector layer, for rollouts, the solver and the evaluator: a position in each lane.
 *
 * The algorithms are written once, in the files that algorithms.h lists. avx512.c, avx2.c, neon.c
 * and portable.c each define a few vector operations and include them, and dispatch.c says which
 * of those kernels this processor can run. */

#ifndef GOPS_KERNEL_H
#define GOPS_KERNEL_H

#include <stdint.h>

#include "compiler.h"

enum {
    LANES = 16,
    MAX_SIDE = 13,
    /* Entry e of lane l is batch[e * BATCH_STRIDE + l]. Several batches queue side by side, with
     * room to spare, so that a writer can add a batch and store a whole vector beyond it. */
    QUEUE = 5 * LANES,
    BATCH_STRIDE = QUEUE + 2 * LANES,
    COMPACT_ONE = 32767, /* A 16-bit value of 1. */
    WIDEST_ROW = 183,    /* The most leads that a position can have. */
    DENSE_TILE = 8,
    MAX_INPUTS = 1024, /* Of one layer of a network. */
    FUTURES = 64, /* Rollouts played at once, however wide the vectors are. */
    GENERATORS = FUTURES / 2,
    MAX_SEATS = 6,
    PERCENT = 100
};

/* A habit is a rule of thumb, such as "one rank above the prize's rank". */
enum {
    REACH = 4, /* The furthest that a habit bids from its anchor. */
    SHIFTS = 2 * REACH + 1,
    BY_RANK = 0,       /* Habits from here on are anchored on the stake's rank among the prizes, */
    BY_VALUE = SHIFTS, /* and from here on, on the prize's value. */
    TOP_RIVAL = 2 * SHIFTS, /* Just above what the others would bid by rank. */
    LOWEST, /* These go by the place in hand alone, in even steps from the bottom to the top. */
    HIGHEST = LOWEST + 4,
    ANY_CARD,
    HABITS,
    DRAWS = 127 /* The odds of a habit are so many in this many. */
};

/* Habits differ by the kind of stake. A deciding one would put a player out of reach. */
enum { SMALL, BIG, DECIDING, STAKE_KINDS };

typedef enum { RANDOM, MIRROR, EASY, NORMAL } SimpleBot; /* In the order of SIMPLE_BOTS. */

/* A row has a cell for each lead. Only those that play reaches have values, and a cell's rank is
 * the number of them before it. So a rank rises by at most 1 from cell to cell.
 *
 * A run is a row's win values by rank: -1 before `first`, then `count` stored values, then +1.
 * LANES values before and after the stored ones must be readable. */
typedef struct {
    const void *values;
    int first;
    int count;
    int mirrored; /* The values are the other player's: reverse and negate them. */
} Run;

/* A block's runs, as one player sees them. A row's word holds its first stored rank, below the
 * offset of its values. */
enum { FIRST_BITS = 8 };
typedef struct {
    const uint32_t *words;
    const char *values;
    int mirrored;
} Runs;

/* The run of a row in which play reaches this many cells. */
static inline Run open_run(const Runs *runs, int row, int reached, int compact)
{
    const uint32_t *word = runs->words + row;
    const int offset = word[0] >> FIRST_BITS, first = word[0] & ((1 << FIRST_BITS) - 1);
    const int count = (int)(word[1] >> FIRST_BITS) - offset;
    const Run run = {runs->values + offset * (compact ? 2 : 4),
                     runs->mirrored ? reached - first - count : first, count, runs->mirrored};
    read_ahead(word);
    return run;
}

typedef struct { /* The cells or ranks from `first` up to, but without, `last`. */
    int first;
    int last;
} Span;

/* Part of a run, written out as floats. Any byte is a place in it. */
typedef float Line[UINT8_MAX + 1 + LANES];

enum { LOST, TIED, WON, OUTCOMES };

/* A game's value in a cell: -1 before the span, values[ranks[cell]] in it, and +1 after it.
 * Both arrays must be readable for a whole row. */
typedef struct {
    const float *values;
    const uint8_t *ranks;
    Span span;
} GameValues;

/* Where one pair of bids leads. */
typedef struct {
    Runs runs;
    int my_bid;
    int their_bid;
    int place; /* In a batch. */
} Entry;

/* A stake moves my cell by a share of itself: 0 if I lose it, 1 if it is discarded, and if I win it
 * 2 where ties are discarded or else 1. */
enum { SHARES = 3 };

/* A set of prizes and a pot. With a pot, it is also a game of the layer above, for that stake. */
typedef struct {
    int pot;
    int reached;       /* How many of its cells play reaches. */
    int next;          /* The next row with the same set, or else one past the last row. */
    int after[SHARES]; /* Where its list starts in `ranks_after`. */
} Row;

enum { CARRIED, DISCARDED, TOSSED }; /* In the order of TieRule. */

/* The games of one pattern, played to win, on their way to being solved. */
typedef struct {
    int ties;
    int compact;
    int my_bids;
    int their_bids;
    int entry_counts[OUTCOMES];
    const Entry *entries[OUTCOMES];
    Line *lines[OUTCOMES]; /* One for each entry. */

    /* The layer below, as induction/_plan.pxd describes it. */
    const Row *rows;
    int game_count; /* The pattern needs only the rows before this. */
    int stride;
    const uint8_t *cells;
    const uint8_t *ranks;
    const uint8_t *ranks_after;

    GameValues *games; /* By row of the layer below. */
    float *batch;
    int queued;
    /* The rank that each lane comes to, in the row without a pot. */
    uint8_t lane_ranks[SHARES][BATCH_STRIDE];
    float *values;                          /* Where the value of the first lane will go. */
    void (*solve)(void *solver, int count); /* Solves the first lanes into `values`. */
    void *solver;
} Queue;

/* Expected margins by row, for one entry of a matrix. LANES more after them must be readable. */
typedef struct {
    const float *values;
    float side;    /* -1 if the values are the other player's, or else 1. */
    float outcome; /* 1, -1 or 0: who takes the stake. */
    int carried;   /* The stake stays in the pot, so each game has a row of its own. */
} Margins;

typedef int8_t ByFuture[FUTURES];

/* The rules, and the position that rollouts start from. No score can pass 127. */
typedef struct {
    int cards;
    int players;
    int rounds;
    int carry;       /* A tied stake stays in the pot. */
    int lots;        /* A tie goes to the highest lot. */
    int cancel;      /* Equal bids cancel each other. */
    int target;      /* The score that ends the game. */
    int small_stake; /* Habits count a stake above this as big. */
    int pot;
    int prize_points; /* Of all the rounds. */
    int scores[MAX_SEATS];
    int8_t hands[MAX_SEATS][MAX_SIDE]; /* Lowest card first. */
} Start;

/* Random number generators that run side by side. Any bits will do as a seed. */
typedef struct {
    uint32_t a[GENERATORS], b[GENERATORS], c[GENERATORS];
    uint64_t steps;
} Generators;

/* A model of a player in one round. A draw below DRAWS picks the first habit whose end is above
 * it, or else ANY_CARD. */
typedef struct {
    int8_t ends[STAKE_KINDS][ANY_CARD];
} HabitOdds;

/* One bid drawn from a model of a player. */
typedef struct {
    ByFuture habits[STAKE_KINDS];
    ByFuture any_rank; /* If the habit is ANY_CARD. */
} Guess;

typedef struct { /* Of one opponent, by round. */
    Guess real[MAX_SIDE];     /* What they bid, */
    Guess expected[MAX_SIDE]; /* and what I expect them to. */
} Guesses;

typedef struct {
    SimpleBot seated[MAX_SEATS];
    int first_bids[MAX_SEATS]; /* The card that a seat must start with, or 0. */
    int easy_any_card; /* These three are chances, in percent. */
    int normal_any_card;
    int normal_shift;
    float easy_weights[2 * LANES]; /* For a card, by how far it is from Easy's aim. */
} SimpleBots;

/* All the luck is drawn beforehand, so every kernel plays the same games. */
typedef struct {
    ByFuture prizes[MAX_SIDE];          /* By round. */
    ByFuture lots[MAX_SIDE][MAX_SEATS]; /* In each round, a shuffle of 0 to players - 1. */
    ByFuture bids[MAX_SEATS][MAX_SIDE];
    ByFuture leads[MAX_SEATS]; /* The result: each seat's score less its best opponent's. */
} Futures;

typedef struct {
    const char *name;

    /* Solves a batch of matrix games, stored row by row, for the maximising row player.
     * Each true value lies within gaps[lane] of values[lane]. */
    void (*solve_games)(const float *batch, int rows, int columns, float *values, float *gaps);

    /* Solves the undecided leads of every game of a pattern, and notes where their values are. */
    void (*queue_games)(Queue *queue, int set_count);

    /* Writes the mean of the chosen games over a span, and up to LANES cells more. */
    void (*average_games)(float *out, const GameValues *games, const int *chosen, int count,
                          Span span);

    /* Fills the batch with the games for points from row `first` on. A game has its stake in
     * `stakes`, and in `sets` its row without a pot, which rises by at most 1 from game to game. */
    void (*read_margins)(float *batch, const Margins *margins, int entries, int first,
                         const int *sets, const float *stakes);

    /* One layer of a neural network, the square of max(0, in * weights + bias), with LANES floats
     * for each unit. `weights` has a row for each input, then the biases. DENSE_TILE divides
     * `outputs`. */
    void (*dense)(float *out, const float *in, const float *weights, int inputs, int outputs);

    /* Sets out[i] to the i-th card of each future's own shuffle of `cards`. */
    void (*draw_shuffle)(Generators *random, const int8_t *cards, int count, ByFuture *out);

    /* Draws the habits of a player with `left` cards in hand. */
    void (*draw_guess)(Generators *random, const HabitOdds *odds, int left, Guess *guess);

    /* Sets the leads, from the prizes, lots and bids. */
    void (*play_bids)(const Start *start, Futures *futures);

    /* Sets the bids and the leads of the first `games` futures. The opponents follow their habits.
     * After my first bid I just top what I expect of them. If I cannot, I lay my lowest card, or my
     * highest for a deciding stake. `guesses` has an entry for each seat. */
    void (*play_habits)(const Start *start, const Guesses *guesses, Futures *futures, int games,
                        int me, int first_bid);

    /* Sets the bids and the leads, with a simple bot in each seat. */
    void (*play_simply)(const Start *start, const SimpleBots *bots, Generators *random,
                        Futures *futures);
} Kernel;

/* The index-th fastest kernel that this processor supports, or NULL past the last. */
const Kernel *gops_kernel(int index);

#endif
