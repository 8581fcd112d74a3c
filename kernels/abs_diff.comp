// abs-diff: writes the image of differences; tallies their sum and maximum, and changed pixels.

#if FLOATS
#define WORDS_OF floatBitsToUint
#else
#define WORDS_OF uvec4
#endif

#if OUT_IMAGE
layout(binding = 0) restrict writeonly uniform uimage2D returned;
void store_run(uvec2 at, Run d) {
  uvec4 run = WORDS_OF(d);
  for (uint i = 0u; i < RUN; ++i) {
    uvec4 words = RUN == 1u ? run : uvec4(run[i * 4u / RUN] >> (i * (128u / RUN) % 32u), run[i * 4u / RUN | 1u], 0, 0);
    imageStore(returned, ivec2(at.x * RUN + i, at.y), storable(words));
  }
}
#elif CHANNELS == 3
layout(std430, binding = 1) restrict writeonly buffer Output { uint result[]; };
void store_run(uvec2 at, Run d) {
  uvec3 words = narrow_rgb(d);
  for (uint word = 0u; word < 3u; ++word) result[3u * run_index(at) + word] = words[word];
}
#else
layout(std430, binding = 1) restrict writeonly buffer Output { Run result[]; };
void store_run(uvec2 at, Run d) { result[run_index(at)] = d; }
#endif

void main() {
  Tally tally = empty_tally();
  Run peaks = Run(0);
  FOR_EACH_BATCH(n) {
    uvec2 at = nth_batch(n);
    Run d[BATCH];
    load_differences(at, d);
    for (uint i = 0u; i < BATCH; ++i) {
      if (at.y + i < height) store_run(at + uvec2(0, i), d[i]);
#if FLOATS
      peaks = max(peaks, finite_part(d[i]));
      tally.changed += uint(bitCount(changed_bits(d[i], 0.0)));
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
