/* Draws for FUTURES games at once. The random numbers come from plain loops, which compilers turn
 * into vectors, so they are the same however wide those are. */

/* One step of each generator, which is Doty-Humphrey's SFC32. */
INLINE void draw_words(Generators *random, void *out)
{
    uint32_t words[GENERATORS];
    const uint32_t step = (uint32_t)random->steps++;
    for (int g = 0; g < GENERATORS; g++) {
        const uint32_t a = random->a[g], b = random->b[g], c = random->c[g];
        words[g] = a + b + step;
        random->a[g] = b ^ (b >> 9);
        random->b[g] = c + (c << 3);
        random->c[g] = (c << 21 | c >> 11) + words[g];
    }
    memcpy(out, words, sizeof words);
}

/* `below` of _rng.pxd for each future. If one draw is biased, as few are, all are drawn again. */
INLINE void draw_below(Generators *random, uint16_t bound, int8_t *out)
{
    const uint16_t fair_from = (uint16_t)((UINT16_MAX + 1) % bound);
    uint16_t bits[FUTURES], biased;
    ByFuture draws;
    do {
        draw_words(random, bits); /* A word serves two futures. */
        biased = 0;
        for (int f = 0; f < FUTURES; f++) {
            draws[f] = (int8_t)((uint32_t)bits[f] * bound >> 16);
            biased |= (uint16_t)(bits[f] * bound) < fair_from;
        }
    } while (biased);
    /* In whole vectors: memcpy may store halves, and loading those as one stalls. */
    for (int lane = 0; lane < FUTURES; lane += BYTE_WIDTH)
        store_bytes(out + lane, load_bytes(draws + lane));
}

/* A number from 0 to 1 for each future, with as many bits as a float holds. */
INLINE void draw_shares(Generators *random, float *out)
{
    uint32_t words[FUTURES];
    for (int f = 0; f < FUTURES; f += GENERATORS)
        draw_words(random, words + f);
    for (int f = 0; f < FUTURES; f++)
        out[f] = (float)(int32_t)(words[f] >> 8) / (1 << 24);
}

/* Fisher and Yates's shuffle: each card takes a drawn place, whose card moves to the end. */
ENTRY void draw_shuffle(Generators *random, const int8_t *cards, int count, ByFuture *out)
{
    for (int end = 0; end < count; end++) {
        ByFuture places = {0};
        if (end)
            draw_below(random, (uint16_t)(end + 1), places);
        for (int lane = 0; lane < FUTURES; lane += BYTE_WIDTH) {
            const bytes card = all_bytes(cards[end]);
            bytes place = load_bytes(places + lane), moved = card;
            for (int k = 0; k < end; k++) {
                flags here = same(place, all_bytes(0));
                bytes there = load_bytes(out[k] + lane);
                moved = pick_bytes(here, there, moved);
                store_bytes(out[k] + lane, pick_bytes(here, card, there));
                place = sub_bytes(place, all_bytes(1));
            }
            store_bytes(out[end] + lane, moved);
        }
    }
}

ENTRY void draw_guess(Generators *random, const HabitOdds *odds, int left, Guess *guess)
{
    ByFuture draws;
    draw_below(random, DRAWS, draws);
    for (int lane = 0; lane < FUTURES; lane += BYTE_WIDTH) {
        const bytes draw = load_bytes(draws + lane);
        for (int kind = 0; kind < STAKE_KINDS; kind++) {
            bytes habit = all_bytes(ANY_CARD);
            const int8_t *ends = odds->ends[kind];
            for (int h = ANY_CARD - 1; h >= 0; h--)
                habit = pick_bytes(above(all_bytes(ends[h]), draw), all_bytes(h), habit);
            store_bytes(guess->habits[kind] + lane, habit);
        }
    }
    draw_below(random, (uint16_t)left, guess->any_rank);
}
