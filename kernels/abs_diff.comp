// abs-diff: writes the image of differences; tallies their sum and maximum, and changed pixels.

#if OUT_IMAGE
// A store is fast only if neighbouring invocations write neighbouring pixels. So here a run is four
// pixels down a column, or one pixel of 16 bytes, and a batch is BATCH runs down that column.
layout(std430, binding = 0) restrict readonly buffer Words { uint reference_word[]; };
#if RUN_PIXELS == 1
layout(binding = 0 STORING(rgba32ui)) restrict writeonly uniform uimage2D returned;
void store_run(uvec2 at, Run d) { imageStore(returned, ivec2(at), floatBitsToUint(d)); }
#else
layout(binding = 0 STORING(r32ui)) restrict writeonly uniform uimage2D returned;
#undef FOR_EACH_BATCH
#define FOR_EACH_BATCH(n) \
  for (uint n = gl_GlobalInvocationID.x; n < width * ((height + 15u) / 16u); n += THREADS)
#define nth_batch(n) uvec2(n % width, n / width * BATCH)
#define load_differences load_columns

void load_columns(uvec2 at, out Run d[BATCH]) {
  for (uint i = 0u; i < BATCH; ++i) {
    uvec4 rows = (at.y + i) * 4u + uvec4(0, 1, 2, 3), words, others;
    for (int k = 0; k < 4; ++k) {
      uint y = min(rows[k], height - 1u);
      words[k] = texel(at.x, y).x;
      others[k] = reference_word[run_index(uvec2(0, y)) * 4u + at.x];
    }
    d[i] = difference(words, mix(words, others, lessThan(rows, uvec4(height))));
  }
}

// A store outside the image does nothing.
void store_run(uvec2 at, Run d) {
#if FLOATS
  uvec4 words = floatBitsToUint(d);
#else
  uvec4 words = storable(d);
#endif
  for (uint k = 0u; k < 4u; ++k) imageStore(returned, ivec2(at.x, at.y * 4u + k), uvec4(words[k]));
}
#endif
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
