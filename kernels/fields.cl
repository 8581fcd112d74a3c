// differences.cl's functions for formats whose channels are bit fields of a word.
// FIELDS(X) expands to X(shift, mask) for each channel.

#if PACKED
#define FIELD(d, shift, mask) ((d) >> (shift) & (mask))

INLINE Run difference(Run a, Run b) {
#define X(shift, mask) | abs_diff(a & (mask) << (shift), b & (mask) << (shift))
  return (Run)0 FIELDS(X);
#undef X
}

INLINE uint4 word_sums(Run d) {
#define X(shift, mask) + FIELD(d, shift, mask)
  return (uint4)0 FIELDS(X);
#undef X
}

INLINE uint4 raise_peaks(uint4 peaks, Run d) {
#define X(shift, mask) peaks = max(peaks, FIELD(d, shift, mask));
  FIELDS(X)
#undef X
  return peaks;
}

INLINE uint largest_channel(uint4 peaks) { return max(max(peaks.x, peaks.y), max(peaks.z, peaks.w)); }

// Not zero in each word that has a channel over the threshold.
INLINE uint4 over_threshold(Run d, float threshold) {
  return as_uint4(raise_peaks(0, d) > (uint)threshold);
}
#endif
