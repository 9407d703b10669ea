/* Games played to the end side by side, one in each byte of a vector.
 *
 * A hand is an array of vectors, lowest card first, so comparing and picking is all it takes. This
 * is the vector form of `resolve` in _core.pxd and of `habit_rank` in _rollouts.pxd, and
 * tests/engine/test_rollouts.py holds it to them. */

/* Calls `play` with the number of players. Given a constant, the compiler unrolls the loops over
 * the seats and keeps the scores in registers, so the usual game gets a copy of its own. */
#define WITH_PLAYERS(play, start, ...) \
    (start->players == 2 ? play(2, start, __VA_ARGS__) : play(start->players, start, __VA_ARGS__))

typedef struct {
    bytes pot;
    bytes scores[MAX_SEATS];
} Points;

INLINE void start_points(int players, const Start *start, Points *points)
{
    points->pot = all_bytes(start->pot);
    for (int seat = 0; seat < MAX_SEATS; seat++)
        points->scores[seat] = all_bytes(seat < players ? start->scores[seat] : 0);
}

/* The highest that the other seats have. */
INLINE bytes best_other(int players, const bytes *by_seat, int seat)
{
    bytes best = by_seat[seat ? 0 : 1];
    for (int other = 1; other < players; other++)
        if (other != seat)
            best = higher(best, by_seat[other]);
    return best;
}

INLINE bytes lead_of(int players, const Points *points, int seat)
{
    return sub_bytes(points->scores[seat], best_other(players, points->scores, seat));
}

/* What a seat's bid counts for: the stake goes to the one strongest bid. */
INLINE bytes strength(int players, const Start *start, const Futures *futures, int round, int lane,
                      int seat)
{
    bytes bid = load_bytes(futures->bids[seat][round] + lane);
    if (start->lots) { /* Eight times the bid leaves room for the lot. */
        for (int doubling = 0; doubling < 3; doubling++)
            bid = add_bytes(bid, bid);
        return add_bytes(bid, load_bytes(futures->lots[round][seat] + lane));
    }
    if (start->cancel)
        for (int other = 0; other < players; other++)
            if (other != seat)
                bid = pick_bytes(same(bid, load_bytes(futures->bids[other][round] + lane)),
                                 all_bytes(0), bid);
    return bid;
}

/* Awards the stake of one round to the bids in `futures`. */
INLINE void resolve(int players, const Start *start, const Futures *futures, int round, int lane,
                    Points *points)
{
    const bytes zero = all_bytes(0);
    bytes strengths[MAX_SEATS];
    for (int seat = 0; seat < players; seat++)
        strengths[seat] = strength(players, start, futures, round, lane, seat);

    /* A game that has reached its target plays on for nothing. */
    bytes best_score = higher(points->scores[0], best_other(players, points->scores, 0));
    bytes stake = add_bytes(load_bytes(futures->prizes[round] + lane), points->pot);
    stake = pick_bytes(above(all_bytes(start->target), best_score), stake, zero);
    bytes unclaimed = stake;
    for (int seat = 0; seat < players; seat++) {
        flags strongest = above(strengths[seat], best_other(players, strengths, seat));
        bytes won = pick_bytes(strongest, stake, zero);
        points->scores[seat] = add_bytes(points->scores[seat], won);
        unclaimed = sub_bytes(unclaimed, won);
    }
    points->pot = start->carry ? unclaimed : zero;
}

INLINE void store_leads(int players, Futures *futures, int lane, const Points *points)
{
    for (int seat = 0; seat < players; seat++)
        store_bytes(futures->leads[seat] + lane, lead_of(players, points, seat));
}

INLINE void play_bids_of(int players, const Start *start, Futures *futures)
{
    for (int lane = 0; lane < FUTURES; lane += BYTE_WIDTH) {
        Points points;
        start_points(players, start, &points);
        for (int round = 0; round < start->rounds; round++)
            resolve(players, start, futures, round, lane, &points);
        store_leads(players, futures, lane, &points);
    }
}

ENTRY void play_bids(const Start *start, Futures *futures)
{
    WITH_PLAYERS(play_bids_of, start, futures);
}

/* The card of this rank, or the nearest if there is no such rank. */
INLINE bytes nth_card(const bytes *hand, int left, bytes rank)
{
    bytes card = hand[0];
    for (int k = 1; k < left; k++)
        card = pick_bytes(above(rank, all_bytes(k - 1)), hand[k], card);
    return card;
}

INLINE bytes lowest_above(const bytes *hand, int left, bytes value, bytes otherwise)
{
    bytes card = otherwise;
    for (int k = left - 1; k >= 0; k--)
        card = pick_bytes(above(hand[k], value), hand[k], card);
    return card;
}

INLINE void spend(bytes *hand, int left, bytes card)
{
    for (int k = 0; k < left - 1; k++)
        hand[k] = pick_bytes(above(card, hand[k]), hand[k], hand[k + 1]);
}

typedef struct { /* What a habit or a simple bot looks at. */
    bytes prize;
    bytes worth; /* The prize and the pot. */
    bytes rank;  /* How many of the later prizes are worth no more than that. */
    flags big;
} Stake;

