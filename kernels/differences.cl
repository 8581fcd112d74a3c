// Differences of runs, and what the workloads ask of them.

INLINE uint sum_of(uint4 words) { return words.x + words.y + words.z + words.w; }

// Clears the pixels that lie beyond the end of the row.
INLINE Run inside_row(Run d, uint width, uint column) {
#if RUN == 1
  return d;
#elif STRIDE > 1
  return AS_RUN(as_uint4(d) & as_uint4(first_pixel(column) + STRIDE * (uint4)(0, 1, 2, 3) < width));
#else
  const int bits = min(width - column * RUN, (uint)RUN) * (128 / RUN);
  const int4 kept = bits - (int4)(0, 32, 64, 96);
  return AS_RUN(as_uint4(d) &
                select(((uint4)1 << as_uint4(max(kept, (int4)0))) - 1, (uint4)~0u, kept >= 32));
#endif
}

#if FLOATS
// Two NaNs, or two equal infinities, do not differ. Any other difference that is not finite is
// +infinity: it counts as a change, and is left out of sums and maxima.
INLINE Run difference(Run a, Run b) {
  const Run apart = fmin(fabs(a - b), (Run)INFINITY);
  return select(apart, (Run)0, (a == b) | (isnan(a) & isnan(b)));
}

INLINE Run finite_part(Run d) { return select(d, (Run)0, d == INFINITY); }

// Bit n is set if a channel of the run's pixel n differs by more than the threshold.
INLINE uint changed_bits(Run d, float threshold) {
  if (RUN == 1) return fmax(fmax(d.x, d.y), fmax(d.z, d.w)) > threshold;
  return sum_of(as_uint4(d > threshold) & (uint4)(1, 2, 4, 8));
}

#else
#if !PACKED
#if CHANNEL_BYTES == 1
#define AS_CHANNELS as_uchar16
typedef uchar16 Channels;
#else
#define AS_CHANNELS as_ushort8
typedef ushort8 Channels;
#endif

// NVIDIA's compiler takes byte vectors apart, though the hardware handles four bytes at once.
#if CHANNEL_BYTES == 1 && defined(__NV_CL_C_VERSION)
#define PACKED_BYTES 1
INLINE uint word_difference(uint a, uint b) {
  uint d;
  asm("vabsdiff4.u32.u32.u32 %0, %1, %2, %3;" : "=r"(d) : "r"(a), "r"(b), "r"(0));
  return d;
}

INLINE uint word_sum(uint d) {
  uint sum;
  asm("vabsdiff4.u32.u32.u32.add %0, %1, %2, %3;" : "=r"(sum) : "r"(d), "r"(0), "r"(0));
  return sum;
}
#else
#define PACKED_BYTES 0
#endif

INLINE Run difference(Run a, Run b) {
#if PACKED_BYTES
  return (uint4)(word_difference(a.x, b.x), word_difference(a.y, b.y), word_difference(a.z, b.z),
                 word_difference(a.w, b.w));
#else
  const Channels left = AS_CHANNELS(a), right = AS_CHANNELS(b);
  return as_uint4(max(left, right) - min(left, right));
#endif
}

// The sum of each word's channels.
INLINE uint4 word_sums(Run d) {
#if PACKED_BYTES
  return (uint4)(word_sum(d.x), word_sum(d.y), word_sum(d.z), word_sum(d.w));
#else
  const uint4 halves = CHANNEL_BYTES == 1 ? (d & 0x00ff00ffu) + (d >> 8 & 0x00ff00ffu) : d;
  return (halves & 0xffffu) + (halves >> 16);
#endif
}

// Keeps the largest channel so far in each word: a GPU in its top bits, a CPU channel by channel.
INLINE uint4 raise_peaks(uint4 peaks, Run d) {
#if CPU
  return as_uint4(max(AS_CHANNELS(peaks), AS_CHANNELS(d)));
#else
  peaks = max(peaks, max(d, d << 16));
  return CHANNEL_BYTES == 1 ? max(peaks, max(d << 8, d << 24)) : peaks;
#endif
}

INLINE uint largest_channel(uint4 peaks) {
#if CPU
  peaks = raise_peaks(peaks, peaks << 16);
  if (CHANNEL_BYTES == 1) peaks = raise_peaks(peaks, peaks << 8);
#endif
  return max(max(peaks.x, peaks.y), max(peaks.z, peaks.w)) >> (32 - 8 * CHANNEL_BYTES);
}

// Sets the top bit of each channel that is over the threshold: the carry out of d + ~threshold.
INLINE uint4 over_threshold(Run d, float threshold) {
  const uint most = CHANNEL_BYTES == 1 ? 0xffu : 0xffffu;
  const uint tops = ~0u / most << (8 * CHANNEL_BYTES - 1);
  const uint addend = ~(min((uint)threshold, most) * (~0u / most));
  const uint4 carries = (d & ~tops) + (addend & ~tops);
  return ((d & addend) | ((d | addend) & carries)) & tops;
}
#endif

// For two pixels to a word: bits 0 and 16 say which of them is not zero.
INLINE uint4 nonzero_halves(uint4 words) {
  return (((words & 0x7fff7fffu) + 0x7fff7fffu | words) & 0x80008000u) >> 15;
}

// Bit n is set if a channel of the run's pixel n differs by more than the threshold.
INLINE uint changed_bits(Run d, float threshold) {
  const uint4 over = over_threshold(d, threshold);
#if RUN == 16
  // The product gathers a word's four top bits in its highest nibble.
  return sum_of(over * 0x00204081u >> 28 << (uint4)(0, 4, 8, 12));
#elif RUN == 8
  const uint4 halves = nonzero_halves(over);
  return sum_of(((halves | halves >> 15) & 3) << (uint4)(0, 2, 4, 6));
#elif RUN == 2
  return ((over.x | over.y) != 0) | ((over.z | over.w) != 0) << 1;
#else
  return sum_of(as_uint4(over != 0) & (uint4)(1, 2, 4, 8));
#endif
}

// The number of pixels with any difference, spread over the words.
INLINE uint4 changed_counts(Run d) {
#if RUN == 16
  return word_sums(over_threshold(d, 0) >> 7);
#elif RUN == 8
  return nonzero_halves(d) * 0x10001u >> 16;
#elif RUN == 2
  return min(d | d.yxwz, (uint4)(1, 0, 1, 0));
#else
  return min(d, (uint4)1);
#endif
}
#endif
