// tile-sad: writes each tile's sum of differences; tallies their sum and maximum, and changed tiles.
// TILE_RUNS neighbouring invocations share a tile, a column of runs each.

#define TILE_RUNS (TILE / RUN)

#if FLOATS
#define TileSum uvec2
#else
#define TileSum uint
#endif
layout(std430, binding = 1) restrict writeonly buffer Output { TileSum result[]; };

shared uvec3 columns[GROUP];

void main() {
  Tally tally = empty_tally();
  uint across = (width + TILE - 1u) / TILE;
  uint tiles = across * ((height + TILE - 1u) / TILE);
  uint id = gl_LocalInvocationIndex;
  for (uint first = gl_WorkGroupID.x * uint(GROUP); first < tiles * TILE_RUNS; first += THREADS) {
    uint tile = (first + id) / TILE_RUNS;
    Total sum = Total(0);
    uint changed = 0u;
    for (uint row = 0u; row < TILE; row += BATCH) {
      Run d[BATCH];
      load_differences(uvec2(tile % across * TILE_RUNS + id % TILE_RUNS, tile / across * TILE + row), d);
      sum = plus(sum, sum_of_runs(d));
      for (uint i = 0u; i < BATCH; ++i) changed |= uint(d[i] != Run(0));
    }
    columns[id] = uvec3(sum, changed);
    barrier();
    if (id % TILE_RUNS == 0u && tile < tiles) {
      for (uint i = 1u; i < TILE_RUNS; ++i) {
        sum = plus(sum, columns[id + i].xy);
        changed |= columns[id + i].z;
      }
      result[tile] = TileSum(sum);
      tally.sum = plus(tally.sum, sum);
      tally.most = larger(tally.most, sum);
      tally.changed += changed;
    }
    barrier();
  }
  publish(tally, false);
}
