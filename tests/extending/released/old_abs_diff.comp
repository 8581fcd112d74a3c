// old-abs-diff: writes the image of differences; tallies their sum and maximum, and changed pixels.

#if CHANNELS == 3
layout(std430, binding = 1) restrict writeonly buffer Output { uint result[]; };
void store_run(uint i, Run d) {
  uvec3 words = narrow_rgb(d);
  for (uint word = 0u; word < 3u; ++word) result[3u * i + word] = words[word];
}
#else
layout(std430, binding = 1) restrict writeonly buffer Output { Run result[]; };
void store_run(uint i, Run d) { result[i] = d; }
#endif

void main() {
  Tally tally = empty_tally();
  Run peaks = Run(0);
  FOR_EACH_BATCH(n) {
    uvec2 at = nth_batch(n);
    Run d[BATCH];
    load_differences(at, d);
    for (uint i = 0u; i < BATCH; ++i) {
      if (at.y + i < height) store_run(run_index(at + uvec2(0, i)), d[i]);
#if FLOATS
      peaks = max(peaks, finite_part(d[i]));
      tally.changed += changed_bits(d[i], 0.0);
#else
      peaks = raise_peaks(peaks, d[i]);
      tally.changed += changed_count(d[i]);
#endif
    }
    tally.sum = plus(tally.sum, sum_of_runs(d));
  }
#if FLOATS
  tally.most = total_of(max(max(peaks.x, peaks.y), max(peaks.z, peaks.w)));
#else
  tally.most.x = max(max(peaks.x, peaks.y), max(peaks.z, peaks.w)) >> (32 - BITS);
#endif
  publish(tally, false);
}
