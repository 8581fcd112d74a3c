// The reduction: each work-item keeps a tally, each group merges its items' tallies in local
// memory, and the host merges the groups'. Nothing needs resetting, and there are no atomics.
#include "wide.cl"

// A sum: an integer, or for floats the bits of a double. Both order as integers do.
typedef glcl_wide Total;

#if !FLOATS
INLINE Total plus(Total a, Total b) { return glcl_added(a, b); }
#elif defined(GLCL_NO_INT64)
// Doubles that are not negative, as two words.
INLINE Total total_of(float value) {
  const uint bits = as_uint(value);
  return value < FLT_MIN ? (Total)(0) : (Total)(bits << 29, (bits >> 3) + ((1023 - 127) << 20));
}

INLINE Total digits_of(Total total) { return (Total)(total.x, total.y & 0xfffffu | 0x100000u); }

INLINE Total shifted_right(Total v, uint n) {
  return n >= 32 ? (Total)(v.y >> (n - 32), 0) : (Total)(v.x >> n | v.y << 1 << (31 - n), v.y >> n);
}

INLINE Total plus(Total a, Total b) {
  const Total high = glcl_larger(a, b), low = a ^ b ^ high;
  const uint shift = (high.y >> 20) - (low.y >> 20);
  if (low.y == 0 || shift > 52) return high;
  const Total digits = glcl_added(digits_of(high), shifted_right(digits_of(low), shift));
  const uint carry = digits.y >> 21;
  return shifted_right(digits, carry) + (Total)(0, ((high.y >> 20) + carry - 1) << 20);
}
#elif defined(cl_khr_fp64)
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
INLINE Total total_of(float value) { return as_ulong((double)value); }
INLINE Total plus(Total a, Total b) { return as_ulong(as_double(a) + as_double(b)); }
#else
// Doubles that are not negative, for a device that has none.
INLINE Total total_of(float value) {
  return value < FLT_MIN ? 0 : ((ulong)as_uint(value) << 29) + ((ulong)(1023 - 127) << 52);
}

INLINE Total plus(Total a, Total b) {
  const ulong high = max(a, b), low = min(a, b), one = 1UL << 52;
  const ulong shift = (high >> 52) - (low >> 52);
  if (low == 0 || shift > 62) return high;
  const ulong digits = ((high % one + one) << 10) + ((low % one + one) << 10 >> shift);
  const ulong carry = digits >> 63;
  return (((high >> 52) + carry - 1) << 52) + (((digits >> carry) + 512) >> 10);
}
#endif

// The sum of `count` runs' channels.
INLINE Total sum_of_runs(const Run* d, uint count) {
#if FLOATS
  Total sum = 0;
  UNROLL for (uint i = 0; i < count; ++i) {
    const Run part = finite_part(d[i]);
    sum = plus(sum, plus(plus(total_of(part.x), total_of(part.y)),
                         plus(total_of(part.z), total_of(part.w))));
  }
  return sum;
#elif CPU && CHANNEL_BYTES == 1
  // Sixteen bits hold a batch's sums, so they are widened only once.
  uint4 halves = 0;
  UNROLL for (uint i = 0; i < count; ++i) halves += (d[i] & 0x00ff00ffu) + (d[i] >> 8 & 0x00ff00ffu);
  return glcl_widened(sum_of((halves & 0xffffu) + (halves >> 16)));
#else
  uint4 sums = 0;
  UNROLL for (uint i = 0; i < count; ++i) sums += word_sums(d[i]);
  return glcl_widened(sum_of(sums));
#endif
}

typedef struct {
  Total sum, most;
  uint changed;
  uint left, top, right, bottom;
} Tally;

INLINE Tally empty_tally(void) {
  const Tally tally = {glcl_widened(0), glcl_widened(0), 0, 0xffff, 0xffff, 0, 0};
  return tally;
}

// As the host reads it: sum, most, changed, the box's first corner, its last, and a spare word.
INLINE uint8 packed(Tally t) {
  return (uint8)(as_uint2(t.sum), as_uint2(t.most), t.changed, t.left | t.top << 16,
                 t.right | t.bottom << 16, 0);
}

INLINE uint8 merged(uint8 a, uint8 b) {
  return (uint8)(as_uint2(plus(glcl_from_words(a.s01), glcl_from_words(b.s01))),
                 as_uint2(glcl_larger(glcl_from_words(a.s23), glcl_from_words(b.s23))),
                 a.s4 + b.s4,
                 as_uint(min(as_ushort2(a.s5), as_ushort2(b.s5))),
                 as_uint(max(as_ushort2(a.s6), as_ushort2(b.s6))), 0);
}

// `scratch` has GROUP elements. Every work-item of the group must come here.
INLINE void publish(Tally tally, local uint8* scratch, global uint8* tallies) {
  uint8 mine = packed(tally);
  const uint id = get_local_id(0);
  UNROLL for (uint span = GROUP / 2; span > 0; span /= 2) {
    if (id >= span && id < 2 * span) scratch[id] = mine;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id < span) mine = merged(mine, scratch[id + span]);
  }
  if (id == 0) tallies[get_group_id(0)] = mine;
}
