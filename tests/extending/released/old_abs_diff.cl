// old-abs-diff: writes the image of differences; tallies their sum and maximum, and changed pixels.

INLINE void store_run(global uint* output, uint index, Run d) {
#if CHANNELS == 3
  vstore3(narrow_rgb(d), index, output);
#elif STRIDE > 1
  global uint* first = output + first_pixel(index);
  first[0] = d.x;
  first[STRIDE] = d.y;
  first[2 * STRIDE] = d.z;
  first[3 * STRIDE] = d.w;
#else
  ((global Run*)output)[index] = d;
#endif
}

WORKLOAD_KERNEL old_abs_diff_kernel(WORKLOAD_PARAMETERS) {
  local uint8 scratch[GROUP];
  Tally tally = empty_tally();
  Run peaks = 0;
  uint4 changed = 0;
  FOR_EACH_BATCH(at) {
    Run d[BATCH];
    load_differences(INPUTS, at, BATCH_STEP, BATCH, d);
    UNROLL for (uint i = 0; i < BATCH; ++i) {
#if CPU
      // A batch that passes the end of the row ends in the row's padding.
      store_run(output + (size_t)run_index(width, at.x, at.y) * (CHANNELS == 3 ? 3 : 4), i, d[i]);
#else
      const uint2 place = at + i * BATCH_STEP;
      if (in_frame(width, height, place)) store_run(output, run_index(width, place.x, place.y), d[i]);
#endif
#if FLOATS
      peaks = fmax(peaks, finite_part(d[i]));
      changed.x += changed_bits(d[i], 0);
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
  tally.most = largest_channel(peaks);
#endif
  tally.changed = changed.x + changed.y + changed.z + changed.w;
  publish(tally, scratch, tallies);
}
