// old-changed-region: counts the pixels that differ by more than the threshold, and bounds them.

INLINE uint lowest_bit(uint bits) { return 31 - clz(bits & -bits); }
INLINE uint highest_bit(uint bits) { return 31 - clz(bits); }

// Widens the box. `pixels` has a bit for each pixel of a run, `runs` for each run of a column.
INLINE void include(Tally* tally, uint2 at, uint pixels, uint runs) {
  if (pixels == 0) return;
  tally->left = min(tally->left, first_pixel(at.x) + STRIDE * lowest_bit(pixels));
  tally->right = max(tally->right, first_pixel(at.x) + STRIDE * highest_bit(pixels));
  tally->top = min(tally->top, at.y + lowest_bit(runs));
  tally->bottom = max(tally->bottom, at.y + highest_bit(runs));
}

#if CPU
INLINE uint changed_in_batch(const Run* d, float threshold) {
  uint4 counts = 0;
  UNROLL for (uint i = 0; i < BATCH; ++i) {
#if FLOATS
    counts.x += changed_bits(d[i], threshold);
#else
    counts += changed_counts(over_threshold(d[i], threshold));
#endif
  }
  return counts.x + counts.y + counts.z + counts.w;
}
#endif

WORKLOAD_KERNEL old_changed_region_kernel(WORKLOAD_PARAMETERS) {
  local uint8 scratch[GROUP];
  Tally tally = empty_tally();
  FOR_EACH_BATCH(at) {
    Run d[BATCH];
    load_differences(INPUTS, at, BATCH_STEP, BATCH, d);
#if CPU
    // Only the box's columns need the runs one by one, and most batches cannot widen it.
    if (at.x * RUN >= tally.left && (at.x + BATCH) * RUN <= tally.right + 1) {
      const uint count = changed_in_batch(d, threshold);
      tally.changed += count;
      if (count > 0) tally.bottom = at.y;
      continue;
    }
#endif
    uint pixels = 0, runs = 0;
    UNROLL for (uint i = 0; i < BATCH; ++i) {
      const uint bits = changed_bits(d[i], threshold);
      tally.changed += popcount(bits);
      pixels |= bits;
      runs |= min(bits, 1u) << i;
      if (CPU) include(&tally, at + i * BATCH_STEP, bits, 1);
    }
    if (!CPU) include(&tally, at, pixels, runs);
  }
  publish(tally, scratch, tallies);
}
