#include "kernel.h"

#ifdef GOPS_X86
#include <immintrin.h>

#define KERNEL gops_avx512
#define NAME "avx512"
#define WIDTH 16
#define WINDOW 32
#define BYTE_WIDTH 64
#define ENTRY static WITH_INSTRUCTIONS("avx512f,avx512bw")
#define INLINE ENTRY ALWAYS_INLINE

typedef __m512 vec;
typedef __mmask16 mask;
typedef __m512i bytes;
typedef __mmask64 flags;

INLINE vec all(float x) { return _mm512_set1_ps(x); }
INLINE vec load(const float *from) { return _mm512_loadu_ps(from); }
INLINE vec load_int16(const int16_t *from)
{
    return _mm512_cvtepi32_ps(_mm512_cvtepi16_epi32(_mm256_loadu_si256((const __m256i *)from)));
}
INLINE vec load_uint8(const uint8_t *from)
{
    return _mm512_cvtepi32_ps(_mm512_cvtepu8_epi32(_mm_loadu_si128((const __m128i *)from)));
}
INLINE vec load_nearby(const float *from, const uint8_t *at)
{
    __m512i places = _mm512_cvtepu8_epi32(_mm_loadu_si128((const __m128i *)at));
    return _mm512_permutexvar_ps(_mm512_sub_epi32(places, _mm512_set1_epi32(*at)), load(from));
}
INLINE vec look_up(const float *table, const uint8_t *at)
{
    __m512i places = _mm512_cvtepu8_epi32(_mm_loadu_si128((const __m128i *)at));
    return _mm512_permutex2var_ps(load(table), places, load(table + WIDTH));
}
INLINE void store(float *to, vec a) { _mm512_storeu_ps(to, a); }
INLINE vec add(vec a, vec b) { return _mm512_add_ps(a, b); }
INLINE vec sub(vec a, vec b) { return _mm512_sub_ps(a, b); }
INLINE vec mul(vec a, vec b) { return _mm512_mul_ps(a, b); }
INLINE vec divide(vec a, vec b) { return _mm512_div_ps(a, b); }
INLINE vec add_product(vec sum, vec a, vec b) { return _mm512_fmadd_ps(a, b, sum); }
INLINE vec sub_product(vec sum, vec a, vec b) { return _mm512_fnmadd_ps(a, b, sum); }
INLINE vec lesser(vec a, vec b) { return _mm512_min_ps(a, b); }
INLINE vec greater(vec a, vec b) { return _mm512_max_ps(a, b); }
INLINE mask less(vec a, vec b) { return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ); }
INLINE mask equal(vec a, vec b) { return _mm512_cmp_ps_mask(a, b, _CMP_EQ_OQ); }
INLINE mask lanes_before(int lane)
{
    __m512i lanes = _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    return _mm512_cmpgt_epi32_mask(_mm512_set1_epi32(lane), lanes);
}
INLINE int any(mask m) { return m != 0; }
INLINE vec pick(mask m, vec yes, vec no) { return _mm512_mask_mov_ps(no, m, yes); }
INLINE vec only(mask m, vec a) { return _mm512_maskz_mov_ps(m, a); }
INLINE vec fill(mask m, vec a, vec into) { return pick(m, a, into); }
INLINE vec add_where(mask m, vec a, vec b) { return _mm512_mask_add_ps(a, m, a, b); }
INLINE vec reverse(vec a)
{
    __m512i order = _mm512_set_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    return _mm512_permutexvar_ps(order, a);
}

INLINE bytes all_bytes(int x) { return _mm512_set1_epi8((char)x); }
INLINE bytes load_bytes(const int8_t *from) { return _mm512_loadu_si512(from); }
INLINE void store_bytes(int8_t *to, bytes a) { _mm512_storeu_si512(to, a); }
INLINE bytes add_bytes(bytes a, bytes b) { return _mm512_add_epi8(a, b); }
INLINE bytes sub_bytes(bytes a, bytes b) { return _mm512_sub_epi8(a, b); }
INLINE bytes higher(bytes a, bytes b) { return _mm512_max_epi8(a, b); }
INLINE flags above(bytes a, bytes b) { return _mm512_cmpgt_epi8_mask(a, b); }
INLINE flags same(bytes a, bytes b) { return _mm512_cmpeq_epi8_mask(a, b); }
INLINE bytes pick_bytes(flags f, bytes yes, bytes no) { return _mm512_mask_mov_epi8(no, f, yes); }

#include "algorithms.h"
#endif
