#include <stddef.h>

#include "kernel.h"

extern const Kernel gops_avx512, gops_avx2, gops_portable;

const Kernel *gops_kernel(int index)
{
#ifdef GOPS_X86
    if (__builtin_cpu_supports("avx512f") && index-- == 0)
        return &gops_avx512;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && index-- == 0)
        return &gops_avx2;
#endif
    return index == 0 ? &gops_portable : NULL;
}
