/* AVX-512 in plain C, for check-platform: SIMDe, and the few things that Debian 12's lacks. */

#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

typedef simde__mmask16 __mmask16;
typedef simde__mmask64 __mmask64;

#define CONVERT(name, From, from_type, To, to_type) \
    static inline To name(From a)                   \
    {                                               \
        from_type in[16];                           \
        to_type out[16];                            \
        To result;                                  \
        simde_memcpy(in, &a, sizeof in);            \
        for (int lane = 0; lane < 16; lane++)       \
            out[lane] = (to_type)in[lane];          \
        simde_memcpy(&result, out, sizeof out);     \
        return result;                              \
    }

#ifndef _mm512_cvtepi32_ps
CONVERT(_mm512_cvtepi32_ps, __m512i, int32_t, __m512, float)
#endif
#ifndef _mm512_cvtepi16_epi32
CONVERT(_mm512_cvtepi16_epi32, __m256i, int16_t, __m512i, int32_t)
#endif
#ifndef _mm512_cvtepu8_epi32
CONVERT(_mm512_cvtepu8_epi32, __m128i, uint8_t, __m512i, int32_t)
#endif
