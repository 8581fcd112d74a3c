// abs-diff: writes the image of differences; tallies their sum and maximum, and changed pixels.

#if OUT_IMAGE
INLINE void store_run(KERNEL_OUTPUT, uint2 at, Run d) {
  const uint4 run = as_uint4(d);
  const uint words[4] = {run.x, run.y, run.z, run.w};
  UNROLL for (uint i = 0; i < RUN; ++i) {
    const uint word = words[i * 4 / RUN] >> (i * (128 / RUN) % 32);
#if RUN == 1
    const uint4 stored = run;
#elif FLOATS || PACKED
    const uint4 stored = word;
#elif CHANNEL_BYTES == 2
    const uint4 stored = convert_uint4(as_ushort4((uint2)(word, words[i * 4 / RUN | 1])));
#else
    const uint4 stored = (uint4)word >> (uint4)(0, 8, 16, 24) & 0xffu;
#endif
    glcl_write(output, first_pixel(at.x) + i * STRIDE, at.y, stored);
  }
}
#else
#define OUTPUT_WORDS (CHANNELS == 3 && !OUT_PADDED ? 3 : 4)

INLINE void store_run(global uint* output, uint index, Run d) {
  uint4 run = as_uint4(d);
  if (OUT_SWAPPED) run = as_uint4(as_uchar16(run).s21036547a98bedcf);
#if OUTPUT_WORDS == 3
  vstore3(narrow_rgb(run), index, output);
#elif STRIDE > 1
  global uint* first = output + first_pixel(index);
  first[0] = run.x;
  first[STRIDE] = run.y;
  first[2 * STRIDE] = run.z;
  first[3 * STRIDE] = run.w;
#else
  ((global uint4*)output)[index] = run;
#endif
}
#endif

WORKLOAD_KERNEL abs_diff_kernel(WORKLOAD_PARAMETERS) {
  local uint8 scratch[GROUP];
  Tally tally = empty_tally();
  Run peaks = 0;
  uint4 changed = 0;
  FOR_EACH_BATCH(at) {
    Run d[BATCH];
    load_differences(INPUTS, at, BATCH_STEP, BATCH, d);
    UNROLL for (uint i = 0; i < BATCH; ++i) {
      const uint2 place = at + i * BATCH_STEP;
#if OUT_IMAGE
      if (in_frame(width, height, place)) store_run(output, place, d[i]);
#elif CPU
      // A batch that passes the end of the row ends in the row's padding.
      store_run(output + (size_t)run_index(width, at.x, at.y) * OUTPUT_WORDS, i, d[i]);
#else
      if (in_frame(width, height, place)) store_run(output, run_index(width, place.x, place.y), d[i]);
#endif
#if FLOATS
      peaks = fmax(peaks, finite_part(d[i]));
      changed.x += popcount(changed_bits(d[i], 0));
#else
      peaks = raise_peaks(peaks, d[i]);
      changed += changed_counts(d[i]);
#endif
    }
    tally.sum = plus(tally.sum, sum_of_runs(d, BATCH));
  }
#if FLOATS
  tally.most = total_of(fmax(fmax(peaks.x, peaks.y), fmax(peaks.z, peaks.w)));
#else
  tally.most = glcl_widened(largest_channel(peaks));
#endif
  tally.changed = changed.x + changed.y + changed.z + changed.w;
  publish(tally, scratch, tallies);
}
