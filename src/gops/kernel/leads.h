/* Finds the undecided leads of a pattern's games, and queues a matrix for each. There is an
 * example in docs/solver.md.
 *
 * Each entry of a game's matrix is a run along the leads: lost, then undecided, then won. I am sure
 * to win where one of my bids wins against all of theirs, and sure to lose where one of their bids
 * beats all of mine. Only the cells between those two need a matrix game. */

enum { BEYOND = 1000 }; /* Far above any cell, even with a stake taken from it. */

/* A higher card is never the worse one to keep. So among the entries that one bid wins, or among
 * those that it loses, the other player does best with their lowest card, and that entry alone
 * bounds the bid. It is NULL if there is no such entry. */
typedef struct {
    const Entry *for_mine[MAX_SIDE], *for_theirs[MAX_SIDE];
} BestReplies;

/* Up to LANES games that have the same later prizes, and differ in their stakes. An entry that is
 * won or lost reads its child's row without a pot whatever the stake, so they share that work. */
typedef struct {
    int set;
    int count;
    int games[LANES];
    int16_t stakes[LANES];
    Run ties[LANES][MAX_SIDE];
    int16_t tie_wins_from[MAX_SIDE][LANES], tie_loses_before[MAX_SIDE][LANES];
    float first_cells[LANES], last_cells[LANES]; /* Those between them are undecided. */

    int open_count; /* The games that have undecided leads. */
    int open[LANES];
    Span open_ranks[LANES];
    Span lines[OUTCOMES]; /* The ranks that they read, in the row without a pot. */
} Stakes;

INLINE int share_if_won(const Queue *queue) { return queue->ties == DISCARDED ? 2 : 1; }

INLINE void find_best_replies(const Queue *queue, int outcome, BestReplies *replies)
{
    for (int bid = 0; bid < MAX_SIDE; bid++)
        replies->for_mine[bid] = replies->for_theirs[bid] = NULL;
    for (int e = queue->entry_counts[outcome] - 1; e >= 0; e--) {
        const Entry *entry = &queue->entries[outcome][e];
        replies->for_mine[entry->my_bid] = replies->for_theirs[entry->their_bid] = entry;
    }
}

/* A bid has at most one tie. Without one, nothing bounds it here. */
INLINE void clear_ties(Stakes *stakes)
{
    for (int bid = 0; bid < MAX_SIDE; bid++) {
        for (int lane = 0; lane < LANES; lane++) {
            stakes->tie_wins_from[bid][lane] = 0;
            stakes->tie_loses_before[bid][lane] = BEYOND;
        }
    }
}

/* Takes the next games in hand, with their ties, and returns the game after them. A carried stake
 * is the child's pot, which has the same row as the game. */
INLINE int take_games(const Queue *queue, Stakes *stakes, int game, const int compact)
{
    const Entry *ties = queue->entries[TIED];
    const int tie_count = queue->entry_counts[TIED], carried = queue->ties == CARRIED;
    int lane = 0;
    memset(stakes->stakes, 0, sizeof stakes->stakes);
    for (; lane < LANES && game < queue->game_count; lane++, game = queue->rows[game].next) {
        const int row = carried ? game : stakes->set, reached = queue->rows[row].reached;
        const uint8_t *cells = queue->cells + row * queue->stride;
        stakes->games[lane] = game;
        stakes->stakes[lane] = (int16_t)queue->rows[game].pot;
        for (int e = 0; e < tie_count; e++) {
            const Run run = open_run(&ties[e].runs, row, reached, compact);
            stakes->tie_wins_from[ties[e].my_bid][lane] = cells[run.first + run.count];
            stakes->tie_loses_before[ties[e].their_bid][lane] = cells[run.first];
            stakes->ties[lane][e] = run;
        }
    }
    stakes->count = lane;
    return game;
}

/* The cell from which an entry is won in a row without a pot, and that before which it is lost. */
INLINE vec won_from(const Queue *queue, const Entry *entry, int set)
{
    if (!entry)
        return all(0);
    const Run run = open_run(&entry->runs, set, queue->rows[set].reached, 0);
    return all(queue->cells[set * queue->stride + run.first + run.count]);
}

INLINE vec lost_before(const Queue *queue, const Entry *entry, int set)
{
    if (!entry)
        return all(BEYOND);
    const Run run = open_run(&entry->runs, set, queue->rows[set].reached, 0);
    return all(queue->cells[set * queue->stride + run.first]);
}

