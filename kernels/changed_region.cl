// changed-region: counts the pixels that differ by more than the threshold, and bounds them.

// Widens the box to hold row `y`'s pixels x + n, for every bit n that is set.
INLINE void include(Tally* tally, uint bits, uint x, uint y) {
  if (bits == 0) return;
  tally->left = min(tally->left, x + 31 - clz(bits & -bits));
  tally->right = max(tally->right, x + 31 - clz(bits));
  tally->top = min(tally->top, y);
  tally->bottom = max(tally->bottom, y);
}

WORKLOAD_KERNEL changed_region_kernel(WORKLOAD_PARAMETERS) {
  local uint8 scratch[GROUP];
  Tally tally = empty_tally();
  FOR_EACH_BATCH(at) {
    Run d[BATCH];
    load_differences(INPUTS, at, BATCH_STEP, BATCH, d);
    UNROLL for (uint i = 0; i < BATCH; ++i) {
      const uint2 place = at + i * BATCH_STEP;
      const uint bits = changed_bits(d[i], threshold);
      tally.changed += popcount(bits);
      include(&tally, bits, place.x * RUN, place.y);
    }
  }
  publish(tally, scratch, tallies);
}
