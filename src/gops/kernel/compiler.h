/* All that the kernels need beyond standard C, for each family of compilers. */

#ifndef GOPS_COMPILER_H
#define GOPS_COMPILER_H

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define GOPS_X86 1
#elif defined(__aarch64__) || defined(_M_ARM64)
#define GOPS_ARM 1
#endif

/* Dozens of blocks are read in step, more than the processor follows by itself. */
#define READ_AHEAD_BYTES 256

#ifdef __GNUC__
#define WITH_INSTRUCTIONS(sets) __attribute__((target(sets)))
#define ALWAYS_INLINE inline __attribute__((always_inline))
#define read_ahead(place) __builtin_prefetch((const char *)(place) + READ_AHEAD_BYTES)
#elif defined(_MSC_VER)
#define WITH_INSTRUCTIONS(sets) /* MSVC allows any intrinsic in any function. */
#define ALWAYS_INLINE __forceinline
#else
#define WITH_INSTRUCTIONS(sets)
#define ALWAYS_INLINE inline
#endif

#if !defined(read_ahead) && defined(GOPS_X86)
#include <xmmintrin.h>
#define read_ahead(place) _mm_prefetch((const char *)(place) + READ_AHEAD_BYTES, _MM_HINT_T0)
#elif !defined(read_ahead)
#define read_ahead(place) ((void)0)
#endif

#endif
