# The vector kernel. kernel/kernel.h describes all of this.

from libc.stdint cimport int8_t, uint8_t

cdef extern from "gops/kernel/kernel.h" nogil:
    enum:
        LANES
        MAX_SIDE
        QUEUE
        BATCH_STRIDE
        COMPACT_ONE
        WIDEST_ROW
        LOST
        TIED
        WON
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

    void read_ahead(const void* place)

    ctypedef struct Run:
        const void* values
        int first
        int count
        int mirrored

    ctypedef struct Span:
        int first
        int last

    ctypedef float Line[(WIDEST_ROW // LANES + 2) * LANES]

    ctypedef struct Entries:
        int count
        int cells_won
        Span span
        const uint8_t* ranks
        Line* lines
        int places[MAX_SIDE * MAX_SIDE]
        Run runs[MAX_SIDE * MAX_SIDE]

    ctypedef struct GameValues:
        const float* values
        const uint8_t* ranks
        Span span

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
        int easy_any_card
        int normal_any_card
        int normal_shift
        float easy_weights[LANES]

    ctypedef struct Futures:
        ByFuture prizes[MAX_SIDE]
        ByFuture lots[MAX_SIDE][MAX_SEATS]
        ByFuture bids[MAX_SEATS][MAX_SIDE]
        ByFuture leads[MAX_SEATS]

    ctypedef struct Kernel:
        const char* name
        void (*solve_games)(const float*, int, int, float*, float*) noexcept nogil
        void (*read_runs)(Entries*, int) noexcept nogil
        void (*pick_cells)(float*, const Entries*, const uint8_t*, int) noexcept nogil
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