/* Gaining points moves a cell along a run, so that the run's ends come sooner. */
INLINE void bound_games(const Queue *queue, const BestReplies *replies, Stakes *stakes)
{
    const int set = stakes->set;
    for (int lane = 0; lane < stakes->count; lane += WIDTH) {
        const vec stake = load_int16(stakes->stakes + lane);
        const vec won = mul(stake, all((float)share_if_won(queue)));
        const vec tied_at_worst = queue->ties == DISCARDED ? stake : all(0);
        const vec tied_at_best = queue->ties == CARRIED ? all(0) : stake;
        vec first = all(0), last = all(BEYOND);
        for (int bid = 0; bid < queue->their_bids; bid++) {
            const vec tie = sub(load_int16(stakes->tie_loses_before[bid] + lane), tied_at_best);
            const vec win = sub(lost_before(queue, replies[WON].for_theirs[bid], set), won);
            const vec loss = lost_before(queue, replies[LOST].for_theirs[bid], set);
            first = greater(first, lesser(tie, lesser(win, loss)));
        }
        for (int bid = 0; bid < queue->my_bids; bid++) {
            const vec tie = sub(load_int16(stakes->tie_wins_from[bid] + lane), tied_at_worst);
            const vec win = sub(won_from(queue, replies[WON].for_mine[bid], set), won);
            const vec loss = won_from(queue, replies[LOST].for_mine[bid], set);
            last = lesser(last, greater(tie, greater(win, loss)));
        }
        store(stakes->first_cells + lane, first);
        store(stakes->last_cells + lane, greater(first, last));
    }
}

/* The ranks of these cells of a row. */
INLINE Span ranks_in(const Queue *queue, int row, Span cells)
{
    const uint8_t *ranks = queue->ranks + row * queue->stride;
    const int reached = queue->rows[row].reached;
    return (Span){smaller(ranks[cells.first], reached), smaller(ranks[cells.last], reached)};
}

INLINE void list_open_games(const Queue *queue, Stakes *stakes)
{
    int count = 0;
    for (int lane = 0; lane < stakes->count; lane++) {
        const int game = stakes->games[lane];
        const Span cells = {(int)stakes->first_cells[lane], (int)stakes->last_cells[lane]};
        const Span open = ranks_in(queue, game, cells);
        const uint8_t *ranks = queue->ranks + game * queue->stride;
        queue->games[game] = (GameValues){queue->values, ranks, cells};
        stakes->open[count] = lane;
        stakes->open_ranks[count] = open;
        count += open.first < open.last;
    }
    stakes->open_count = count;
}

/* The ranks without a pot that the open games come to, with this share of their stakes. */
INLINE Span ranks_read(const Queue *queue, const Stakes *stakes, int share)
{
    Span read = {BEYOND, 0};
    for (int index = 0; index < stakes->open_count; index++) {
        const Row *row = &queue->rows[stakes->games[stakes->open[index]]];
        const uint8_t *after = queue->ranks_after + row->after[share];
        read.first = smaller(read.first, after[stakes->open_ranks[index].first]);
        read.last = larger(read.last, after[stakes->open_ranks[index].last - 1] + 1);
    }
    return read;
}

INLINE void write_lines(const Queue *queue, Stakes *stakes, int outcome, Span ranks,
                        const int compact)
{
    const Entry *entries = queue->entries[outcome];
    const int set = stakes->set, reached = queue->rows[set].reached;
    Line *lines = queue->lines[outcome];
    stakes->lines[outcome] = ranks;
    for (int e = 0, count = queue->entry_counts[outcome]; e < count; e++) {
        const Run run = open_run(&entries[e].runs, set, reached, compact);
        for (int rank = ranks.first; rank < ranks.last; rank += WIDTH)
            store(lines[e] + (rank - ranks.first), read_run(&run, rank, compact));
    }
}

INLINE void write_all_lines(const Queue *queue, Stakes *stakes, const int compact)
{
    const Span lost = ranks_read(queue, stakes, 0);
    const Span won = ranks_read(queue, stakes, share_if_won(queue));
    write_lines(queue, stakes, LOST, lost, compact);
    write_lines(queue, stakes, WON, won, compact);
    if (queue->ties != CARRIED) {
        const Span either = {lost.first, won.last};
        const Span tied = queue->ties == TOSSED ? either : ranks_read(queue, stakes, 1);
        write_lines(queue, stakes, TIED, tied, compact);
    }
}

/* Fills the entries of one outcome from their lines, in the lanes from `first` to the queue's end.
 * With `tossed`, they become the mean of that and what they were. */
