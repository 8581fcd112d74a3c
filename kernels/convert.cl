// Copies a frame between two kinds or layouts of memory object. This follows words.cl.

#if IMAGE
#define SOURCE read_only GLCL_IMAGE
#define source_words image_words
#else
#define SOURCE global const uchar* restrict
#define source_words buffer_words
#endif

#if OUT_IMAGE
#define TARGET write_only image2d_t
INLINE void store(TARGET image, uint x, uint y, uint width, uint4 words) {
#if HALVES
  const uint2 halves = words.xy;
  words = as_uint4(vload_half4(0, (const private half*)&halves));
#elif CHANNEL_BYTES == 2
  words = split_shorts(words.xy);
#elif CHANNEL_BYTES == 1
  words = split_bytes(CHANNELS == 3 ? words.x | 0xff000000u : words.x);
#endif
  glcl_write(image, x, y, words);
}
#else
#define TARGET global uchar* restrict
INLINE void store(TARGET buffer, uint x, uint y, uint width, uint4 words) {
  const uint i = y * width + x;
#if PIXEL_BYTES == 16
  ((global uint4*)buffer)[i] = words;
#elif PIXEL_BYTES == 8
  ((global uint2*)buffer)[i] = words.xy;
#elif PIXEL_BYTES == 4 || OUT_PADDED
  ((global uint*)buffer)[i] = OUT_SWAPPED ? joined_bytes(split_bytes(words.x).zyxw) : words.x;
#elif PIXEL_BYTES == 3
  vstore3(convert_uchar3(split_bytes(words.x).xyz), i, buffer);
#elif PIXEL_BYTES == 2
  ((global ushort*)buffer)[i] = words.x;
#else
  buffer[i] = words.x;
#endif
}
#endif

HELPER_KERNEL convert_frame(SOURCE source, TARGET target, uint width, uint height) {
  FOR_EACH(n, COLUMNS) {
    const uint x = n % width, top = n / width * 4;
    uint4 words[4];
    FOR_EACH_ROW(row) words[row] = source_words(source, x, min(top + row, height - 1), width);
    FOR_EACH_ROW(row) {
      if (top + row < height) store(target, x, top + row, width, words[row]);
    }
  }
}
