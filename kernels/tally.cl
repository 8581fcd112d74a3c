// The reduction: each work-item keeps a tally, each group merges its items' tallies in local
// memory, and the host merges the groups'. Nothing needs resetting, and there are no atomics.

// A sum: an integer, or for floats the bits of a double. Both order as integers do.
typedef ulong Total;

#if !FLOATS
INLINE Total plus(Total a, Total b) { return a + b; }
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
  return sum_of((halves & 0xffffu) + (halves >> 16));
#else
  uint4 sums = 0;
  UNROLL for (uint i = 0; i < count; ++i) sums += word_sums(d[i]);
  return sum_of(sums);
#endif
}

typedef struct {
  Total sum, most;
  uint changed;
  uint left, top, right, bottom;
} Tally;

INLINE Tally empty_tally(void) {
  const Tally tally = {0, 0, 0, 0xffff, 0xffff, 0, 0};
  return tally;
}

// As the host reads it: sum, most, changed, the box's first corner, its last, and a spare word.
INLINE uint8 packed(Tally t) {
  return (uint8)(as_uint2(t.sum), as_uint2(t.most), t.changed, t.left | t.top << 16,
                 t.right | t.bottom << 16, 0);
}

INLINE uint8 merged(uint8 a, uint8 b) {
  return (uint8)(as_uint2(plus(as_ulong(a.s01), as_ulong(b.s01))),
                 as_uint2(max(as_ulong(a.s23), as_ulong(b.s23))), a.s4 + b.s4,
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
