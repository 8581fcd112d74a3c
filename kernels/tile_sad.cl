// tile-sad: writes each tile's sum of differences; tallies their sum and maximum, and changed tiles.

#define TILE_RUNS (TILE / RUN)

// Adds the runs to a tile's sum. A change that is not finite adds nothing, so it is noted apart.
INLINE void add_runs(const Run* d, uint count, Total* sum, uint* changed) {
  const Total more = sum_of_runs(d, count);
  *sum = plus(*sum, more);
  *changed |= any(as_uint2(more) != 0u);
#if FLOATS
  UNROLL for (uint i = 0; i < count; ++i) *changed |= changed_bits(d[i], 0) != 0;
#endif
}

INLINE void finish_tile(Tally* tally, global uint* output, uint tile, Total sum, uint changed) {
#if FLOATS
  ((global Total*)output)[tile] = sum;
#else
  output[tile] = as_uint2(sum).x;
#endif
  tally->sum = plus(tally->sum, sum);
  tally->most = glcl_larger(tally->most, sum);
  tally->changed += changed;
}

WORKLOAD_KERNEL tile_sad_kernel(WORKLOAD_PARAMETERS) {
  local uint8 scratch[GROUP];
  Tally tally = empty_tally();
  const uint across = (width + TILE - 1) / TILE;
  const uint tiles = across * ((height + TILE - 1) / TILE);
#if CPU
  const uint end = glcl_band_edge(tiles, get_global_id(0) + 1);
  for (uint tile = glcl_band_edge(tiles, get_global_id(0)); tile < end; ++tile) {
    Total sum = 0;
    uint changed = 0;
    for (uint row = 0; row < TILE; ++row) {
      Run d[TILE_RUNS];
      const uint2 at = (uint2)(tile % across * TILE_RUNS, tile / across * TILE + row);
      load_differences(INPUTS, at, BATCH_STEP, TILE_RUNS, d);
      add_runs(d, TILE_RUNS, &sum, &changed);
    }
    finish_tile(&tally, output, tile, sum, changed);
  }
#else
  // TILE_RUNS neighbouring work-items share a tile, a column of runs each.
  local Total sums[GROUP];
  local uint changes[GROUP];
  const uint id = get_local_id(0);
  for (uint first = get_group_id(0) * GROUP; first < tiles * TILE_RUNS; first += get_global_size(0)) {
    const uint tile = (first + id) / TILE_RUNS;
    Total sum = 0;
    uint changed = 0;
    for (uint row = 0; row < TILE; row += BATCH) {
      Run d[BATCH];
      const uint2 at = (uint2)(tile % across * TILE_RUNS + id % TILE_RUNS, tile / across * TILE + row);
      load_differences(INPUTS, at, BATCH_STEP, BATCH, d);
      add_runs(d, BATCH, &sum, &changed);
    }
    sums[id] = sum;
    changes[id] = changed;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id % TILE_RUNS == 0 && tile < tiles) {
      for (uint i = 1; i < TILE_RUNS; ++i) {
        sum = plus(sum, sums[id + i]);
        changed |= changes[id + i];
      }
      finish_tile(&tally, output, tile, sum, changed);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
#endif
  publish(tally, scratch, tallies);
}