INLINE void pick_entries(const Queue *queue, const Stakes *stakes, int outcome, int share,
                         int first, const int tossed)
{
    const Entry *entries = queue->entries[outcome];
    const int count = queue->entry_counts[outcome], last = queue->queued;
    const Span span = stakes->lines[outcome];
    Line *lines = queue->lines[outcome];
    uint8_t places[BATCH_STRIDE];
    for (int lane = 0; lane < BATCH_STRIDE; lane++)
        places[lane] = (uint8_t)(queue->lane_ranks[share][lane] - span.first);
    for (int lane = first; lane < last; lane += WIDTH) {
        uint8_t at[WIDTH]; /* A copy, which no store can change, so it is prepared only once. */
        memcpy(at, places + lane, sizeof at);
        const vec place = load_uint8(at);
        float *batch = queue->batch + lane;
        int blank = !tossed; /* Nothing is in these lanes yet that must be kept. */
        for (int start = 0; start < span.last - span.first; start += WINDOW) {
            const vec from_middle = sub(place, all((float)start + (WINDOW - 1) / 2.0f));
            const mask inside = less(mul(from_middle, from_middle), all(WINDOW * WINDOW / 4.0f));
            if (!any(inside))
                continue;
            for (int e = 0; e < count; e++) {
                float *entry = batch + entries[e].place;
                vec value = look_up(lines[e] + start, at);
                if (tossed)
                    value = mul(add(load(entry), value), all(0.5f));
                store(entry, blank ? value : pick(inside, value, load(entry)));
            }
            blank = 0;
        }
    }
}

ENTRY void pick_all_entries(const Queue *queue, const Stakes *stakes, int first)
{
    pick_entries(queue, stakes, LOST, 0, first, 0);
    pick_entries(queue, stakes, WON, share_if_won(queue), first, 0);
    if (queue->ties != CARRIED)
        pick_entries(queue, stakes, TIED, 1, first, 0);
    if (queue->ties == TOSSED)
        pick_entries(queue, stakes, TIED, 0, first, 1);
}

/* Gives up to LANES leads of a game their lanes. Only its carried ties are filled in yet. */
INLINE void add_lanes(Queue *queue, const Row *row, const Run *carried, Span ranks,
                      const int compact)
{
    const int queued = queue->queued;
    const uint8_t *after = queue->ranks_after + ranks.first;
    for (int share = 0; share < SHARES; share++)
        memcpy(queue->lane_ranks[share] + queued, after + row->after[share], LANES);
    const Entry *ties = queue->entries[TIED];
    const int count = queue->ties == CARRIED ? queue->entry_counts[TIED] : 0;
    float *batch = queue->batch + queued;
    for (int lane = 0; lane < LANES; lane += WIDTH) {
        for (int e = 0; e < count; e++)
            store(batch + ties[e].place + lane, read_run(&carried[e], ranks.first + lane, compact));
        if (ranks.first + lane + WIDTH >= ranks.last)
            break;
    }
    queue->queued = queued + ranks.last - ranks.first;
}

/* Moves the lanes that are left over from whole batches to the front, once those are solved. */
INLINE void solve_queue(Queue *queue)
{
    const int solved = queue->queued / LANES * LANES, entries = queue->my_bids * queue->their_bids;
    float *batch = queue->batch;
    queue->solve(queue->solver, solved);
    for (int e = 0; e < entries; e++)
        for (int lane = 0; lane < LANES; lane += WIDTH)
            store(batch + e * BATCH_STRIDE + lane, load(batch + e * BATCH_STRIDE + solved + lane));
    queue->values += solved;
    queue->queued -= solved;
}

INLINE void queue_open_games(Queue *queue, const Stakes *stakes, const int compact)
{
    int unpicked = queue->queued;
    for (int index = 0; index < stakes->open_count; index++) {
        const int lane = stakes->open[index], game = stakes->games[lane];
        const Span open = stakes->open_ranks[index];
        queue->games[game].values = queue->values + queue->queued - open.first;
        for (int rank = open.first; rank < open.last; rank += LANES) {
            const Span some = {rank, smaller(rank + LANES, open.last)};
            add_lanes(queue, &queue->rows[game], stakes->ties[lane], some, compact);
            if (queue->queued >= QUEUE) {
                pick_all_entries(queue, stakes, unpicked);
                solve_queue(queue);
                unpicked = queue->queued;
            }
        }
    }
    pick_all_entries(queue, stakes, unpicked);
}

INLINE void queue_sets(Queue *queue, int set_count, const int compact)
{
    BestReplies replies[OUTCOMES];
    Stakes stakes;
    find_best_replies(queue, LOST, &replies[LOST]);
    find_best_replies(queue, WON, &replies[WON]);
    clear_ties(&stakes);
    for (stakes.set = 0; stakes.set < set_count; stakes.set++) {
        for (int game = queue->rows[stakes.set].next; game < queue->game_count;) {
            game = take_games(queue, &stakes, game, compact);
            bound_games(queue, replies, &stakes);
            list_open_games(queue, &stakes);
            if (stakes.open_count) {
                write_all_lines(queue, &stakes, compact);
                queue_open_games(queue, &stakes, compact);
            }
        }
    }
}

ENTRY void queue_games(Queue *queue, int set_count)
{
    if (queue->compact)
        queue_sets(queue, set_count, 1);
    else
        queue_sets(queue, set_count, 0);
    queue->solve(queue->solver, queue->queued);
}
