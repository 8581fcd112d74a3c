// Loading pixels. The unit is a run: RUN neighbouring pixels of a row, held in four 32-bit words.
// rgb8 is widened to a word per pixel, and halves to floats.
//
// strategies/support/defines.cpp lists what the host defines for the format, and consumer.cpp for
// how the frame arrives, where the output goes, and the shape of the work.

#define UNROLL _Pragma("unroll")
#define TILE 16
#define RUN_WORDS (RUN * PIXEL_BYTES / 4)

#if FLOATS
typedef float4 Run;
#define AS_RUN as_float4
#else
typedef uint4 Run;
#define AS_RUN as_uint4
#endif

// Rows of the reference and of the difference image are padded to a multiple of 128 pixels.
INLINE uint run_index(uint width, uint column, uint y) {
  return y * ((width + 127) / 128 * (128 / RUN)) + column;
}

// A texture unit is fastest when neighbouring work-items read neighbouring texels. So in an image
// of four-byte pixels, STRIDE neighbouring runs are interleaved: a run's pixels lie STRIDE apart.
INLINE uint first_pixel(uint column) { return column / STRIDE * STRIDE * RUN + column % STRIDE; }

INLINE uint4 widen_rgb(uint3 words) {
  return (uint4)(words.x, words.x >> 24 | words.y << 8, words.y >> 16 | words.z << 16,
                 words.z >> 8) & 0xffffffu;
}

INLINE uint3 narrow_rgb(uint4 run) {
  return (uint3)(run.x | run.y << 24, run.y >> 8 | run.z << 16, run.z >> 16 | run.w << 8);
}

INLINE Run load_run(global const uint* data, uint index) {
#if FLOATS && CHANNEL_BYTES == 2
  const uint2 bits = ((global const uint2*)data)[index];
  return vload_half4(0, (const half*)&bits);
#elif CHANNELS == 3
  return widen_rgb(vload3(index, data));
#elif STRIDE > 1
  global const uint* first = data + first_pixel(index);
  return AS_RUN((uint4)(first[0], first[STRIDE], first[2 * STRIDE], first[3 * STRIDE]));
#else
  return ((global const Run*)data)[index];
#endif
}

#if IMAGE
#define FRAME read_only GLCL_IMAGE frame
#define KERNEL_FRAME FRAME

INLINE uint pack_bytes(uint4 values) { return as_uint(convert_uchar4(values)); }

// The word that starts with pixel (x, y).
INLINE uint frame_word(FRAME, uint x, uint y) {
#if PACKED
  return glcl_word(frame, x, y);
#elif FLOATS
  return as_uint(glcl_floats(frame, x, y).x);
#elif CHANNEL_BYTES == 2
  return glcl_integers(frame, x, y).x & 0xffffu | glcl_integers(frame, x + 1, y).x << 16;
#elif CHANNELS == 1
  return pack_bytes((uint4)(glcl_integers(frame, x, y).x, glcl_integers(frame, x + 1, y).x,
                            glcl_integers(frame, x + 2, y).x, glcl_integers(frame, x + 3, y).x));
#elif CHANNELS == 2
  return pack_bytes((uint4)(glcl_integers(frame, x, y).xy, glcl_integers(frame, x + 1, y).xy));
#else
  return pack_bytes(glcl_integers(frame, x, y)) & (CHANNELS == 3 ? 0xffffffu : ~0u);
#endif
}

INLINE Run load_frame(FRAME, uint width, uint column, uint y, bool aligned) {
  const uint x = first_pixel(column);
#if RUN == 1
  return glcl_floats(frame, x, y);
#elif RUN == 2
  return as_uint4(convert_ushort8((uint8)(glcl_integers(frame, x, y), glcl_integers(frame, x + 1, y))));
#else
  const uint step = RUN / 4 * STRIDE;
  return AS_RUN((uint4)(frame_word(frame, x, y), frame_word(frame, x + step, y),
                        frame_word(frame, x + 2 * step, y), frame_word(frame, x + 3 * step, y)));
#endif
}

#else
#define FRAME global const uint* frame
#define KERNEL_FRAME global const uint* restrict frame

// A frame's rows are tight unless PITCH gives their distance in pixels, so a run may start at any
// byte. The buffer has slack at its end.
INLINE Run load_unaligned(FRAME, uint pixel) {
#if RUN == 1
  return load_run(frame, pixel);
#elif PADDED || PIXEL_BYTES >= 4
  return AS_RUN(vload4(0, frame + pixel * ((PIXEL_BYTES + 1) / 4)));
#else
  const uint byte = pixel * PIXEL_BYTES;
  const uint shift = byte % 4 * 8;
  const uint4 low = vload4(0, frame + byte / 4);
  const uint4 high = (uint4)(low.yzw, frame[byte / 4 + 4]);
  const uint4 words = low >> shift | high << 1 << (31 - shift);
  return CHANNELS == 3 ? widen_rgb(words.xyz) : words;
#endif
}

// `aligned`: the width is a whole number of runs.
INLINE Run load_frame(FRAME, uint width, uint column, uint y, bool aligned) {
  if (PITCH != 0) width = PITCH;
  const uint index = y * (width / RUN) + column;
#if PADDED
  Run run = aligned ? ((global const uint4*)frame)[index] : load_unaligned(frame, y * width + column * RUN);
#else
  Run run = aligned ? load_run(frame, index) : load_unaligned(frame, y * width + column * RUN);
#endif
#if SWAPPED
  run = as_uint4(as_uchar16(run).s21036547a98bedcf);
#endif
#if PADDED
  run &= 0xffffffu;
#endif
  return run;
}
#endif
