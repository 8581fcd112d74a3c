// The shape of the work. A work-item loads a batch of runs at a time, so that many loads are in
// flight. On a GPU a batch goes down a column and neighbouring items take neighbouring columns,
// which suits both linear buffers and tiled images. On a CPU a batch goes along a row, and an item
// streams through a band of rows of its own.

// Every workload's kernel has these parameters.
#if OUT_IMAGE
#define KERNEL_OUTPUT write_only image2d_t output
#else
#define KERNEL_OUTPUT global uint* restrict output
#endif
#define WORKLOAD_PARAMETERS                                                                    \
  KERNEL_FRAME, global const uint* restrict reference, KERNEL_OUTPUT,                          \
      global uint8* restrict tallies, uint width, uint height, float threshold
#define WORKLOAD_KERNEL kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void
#define INPUT_PARAMETERS FRAME, global const uint* reference, uint width, uint height
#define INPUTS frame, reference, width, height

#define COLUMNS ((width + STRIDE * RUN - 1) / (STRIDE * RUN) * STRIDE)

// A place is (column of runs, row).
#if CPU
#define BATCH_STEP ((uint2)(1, 0))
#define FOR_EACH_BATCH(at)                                                                     \
  for (uint2 at = (uint2)(0, glcl_band_edge(height, get_global_id(0))),                        \
             end = (uint2)(COLUMNS, glcl_band_edge(height, get_global_id(0) + 1));             \
       at.y < end.y; at = at.x + BATCH < end.x ? at + BATCH * BATCH_STEP : (uint2)(0, at.y + 1))
#else
#define BATCH_STEP ((uint2)(0, 1))
INLINE uint2 nth_batch(uint n, uint columns) { return (uint2)(n % columns, n / columns * BATCH); }
#define FOR_EACH_BATCH(at)                                                                     \
  for (uint2 n = get_global_id(0), at = nth_batch(n.x, COLUMNS); at.y < height;                \
       n += (uint)get_global_size(0), at = nth_batch(n.x, COLUMNS))
#endif

INLINE bool in_frame(uint width, uint height, uint2 at) { return at.x < COLUMNS && at.y < height; }

INLINE Run difference_at(INPUT_PARAMETERS, uint2 at, bool aligned) {
  return difference(load_frame(frame, width, at.x, at.y, aligned),
                    load_run(reference, run_index(width, at.x, at.y)));
}

// The differences of `count` runs, `step` apart. They are zero outside the frame.
INLINE void load_differences(INPUT_PARAMETERS, uint2 at, uint2 step, uint count, Run* d) {
  const uint2 last = at + (count - 1) * step;
  const bool inner = last.x < width / (STRIDE * RUN) * STRIDE && last.y < height;
#if CPU && !IMAGE
  // Constant offsets from one address: a CPU would spend longer on indices than on pixels.
  if (inner) {
    const bool aligned = width % RUN == 0;
    const uint pixel = at.y * width + at.x * RUN, skipped = pixel % RUN;
    frame += pixel / RUN * (PADDED ? 4 : RUN_WORDS);
    reference += run_index(width, at.x, at.y) * RUN_WORDS;
    if (aligned) {
      UNROLL for (uint i = 0; i < count; ++i)
        d[i] = difference(load_frame(frame, 0, i, 0, true), load_run(reference, i));
    } else {
      // As row 1 of a frame that is `skipped` pixels wide.
      UNROLL for (uint i = 0; i < count; ++i)
        d[i] = difference(load_frame(frame, skipped, i, 1, false), load_run(reference, i));
    }
    return;
  }
#else
  if (inner && (IMAGE || width % RUN == 0)) {
    UNROLL for (uint i = 0; i < count; ++i) d[i] = difference_at(INPUTS, at + i * step, true);
    return;
  }
#endif
  UNROLL for (uint i = 0; i < count; ++i) {
    const uint2 place = at + i * step;
    const uint2 nearest = min(place, (uint2)(COLUMNS - 1, height - 1));
    const Run run = inside_row(difference_at(INPUTS, nearest, false), width, nearest.x);
    d[i] = in_frame(width, height, place) ? run : (Run)0;
  }
}
