// A pixel of an image or of a buffer with tight rows, as the words of its stored bytes. This
// follows images.cl.

#include "wide.cl"

#define WORDS ((PIXEL_BYTES + 3) / 4)
#define HALVES (FLOATS && CHANNEL_BYTES == 2)

INLINE uint4 split_bytes(uint word) { return (uint4)word >> (uint4)(0, 8, 16, 24) & 0xff; }
INLINE uint joined_bytes(uint4 b) { return b.x | b.y << 8 | b.z << 16 | b.w << 24; }
INLINE uint4 split_shorts(uint2 words) { return words.xxyy >> (uint4)(0, 16, 0, 16) & 0xffff; }

// Without what lies beyond a small pixel.
INLINE uint4 own_bytes(uint4 words) {
  return PIXEL_BYTES < 4 ? words & ((1u << 8 * (PIXEL_BYTES % 4)) - 1) : words;
}

#if IMAGE
INLINE uint4 image_words(read_only GLCL_IMAGE image, uint x, uint y, uint width) {
#if PACKED
  return glcl_word(image, x, y);
#elif HALVES
  uint2 halves;
  vstore_half4_rte(glcl_floats(image, x, y), 0, (private half*)&halves);
  return halves.xyxy;
#elif FLOATS
  return as_uint4(glcl_floats(image, x, y));
#elif CHANNEL_BYTES == 2
  const uint4 shorts = glcl_integers(image, x, y) & 0xffff;
  return own_bytes((shorts.xz | shorts.yw << 16).xyxy);
#else
  return own_bytes(joined_bytes(glcl_integers(image, x, y) & 0xff));
#endif
}
#endif

INLINE uint4 buffer_words(global const uchar* buffer, uint x, uint y, uint width) {
  const uint i = y * width + x;
#if PIXEL_BYTES == 16
  return ((global const uint4*)buffer)[i];
#elif PIXEL_BYTES == 8
  return ((global const uint2*)buffer)[i].xyxy;
#elif PIXEL_BYTES == 4 || PADDED
  const uint word = ((global const uint*)buffer)[i];
  return own_bytes(SWAPPED ? joined_bytes(split_bytes(word).zyxw) : word);
#elif PIXEL_BYTES == 3
  return buffer[3 * i] | buffer[3 * i + 1] << 8 | buffer[3 * i + 2] << 16;
#elif PIXEL_BYTES == 2
  return ((global const ushort*)buffer)[i];
#else
  return buffer[i];
#endif
}

// A work-item takes a column of four pixels at a time, so that four loads are in flight. On a GPU
// neighbouring items take neighbouring columns; on a CPU each has a band of its own.
#if CPU
#define FOR_EACH(n, count)                               \
  for (uint n = glcl_band_edge(count, get_global_id(0)), \
            end = glcl_band_edge(count, get_global_id(0) + 1); n < end; ++n)
#else
#define FOR_EACH(n, count) for (uint n = get_global_id(0); n < (count); n += get_global_size(0))
#endif
#define COLUMNS (width * ((height + 3) / 4))
#define FOR_EACH_ROW(row) _Pragma("unroll") for (uint row = 0; row < 4; ++row)
#define HELPER_KERNEL kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void