INLINE Stake stake_of(const Start *start, const Futures *futures, int round, int lane,
                      const Points *points)
{
    Stake stake;
    stake.prize = load_bytes(futures->prizes[round] + lane);
    stake.worth = add_bytes(stake.prize, points->pot);
    stake.big = above(stake.worth, all_bytes(start->small_stake));
    stake.rank = all_bytes(0);
    for (int later = round + 1; later < start->rounds; later++) {
        flags dearer = above(load_bytes(futures->prizes[later] + lane), stake.worth);
        stake.rank = add_bytes(stake.rank, pick_bytes(dearer, all_bytes(0), all_bytes(1)));
    }
    return stake;
}

/* `to_come` is the sum of the later prizes. */
INLINE flags is_deciding(int players, const Points *points, const Stake *stake, bytes to_come)
{
    bytes lead = all_bytes(0);
    for (int seat = 0; seat < players; seat++)
        lead = higher(lead, lead_of(players, points, seat));
    return above(add_bytes(lead, stake->worth), to_come);
}

/* `rival` is the highest card that another seat holds at the stake's rank. */
INLINE bytes follow_habit(const bytes *hand, int left, const Stake *stake, flags deciding,
                          bytes rival, const Guess *guess, int lane)
{
    bytes habit = pick_bytes(stake->big, load_bytes(guess->habits[BIG] + lane),
                             load_bytes(guess->habits[SMALL] + lane));
    habit = pick_bytes(deciding, load_bytes(guess->habits[DECIDING] + lane), habit);

    /* A habit names either a rank in hand or a value to top. The other is put out of its way. */
    bytes rank = add_bytes(stake->rank, sub_bytes(habit, all_bytes(BY_RANK + REACH)));
    rank = pick_bytes(above(all_bytes(BY_VALUE), habit), rank, all_bytes(0));
    for (int place = LOWEST + 1; place <= HIGHEST; place++) {
        bytes placed = all_bytes(left * (place - LOWEST) / (HIGHEST - LOWEST));
        rank = pick_bytes(same(habit, all_bytes(place)), placed, rank);
    }
    rank = pick_bytes(same(habit, all_bytes(ANY_CARD)), load_bytes(guess->any_rank + lane), rank);
    bytes to_top = add_bytes(stake->prize, sub_bytes(habit, all_bytes(BY_VALUE + REACH + 1)));
    to_top = pick_bytes(same(habit, all_bytes(TOP_RIVAL)), rival, to_top);
    to_top = pick_bytes(above(all_bytes(BY_VALUE), habit), all_bytes(0), to_top);
    to_top = pick_bytes(above(habit, all_bytes(TOP_RIVAL)), all_bytes(0), to_top);
    return higher(nth_card(hand, left, rank), lowest_above(hand, left, to_top, hand[left - 1]));
}

INLINE void deal_hands(int players, const Start *start, bytes hands[][MAX_SIDE])
{
    for (int seat = 0; seat < players; seat++)
        for (int k = 0; k < start->rounds; k++)
            hands[seat][k] = all_bytes(start->hands[seat][k]);
}

INLINE void play_habits_of(int players, const Start *start, const Guesses *guesses,
                           Futures *futures, int games, int me, int first_bid)
{
    for (int lane = 0; lane < games; lane += BYTE_WIDTH) {
        Points points;
        bytes hands[MAX_SEATS][MAX_SIDE], to_come = all_bytes(start->prize_points);
        start_points(players, start, &points);
        deal_hands(players, start, hands);

        for (int round = 0, left = start->rounds; left > 0; round++, left--) {
            to_come = sub_bytes(to_come, load_bytes(futures->prizes[round] + lane));
            Stake stake = stake_of(start, futures, round, lane, &points);
            flags deciding = is_deciding(players, &points, &stake, to_come);
            bytes to_beat = all_bytes(0);
            for (int seat = 0; seat < players; seat++) {
                if (seat == me)
                    continue;
                const Guess *real = &guesses[seat].real[round];
                const Guess *expected = &guesses[seat].expected[round];
                bytes *hand = hands[seat], rival = all_bytes(0);
                for (int other = 0; other < players; other++)
                    if (other != seat)
                        rival = higher(rival, nth_card(hands[other], left, stake.rank));
                to_beat = higher(to_beat,
                                 follow_habit(hand, left, &stake, deciding, rival, expected, lane));
                store_bytes(futures->bids[seat][round] + lane,
                            follow_habit(hand, left, &stake, deciding, rival, real, lane));
            }
            bytes otherwise = pick_bytes(deciding, hands[me][left - 1], hands[me][0]);
            store_bytes(futures->bids[me][round] + lane,
                        round ? lowest_above(hands[me], left, to_beat, otherwise)
                              : all_bytes(first_bid));
            for (int seat = 0; seat < players; seat++)
                spend(hands[seat], left, load_bytes(futures->bids[seat][round] + lane));
            resolve(players, start, futures, round, lane, &points);
        }
        store_leads(players, futures, lane, &points);
    }
}

ENTRY void play_habits(const Start *start, const Guesses *guesses, Futures *futures, int games,
                       int me, int first_bid)
{
    WITH_PLAYERS(play_habits_of, start, guesses, futures, games, me, first_bid);
}
