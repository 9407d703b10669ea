#include "kernel.h"

#ifdef GOPS_X86
#include <immintrin.h>

#define KERNEL gops_avx2
#define NAME "avx2"
#define WIDTH 8
#define WINDOW 16
#define BYTE_WIDTH 32
#define ENTRY static WITH_INSTRUCTIONS("avx2,fma")
#define INLINE ENTRY ALWAYS_INLINE

typedef __m256 vec;
typedef __m256 mask;
typedef __m256i bytes;
typedef __m256i flags;

INLINE vec all(float x) { return _mm256_set1_ps(x); }
INLINE vec load(const float *from) { return _mm256_loadu_ps(from); }
INLINE vec load_int16(const int16_t *from)
{
    return _mm256_cvtepi32_ps(_mm256_cvtepi16_epi32(_mm_loadu_si128((const __m128i *)from)));
}
INLINE vec load_uint8(const uint8_t *from)
{
    return _mm256_cvtepi32_ps(_mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)from)));
}
INLINE vec load_nearby(const float *from, const uint8_t *at)
{
    __m256i places = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)at));
    return _mm256_permutevar8x32_ps(load(from), _mm256_sub_epi32(places, _mm256_set1_epi32(*at)));
}
INLINE vec look_up(const float *table, const uint8_t *at)
{
    __m256i places = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)at));
    __m256i second_half = _mm256_slli_epi32(places, 28); /* The bit for 8 becomes the sign. */
    return _mm256_blendv_ps(_mm256_permutevar8x32_ps(load(table), places),
                            _mm256_permutevar8x32_ps(load(table + WIDTH), places),
                            _mm256_castsi256_ps(second_half));
}
INLINE void store(float *to, vec a) { _mm256_storeu_ps(to, a); }
INLINE vec add(vec a, vec b) { return _mm256_add_ps(a, b); }
INLINE vec sub(vec a, vec b) { return _mm256_sub_ps(a, b); }
INLINE vec mul(vec a, vec b) { return _mm256_mul_ps(a, b); }
INLINE vec divide(vec a, vec b) { return _mm256_div_ps(a, b); }
INLINE vec add_product(vec sum, vec a, vec b) { return _mm256_fmadd_ps(a, b, sum); }
INLINE vec sub_product(vec sum, vec a, vec b) { return _mm256_fnmadd_ps(a, b, sum); }
INLINE vec lesser(vec a, vec b) { return _mm256_min_ps(a, b); }
INLINE vec greater(vec a, vec b) { return _mm256_max_ps(a, b); }
INLINE mask less(vec a, vec b) { return _mm256_cmp_ps(a, b, _CMP_LT_OQ); }
INLINE mask equal(vec a, vec b) { return _mm256_cmp_ps(a, b, _CMP_EQ_OQ); }
INLINE mask lanes_before(int lane)
{
    __m256i lanes = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
    return _mm256_castsi256_ps(_mm256_cmpgt_epi32(_mm256_set1_epi32(lane), lanes));
}
INLINE int any(mask m) { return _mm256_movemask_ps(m) != 0; }
INLINE vec pick(mask m, vec yes, vec no) { return _mm256_blendv_ps(no, yes, m); }
INLINE vec only(mask m, vec a) { return _mm256_and_ps(m, a); }
INLINE vec fill(mask m, vec a, vec into) { return _mm256_or_ps(only(m, a), into); }
INLINE vec add_where(mask m, vec a, vec b) { return add(a, only(m, b)); }
INLINE vec reverse(vec a)
{
    return _mm256_permutevar8x32_ps(a, _mm256_set_epi32(0, 1, 2, 3, 4, 5, 6, 7));
}

INLINE bytes all_bytes(int x) { return _mm256_set1_epi8((char)x); }
INLINE bytes load_bytes(const int8_t *from) { return _mm256_loadu_si256((const __m256i *)from); }
INLINE void store_bytes(int8_t *to, bytes a) { _mm256_storeu_si256((__m256i *)to, a); }
INLINE bytes add_bytes(bytes a, bytes b) { return _mm256_add_epi8(a, b); }
INLINE bytes sub_bytes(bytes a, bytes b) { return _mm256_sub_epi8(a, b); }
INLINE bytes higher(bytes a, bytes b) { return _mm256_max_epi8(a, b); }
INLINE flags above(bytes a, bytes b) { return _mm256_cmpgt_epi8(a, b); }
INLINE flags same(bytes a, bytes b) { return _mm256_cmpeq_epi8(a, b); }
INLINE bytes pick_bytes(flags f, bytes yes, bytes no) { return _mm256_blendv_epi8(no, yes, f); }

#include "algorithms.h"
#endif
