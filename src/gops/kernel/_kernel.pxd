# The vector kernel. kernel/kernel.h describes all of this.

from libc.stdint cimport int8_t, uint8_t, uint32_t

cdef extern from "gops/kernel/kernel.h" nogil:
    enum:
        LANES
        MAX_SIDE
        BATCH_STRIDE
        COMPACT_ONE
        WIDEST_ROW
        FIRST_BITS
        SHARES
        TIED
        OUTCOMES
        DENSE_TILE
        FUTURES
        MAX_SEATS
        REACH
        SHIFTS
        BY_RANK
        BY_VALUE
        TOP_RIVAL
        LOWEST
        HIGHEST
        ANY_CARD
        HABITS
        DRAWS
        SMALL
        BIG
        DECIDING
        STAKE_KINDS
        PERCENT

    ctypedef enum SimpleBot:
        RANDOM
        MIRROR
        EASY
        NORMAL

    ctypedef struct Run:
        const void* values
        int first
        int count
        int mirrored

    ctypedef struct Runs:
        const uint32_t* words
        const char* values
        int mirrored

    Run open_run(const Runs* runs, int row, int reached, int compact)

    ctypedef struct Span:
        int first
        int last

    ctypedef float Line[256 + LANES]

    ctypedef struct GameValues:
        const float* values
        const uint8_t* ranks
        Span span

    ctypedef struct Entry:
        Runs runs
        int my_bid
        int their_bid
        int place

    ctypedef struct Row:
        int pot
        int reached
        int next
        int after[SHARES]

    ctypedef struct Queue:
        int ties
        int compact
        int my_bids
        int their_bids
        int entry_counts[OUTCOMES]
        const Entry* entries[OUTCOMES]
        Line* lines[OUTCOMES]
        const Row* rows
        int game_count
        int stride
        const uint8_t* cells
        const uint8_t* ranks
        const uint8_t* ranks_after
        GameValues* games
        float* batch
        int queued
        float* values
        void (*solve)(void*, int) noexcept nogil
        void* solver

    ctypedef struct Margins:
        const float* values
        float side
        float outcome
        int carried

    ctypedef int8_t ByFuture[FUTURES]

    ctypedef struct Start:
        int cards
        int players
        int rounds
        bint carry
        bint lots
        bint cancel
        int target
        int small_stake
        int pot
        int prize_points
        int scores[MAX_SEATS]
        int8_t hands[MAX_SEATS][MAX_SIDE]

    ctypedef struct Generators:
        pass

    ctypedef struct HabitOdds:
        int8_t ends[STAKE_KINDS][ANY_CARD]

    ctypedef struct Guess:
        ByFuture habits[STAKE_KINDS]
        ByFuture any_rank

    ctypedef struct Guesses:
        Guess real[MAX_SIDE]
        Guess expected[MAX_SIDE]

    ctypedef struct SimpleBots:
        SimpleBot seated[MAX_SEATS]
        int first_bids[MAX_SEATS]
        int easy_any_card
        int normal_any_card
        int normal_shift
        float easy_weights[2 * LANES]

    ctypedef struct Futures:
        ByFuture prizes[MAX_SIDE]
        ByFuture lots[MAX_SIDE][MAX_SEATS]
        ByFuture bids[MAX_SEATS][MAX_SIDE]
        ByFuture leads[MAX_SEATS]

    ctypedef struct Kernel:
        const char* name
        void (*solve_games)(const float*, int, int, float*, float*) noexcept nogil
        void (*queue_games)(Queue*, int) noexcept nogil
        void (*average_games)(float*, const GameValues*, const int*, int, Span) noexcept nogil
        void (*read_margins)(
            float*, const Margins*, int, int, const int*, const float*
        ) noexcept nogil
        void (*dense)(float*, const float*, const float*, int, int) noexcept nogil
        void (*draw_shuffle)(Generators*, const int8_t*, int, ByFuture*) noexcept nogil
        void (*draw_guess)(Generators*, const HabitOdds*, int, Guess*) noexcept nogil
        void (*play_bids)(const Start*, Futures*) noexcept nogil
        void (*play_habits)(const Start*, const Guesses*, Futures*, int, int, int) noexcept nogil
        void (*play_simply)(const Start*, const SimpleBots*, Generators*, Futures*) noexcept nogil


cdef const Kernel* active_kernel() except NULL nogil
