/* Which kernels this processor and its operating system can run. */

#include <stddef.h>

#include "kernel.h"

extern const Kernel gops_avx512, gops_avx2, gops_neon, gops_portable;

#if defined(GOPS_X86) && defined(_MSC_VER)
#include <intrin.h>

enum { EBX = 1, ECX = 2 };

static int has_feature(int leaf, int in_register, int bit)
{
    int registers[4];
    __cpuidex(registers, 0, 0);
    if (registers[0] < leaf)
        return 0;
    __cpuidex(registers, leaf, 0);
    return registers[in_register] >> bit & 1;
}

/* Whether the system saves these groups of registers when it switches threads. */
static int saves(unsigned groups)
{
    const int xgetbv = has_feature(1, ECX, 27);
    return xgetbv && (_xgetbv(0) & groups) == groups;
}

static int has_avx2(void)
{
    const int avx2 = has_feature(7, EBX, 5), fma = has_feature(1, ECX, 12);
    return avx2 && fma && saves(0x06); /* The 128-bit and 256-bit registers. */
}

static int has_avx512(void)
{
    const int foundation = has_feature(7, EBX, 16), bytes_and_words = has_feature(7, EBX, 30);
    return foundation && bytes_and_words && saves(0xE6); /* Also masks and the 512-bit ones. */
}
#elif defined(GOPS_X86)
static int has_avx2(void)
{
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
}

static int has_avx512(void)
{
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw");
}
#endif

const Kernel *gops_kernel(int index)
{
#if defined(GOPS_X86)
    if (has_avx512() && index-- == 0)
        return &gops_avx512;
    if (has_avx2() && index-- == 0)
        return &gops_avx2;
#elif defined(GOPS_ARM)
    if (index-- == 0) /* Every 64-bit Arm has NEON. */
        return &gops_neon;
#endif
    return index == 0 ? &gops_portable : NULL;
}
