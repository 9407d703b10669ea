/* Plain C, in loops that compilers turn into NEON or SSE. */

#include <string.h>

#include "kernel.h"

#define KERNEL gops_portable
#define NAME "portable"
#define WIDTH 4
#define ENTRY static
#define INLINE static inline

typedef struct { float at[WIDTH]; } vec;
typedef struct { int32_t at[WIDTH]; } mask;

#define EACH(type, expression)      \
    type result;                    \
    for (int l = 0; l < WIDTH; l++) \
        result.at[l] = expression;  \
    return result

INLINE vec all(float x) { EACH(vec, x); }
INLINE vec load(const float *from) { EACH(vec, from[l]); }
INLINE vec load_int16(const int16_t *from) { EACH(vec, from[l]); }
INLINE vec load_nearby(const float *from, const int *at) { EACH(vec, from[at[l]]); }
INLINE void store(float *to, vec a) { memcpy(to, &a, sizeof a); }
INLINE vec add(vec a, vec b) { EACH(vec, a.at[l] + b.at[l]); }
INLINE vec sub(vec a, vec b) { EACH(vec, a.at[l] - b.at[l]); }
INLINE vec mul(vec a, vec b) { EACH(vec, a.at[l] * b.at[l]); }
INLINE vec divide(vec a, vec b) { EACH(vec, a.at[l] / b.at[l]); }
INLINE vec add_product(vec sum, vec a, vec b) { return add(sum, mul(a, b)); }
INLINE vec sub_product(vec sum, vec a, vec b) { return sub(sum, mul(a, b)); }
INLINE vec lesser(vec a, vec b) { EACH(vec, a.at[l] < b.at[l] ? a.at[l] : b.at[l]); }
INLINE vec greater(vec a, vec b) { EACH(vec, a.at[l] > b.at[l] ? a.at[l] : b.at[l]); }
INLINE mask less(vec a, vec b) { EACH(mask, -(a.at[l] < b.at[l])); }
INLINE mask equal(vec a, vec b) { EACH(mask, -(a.at[l] == b.at[l])); }
INLINE mask lanes_before(int lane) { EACH(mask, -(l < lane)); }
INLINE int any(mask m) { return m.at[0] | m.at[1] | m.at[2] | m.at[3]; }
INLINE vec reverse(vec a) { EACH(vec, a.at[WIDTH - 1 - l]); }

/* By bits, because a conditional would become an unpredictable branch in every lane. */
INLINE vec pick(mask m, vec yes, vec no)
{
    mask yes_bits, no_bits;
    memcpy(&yes_bits, &yes, sizeof yes);
    memcpy(&no_bits, &no, sizeof no);
    for (int l = 0; l < WIDTH; l++)
        no_bits.at[l] ^= (no_bits.at[l] ^ yes_bits.at[l]) & m.at[l];
    memcpy(&no, &no_bits, sizeof no);
    return no;
}

#include "lanes.h"
