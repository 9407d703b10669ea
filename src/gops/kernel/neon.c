#include "kernel.h"

#ifdef GOPS_ARM
#include <arm_neon.h>
#include <string.h>

#define KERNEL gops_neon
#define NAME "neon"
#define WIDTH 4
#define WINDOW 256
#define BYTE_WIDTH 16
#define ENTRY static
#define INLINE static ALWAYS_INLINE

typedef float32x4_t vec;
typedef uint32x4_t mask;
typedef int8x16_t bytes;
typedef uint8x16_t flags;

INLINE vec all(float x) { return vdupq_n_f32(x); }
INLINE vec load(const float *from) { return vld1q_f32(from); }
INLINE vec load_int16(const int16_t *from) { return vcvtq_f32_s32(vmovl_s16(vld1_s16(from))); }
INLINE vec load_uint8(const uint8_t *from)
{
    uint32_t four;
    memcpy(&four, from, sizeof four);
    return vcvtq_f32_u32(vmovl_u16(vget_low_u16(vmovl_u8(vcreate_u8(four)))));
}
INLINE vec load_nearby(const float *from, const uint8_t *at)
{
    vec nearby = vld1q_dup_f32(from);
    nearby = vld1q_lane_f32(from + (at[1] - at[0]), nearby, 1);
    nearby = vld1q_lane_f32(from + (at[2] - at[0]), nearby, 2);
    return vld1q_lane_f32(from + (at[3] - at[0]), nearby, 3);
}
INLINE vec look_up(const float *table, const uint8_t *at)
{
    const float found[WIDTH] = {table[at[0]], table[at[1]], table[at[2]], table[at[3]]};
    return load(found);
}
INLINE void store(float *to, vec a) { vst1q_f32(to, a); }
INLINE vec add(vec a, vec b) { return vaddq_f32(a, b); }
INLINE vec sub(vec a, vec b) { return vsubq_f32(a, b); }
INLINE vec mul(vec a, vec b) { return vmulq_f32(a, b); }
INLINE vec divide(vec a, vec b) { return vdivq_f32(a, b); }
INLINE vec add_product(vec sum, vec a, vec b) { return vfmaq_f32(sum, a, b); }
INLINE vec sub_product(vec sum, vec a, vec b) { return vfmsq_f32(sum, a, b); }
INLINE vec lesser(vec a, vec b) { return vminq_f32(a, b); }
INLINE vec greater(vec a, vec b) { return vmaxq_f32(a, b); }
INLINE mask less(vec a, vec b) { return vcltq_f32(a, b); }
INLINE mask equal(vec a, vec b) { return vceqq_f32(a, b); }
INLINE mask lanes_before(int lane)
{
    static const int32_t lanes[WIDTH] = {0, 1, 2, 3};
    return vcltq_s32(vld1q_s32(lanes), vdupq_n_s32(lane));
}
INLINE int any(mask m) { return vmaxvq_u32(m) != 0; }
INLINE vec pick(mask m, vec yes, vec no) { return vbslq_f32(m, yes, no); }
INLINE vec only(mask m, vec a)
{
    return vreinterpretq_f32_u32(vandq_u32(m, vreinterpretq_u32_f32(a)));
}
INLINE vec fill(mask m, vec a, vec into) { return pick(m, a, into); }
INLINE vec add_where(mask m, vec a, vec b) { return add(a, only(m, b)); }
INLINE vec reverse(vec a)
{
    vec swapped = vrev64q_f32(a);
    return vextq_f32(swapped, swapped, 2);
}

INLINE bytes all_bytes(int x) { return vdupq_n_s8((int8_t)x); }
INLINE bytes load_bytes(const int8_t *from) { return vld1q_s8(from); }
INLINE void store_bytes(int8_t *to, bytes a) { vst1q_s8(to, a); }
INLINE bytes add_bytes(bytes a, bytes b) { return vaddq_s8(a, b); }
INLINE bytes sub_bytes(bytes a, bytes b) { return vsubq_s8(a, b); }
INLINE bytes higher(bytes a, bytes b) { return vmaxq_s8(a, b); }
INLINE flags above(bytes a, bytes b) { return vcgtq_s8(a, b); }
INLINE flags same(bytes a, bytes b) { return vceqq_s8(a, b); }
INLINE bytes pick_bytes(flags f, bytes yes, bytes no) { return vbslq_s8(f, yes, no); }

#include "algorithms.h"
#endif
