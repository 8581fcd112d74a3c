// separable-blur: a 9x9 binomial blur in two passes with local memory, for `glclbench --kernel`.
//
// It takes pointers to four bytes a pixel, as rgba8 has, and needs no further option. `rows` is a
// buffer between the passes. Each pass clamps at the edges, and rounds to the nearest integer.
// You may copy this file into any program, under the MIT licence.

#define RADIUS 4
#define TILE_WIDTH 32
#define TILE_HEIGHT 8

// They add up to 256.
constant uint kWeights[2 * RADIUS + 1] = {1, 8, 28, 56, 70, 56, 28, 8, 1};

// `first` is the first of the pixels, which lie `step` apart.
uchar4 weighted(local const uchar4* first, int step) {
  uint4 sum = 128;
  for (int i = 0; i <= 2 * RADIUS; ++i) sum += kWeights[i] * convert_uint4(first[i * step]);
  return convert_uchar4(sum >> 8);
}

// Each group loads its tile and a margin once, and its work-items read their neighbours from there.
kernel __attribute__((reqd_work_group_size(TILE_WIDTH, TILE_HEIGHT, 1)))
void blur_rows(global const uchar4* frame, global uchar4* rows, int width, int height) {
  local uchar4 tile[TILE_HEIGHT][TILE_WIDTH + 2 * RADIUS];
  const int x = get_global_id(0), y = get_global_id(1);
  const int column = get_local_id(0), row = get_local_id(1);
  for (int i = column; i < TILE_WIDTH + 2 * RADIUS; i += TILE_WIDTH) {
    tile[row][i] = frame[min(y, height - 1) * width + clamp(x - column - RADIUS + i, 0, width - 1)];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (x < width && y < height) rows[y * width + x] = weighted(&tile[row][column], 1);
}

kernel __attribute__((reqd_work_group_size(TILE_WIDTH, TILE_HEIGHT, 1)))
void blur_columns(global const uchar4* rows, global uchar4* output, int width, int height) {
  local uchar4 tile[(TILE_HEIGHT + 2 * RADIUS) * TILE_WIDTH];
  const int x = get_global_id(0), y = get_global_id(1);
  const int column = get_local_id(0), row = get_local_id(1);
  for (int i = row; i < TILE_HEIGHT + 2 * RADIUS; i += TILE_HEIGHT) {
    tile[i * TILE_WIDTH + column] =
        rows[clamp(y - row - RADIUS + i, 0, height - 1) * width + min(x, width - 1)];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (x < width && y < height) {
    output[y * width + x] = weighted(&tile[row * TILE_WIDTH + column], TILE_WIDTH);
  }
}
