/* Plain C, in loops that compilers turn into whatever vectors the processor has. */

#include <string.h>

#include "kernel.h"

#define KERNEL gops_portable
#define NAME "portable"
#define WIDTH 4
#define WINDOW 256
#define BYTE_WIDTH 16
#define ENTRY static
#define INLINE static ALWAYS_INLINE

/* Where the compiler has vector types, each operation is one expression. Otherwise it is the same
 * expression in a loop, where a comparison gives 1 for true and not -1. */
#ifdef __GNUC__
#define VECTOR(type, name) typedef type name __attribute__((vector_size(16)))
#define AT(a, lane) (a)[lane]
#define LANE(a) (a)
#define WHERE(comparison) (comparison)
#define LANEWISE(type, expression) return (type)(expression)
#define KEEP_LOOP _Pragma("GCC unroll 1")
#else
#define VECTOR(type, name) typedef struct { type at[16 / sizeof(type)]; } name
#define AT(a, lane) (a).at[lane]
#define LANE(a) AT(a, l)
#define WHERE(comparison) -(comparison)
#define LANEWISE EACH
#define KEEP_LOOP
#endif

#define EACH(type, expression)                                            \
    type result = {0};                                                    \
    for (int l = 0; l < (int)(sizeof result / sizeof AT(result, 0)); l++) \
        AT(result, l) = expression;                                       \
    return result
#define EACH_IN_LOOP(type, expression)           \
    type result = {0};                           \
    KEEP_LOOP for (int l = 0; l < WIDTH; l++)    \
        AT(result, l) = expression;              \
    return result
#define COPY(type, from)                  \
    type result;                          \
    memcpy(&result, from, sizeof result); \
    return result

VECTOR(float, vec);
VECTOR(int32_t, mask);
VECTOR(int8_t, bytes);
typedef bytes flags;

/* By bits, because a conditional would become an unpredictable branch in every lane. */
#define BLEND(m, yes, no) (LANE(m) & LANE(yes)) | (~LANE(m) & LANE(no))
INLINE mask pick_bits(mask m, mask yes, mask no) { LANEWISE(mask, BLEND(m, yes, no)); }
INLINE mask and_bits(mask a, mask b) { LANEWISE(mask, LANE(a) & LANE(b)); }
INLINE mask or_bits(mask a, mask b) { LANEWISE(mask, LANE(a) | LANE(b)); }
INLINE mask to_bits(vec a) { COPY(mask, &a); }
INLINE vec from_bits(mask a) { COPY(vec, &a); }

INLINE vec load(const float *from) { COPY(vec, from); }
INLINE vec all(float x)
{
    const float copies[WIDTH] = {x, x, x, x};
    return load(copies);
}
INLINE vec load_int16(const int16_t *from) { EACH(vec, from[l]); }
INLINE vec load_uint8(const uint8_t *from) { EACH(vec, from[l]); }
INLINE vec load_nearby(const float *from, const uint8_t *at) { EACH(vec, from[at[l] - at[0]]); }
INLINE vec look_up(const float *table, const uint8_t *at) { EACH(vec, table[at[l]]); }
INLINE void store(float *to, vec a) { memcpy(to, &a, sizeof a); }
INLINE vec add(vec a, vec b) { LANEWISE(vec, LANE(a) + LANE(b)); }
INLINE vec sub(vec a, vec b) { LANEWISE(vec, LANE(a) - LANE(b)); }
INLINE vec mul(vec a, vec b) { LANEWISE(vec, LANE(a) * LANE(b)); }
INLINE vec divide(vec a, vec b) { LANEWISE(vec, LANE(a) / LANE(b)); }
INLINE vec add_product(vec sum, vec a, vec b) { return add(sum, mul(a, b)); }
INLINE vec sub_product(vec sum, vec a, vec b) { return sub(sum, mul(a, b)); }
INLINE mask less(vec a, vec b) { LANEWISE(mask, WHERE(LANE(a) < LANE(b))); }
INLINE mask equal(vec a, vec b) { LANEWISE(mask, WHERE(LANE(a) == LANE(b))); }
INLINE mask lanes_before(int lane)
{
    static const float lanes[WIDTH] = {0, 1, 2, 3};
    return less(load(lanes), all((float)lane));
}
INLINE int any(mask m) { return AT(m, 0) | AT(m, 1) | AT(m, 2) | AT(m, 3); }
INLINE vec pick(mask m, vec yes, vec no)
{
    return from_bits(pick_bits(m, to_bits(yes), to_bits(no)));
}
/* Each compiler needs its own wording to find the one instruction for these. */
#ifdef __clang__
INLINE vec lesser(vec a, vec b) { return pick(less(a, b), a, b); }
INLINE vec greater(vec a, vec b) { return pick(less(b, a), a, b); }
#else
INLINE vec lesser(vec a, vec b) { EACH_IN_LOOP(vec, AT(a, l) < AT(b, l) ? AT(a, l) : AT(b, l)); }
INLINE vec greater(vec a, vec b) { EACH_IN_LOOP(vec, AT(a, l) > AT(b, l) ? AT(a, l) : AT(b, l)); }
#endif
INLINE vec only(mask m, vec a) { return from_bits(and_bits(m, to_bits(a))); }
/* `pick`, where the chosen lanes of `into` are known to be 0. */
INLINE vec fill(mask m, vec a, vec into)
{
    return from_bits(or_bits(and_bits(m, to_bits(a)), to_bits(into)));
}
INLINE vec add_where(mask m, vec a, vec b) { return add(a, only(m, b)); }
INLINE vec reverse(vec a) { EACH(vec, AT(a, WIDTH - 1 - l)); }

INLINE bytes all_bytes(int x)
{
    bytes result;
    memset(&result, x, sizeof result);
    return result;
}
INLINE bytes load_bytes(const int8_t *from) { COPY(bytes, from); }
INLINE void store_bytes(int8_t *to, bytes a) { memcpy(to, &a, sizeof a); }
INLINE bytes add_bytes(bytes a, bytes b) { LANEWISE(bytes, LANE(a) + LANE(b)); }
INLINE bytes sub_bytes(bytes a, bytes b) { LANEWISE(bytes, LANE(a) - LANE(b)); }
INLINE flags above(bytes a, bytes b) { LANEWISE(flags, WHERE(LANE(a) > LANE(b))); }
INLINE flags same(bytes a, bytes b) { LANEWISE(flags, WHERE(LANE(a) == LANE(b))); }
INLINE bytes pick_bytes(flags f, bytes yes, bytes no) { LANEWISE(bytes, BLEND(f, yes, no)); }
INLINE bytes higher(bytes a, bytes b) { return pick_bytes(above(a, b), a, b); }

#include "algorithms.h"
