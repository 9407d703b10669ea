/* The simple bots, side by side as in rollouts.h. This is the vector form of `weigh_simply` in
 * _rollouts.pyx, and tests/engine/test_rollouts.py holds it to that. */

enum { VECTORS = FUTURES / BYTE_WIDTH };

typedef struct { /* The luck of one bid. Each bot draws only what it uses. */
    ByFuture any_rank;
    ByFuture whim;  /* A percentage, which decides whether it bids any card. */
    ByFuture shift; /* Another, which decides whether Normal goes one rank up. */
    float share[FUTURES]; /* Where Easy's bid falls among its weights, from 0 to 1. */
} Luck;

INLINE void draw_luck(Generators *random, SimpleBot bot, int left, Luck *luck)
{
    if (bot != MIRROR)
        draw_below(random, (uint16_t)left, luck->any_rank);
    if (bot == EASY || bot == NORMAL)
        draw_below(random, PERCENT, luck->whim);
    if (bot == NORMAL)
        draw_below(random, PERCENT, luck->shift);
    if (bot == EASY)
        draw_shares(random, luck->share);
}

INLINE flags by_chance(const int8_t *percentages, int percent)
{
    return above(all_bytes(percent), load_bytes(percentages));
}

/* The lower of two that are as near. */
INLINE bytes nearest_card(const bytes *hand, int left, bytes value)
{
    bytes card = hand[0];
    for (int k = 1; k < left; k++)
        card = pick_bytes(above(sub_bytes(value, hand[k - 1]), sub_bytes(hand[k], value)), hand[k],
                          card);
    return card;
}

/* A rank drawn by how far each card is from the aim. The weights are too fine for bytes. As no
 * product is added to anything, no kernel can fuse the two and round them otherwise. */
INLINE bytes rank_around(const bytes *hand, int left, bytes aim, const float *weights,
                         const float *shares)
{
    int8_t misses[MAX_SIDE][BYTE_WIDTH], ranks[BYTE_WIDTH];
    float cards_passed[BYTE_WIDTH];
    for (int k = 0; k < left; k++)
        store_bytes(misses[k], higher(sub_bytes(hand[k], aim), sub_bytes(aim, hand[k])));
    for (int l = 0; l < BYTE_WIDTH; l += WIDTH) {
        vec sums[MAX_SIDE], total = all(0), passed = all(0);
        for (int k = 0; k < left; k++)
            sums[k] = total = add(total, look_up(weights, (const uint8_t *)misses[k] + l));
        vec drawn = mul(load(shares + l), total);
        for (int k = 0; k < left - 1; k++)
            passed = add_where(less(sums[k], drawn), passed, all(1));
        store(cards_passed + l, passed);
    }
    for (int l = 0; l < BYTE_WIDTH; l++)
        ranks[l] = (int8_t)cards_passed[l];
    return load_bytes(ranks);
}

INLINE bytes bid_simply(const Start *start, const SimpleBots *bots, int seat, const bytes *hand,
                        int left, const Stake *stake, const Luck *luck, int lane)
{
    const SimpleBot bot = bots->seated[seat];
    if (bot == MIRROR)
        return nearest_card(hand, left, stake->prize);
    bytes rank = load_bytes(luck->any_rank + lane);
    if (bot == EASY) {
        bytes top = all_bytes(start->cards);
        bytes aim = pick_bytes(above(stake->worth, top), top, stake->worth);
        rank = pick_bytes(by_chance(luck->whim + lane, bots->easy_any_card), rank,
                          rank_around(hand, left, aim, bots->easy_weights, luck->share + lane));
    } else if (bot == NORMAL) {
        bytes aim = pick_bytes(stake->big, add_bytes(stake->rank, all_bytes(1)), stake->rank);
        aim = pick_bytes(by_chance(luck->shift + lane, bots->normal_shift), aim, stake->rank);
        rank = pick_bytes(by_chance(luck->whim + lane, bots->normal_any_card), rank, aim);
    }
    return nth_card(hand, left, rank);
}

/* A round's luck is drawn for all the futures at once, so every kernel plays the same games. */
ENTRY void play_simply(const Start *start, const SimpleBots *bots, Generators *random,
                       Futures *futures)
{
    const int players = start->players;
    Points points[VECTORS];
    bytes hands[VECTORS][MAX_SEATS][MAX_SIDE];
    for (int v = 0; v < VECTORS; v++) {
        start_points(players, start, &points[v]);
        deal_hands(players, start, hands[v]);
    }
    for (int round = 0, left = start->rounds; left > 0; round++, left--) {
        Luck luck[MAX_SEATS];
        for (int seat = 0; seat < players; seat++)
            draw_luck(random, bots->seated[seat], left, &luck[seat]);
        for (int v = 0, lane = 0; v < VECTORS; v++, lane += BYTE_WIDTH) {
            Stake stake = stake_of(start, futures, round, lane, &points[v]);
            for (int seat = 0; seat < players; seat++) {
                bytes *hand = hands[v][seat];
                bytes bid = bid_simply(start, bots, seat, hand, left, &stake, &luck[seat], lane);
                if (round == 0 && bots->first_bids[seat])
                    bid = all_bytes(bots->first_bids[seat]);
                store_bytes(futures->bids[seat][round] + lane, bid);
                spend(hand, left, bid);
            }
            resolve(players, start, futures, round, lane, &points[v]);
        }
    }
    for (int v = 0; v < VECTORS; v++)
        store_leads(players, futures, v * BYTE_WIDTH, &points[v]);
}
