// What a user's program needs around each frame, in one launch: the checksums of the frame and of
// the output, as checksum.comp has them, and zeros in its own buffers. This follows words.cl.
// BUFFERS(X) expands to X(number) for each of those.

INLINE uint mixed(uint h) {
  h = (h ^ h >> 16) * 0x9e3779b1u;
  h = (h ^ h >> 15) * 0x85ebca77u;
  return h ^ h >> 13;
}

// Drivers do not agree on the bits of a NaN; see any_nan.glsl.
INLINE uint any_nan(uint word) {
#if HALVES
  return word | (((word & 0x7fff7fffu) + 0x03ff03ffu) >> 15 & 0x00010001u) * 0xffffu;
#else
  return FLOATS && (word & 0x7fffffffu) > 0x7f800000u ? ~0u : word;
#endif
}

INLINE uint pixel_sum(uint4 words, uint place) {
  const uint each[4] = {words.x, words.y, words.z, words.w};
  uint sum = 0;
  _Pragma("unroll") for (uint i = 0; i < WORDS; ++i) {
    sum += mixed(any_nan(each[i]) + (place * 4 + i) * 0x9e3779b1u);
  }
  return sum;
}

#if FRAME_IMAGE
#define FRAME read_only image2d_t
#define frame_words image_words
#else
#define FRAME global const uchar*
#define frame_words buffer_words
#endif
#if OUTPUT_IMAGE
#define OUTPUT read_only image2d_t
#define output_words image_words
#else
#define OUTPUT global const uchar*
#define output_words buffer_words
#endif

#define BUFFER_PARAMETERS(number) , global uint4* buffer##number, uint length##number
#define CLEAR(number) FOR_EACH(n, length##number) buffer##number[n] = 0;

// A group's tally gets the frame's sum in its first word, and the output's in its fifth.
HELPER_KERNEL check_frame(FRAME frame, OUTPUT output, global uint* tallies, uint width,
                          uint height BUFFERS(BUFFER_PARAMETERS)) {
  local uint2 scratch[GROUP];
  uint2 sums = 0;
#if SUMS_FRAME || SUMS_OUTPUT
  FOR_EACH(n, COLUMNS) {
    FOR_EACH_ROW(row) {
      const uint x = n % width, wanted = n / width * 4 + row, y = min(wanted, height - 1);
      uint2 pixel = 0;
#if SUMS_FRAME
      pixel.x = pixel_sum(frame_words(frame, x, y, width) & FRAME_BITS, y * width + x);
#endif
#if SUMS_OUTPUT
      pixel.y = pixel_sum(output_words(output, x, y, width), y * width + x);
#endif
      sums += wanted < height ? pixel : (uint2)0;
    }
  }
#endif
  BUFFERS(CLEAR)
  const uint id = get_local_id(0);
  for (uint span = GROUP / 2; span > 0; span /= 2) {
    if (id >= span && id < 2 * span) scratch[id] = sums;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id < span) sums += scratch[id + span];
  }
  if (id == 0 && SUMS_FRAME) tallies[get_group_id(0) * 8] = sums.x;
  if (id == 0 && SUMS_OUTPUT) tallies[get_group_id(0) * 8 + 4] = sums.y;
}
