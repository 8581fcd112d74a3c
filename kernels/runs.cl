// Loading pixels. The unit is a run: RUN neighbouring pixels of a row, held in four 32-bit words.
// rgb8 is widened to a word per pixel; a run of floats is one pixel.
//
// The host defines CHANNELS, CHANNEL_BYTES, FLOATS and RUN for the format; IMAGE, PADDED, SWAPPED
// and DECODED for how the frame arrives; CPU, GROUP, BATCH and STRIDE for the shape of the work.

#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("unroll")
#define TILE 16
#define PIXEL_BYTES (CHANNELS * CHANNEL_BYTES)
#define RUN_WORDS (RUN * PIXEL_BYTES / 4)

#if FLOATS
typedef float4 Run;
#else
typedef uint4 Run;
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
  return (uint4)(first[0], first[STRIDE], first[2 * STRIDE], first[3 * STRIDE]);
#else
  return ((global const Run*)data)[index];
#endif
}

#if IMAGE
#define FRAME read_only image2d_t frame
#define KERNEL_FRAME FRAME

constant sampler_t kTexel = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

// Adding 2^23 leaves the rounded integer in a float's low bits, faster than a conversion.
INLINE uint4 stored_texel(FRAME, uint x, uint y) {
  float4 texel = read_imagef(frame, kTexel, (int2)(x, y));
#if DECODED
  const float3 linear = texel.xyz;
  texel.xyz = select(1.055f * pow(linear, (float3)(1 / 2.4f)) - 0.055f, 12.92f * linear,
                     linear <= 0.0031308f);
#endif
  const float most = CHANNEL_BYTES == 1 ? 255.0f : 65535.0f;
  return as_uint4(texel * most + 8388608.0f);
}

INLINE uint pack_bytes(uint4 values) { return as_uint(convert_uchar4(values)); }

INLINE uint frame_word(FRAME, uint x, uint y) {
#if CHANNELS == 1
  return pack_bytes((uint4)(stored_texel(frame, x, y).x, stored_texel(frame, x + 1, y).x,
                            stored_texel(frame, x + 2, y).x, stored_texel(frame, x + 3, y).x));
#else
  return pack_bytes(stored_texel(frame, x, y)) & (CHANNELS == 3 ? 0xffffffu : ~0u);
#endif
}

INLINE Run load_frame(FRAME, uint width, uint column, uint y, bool aligned) {
  const uint x = first_pixel(column);
#if FLOATS
  return read_imagef(frame, kTexel, (int2)(x, y));
#elif CHANNEL_BYTES == 2
  return as_uint4(convert_ushort8((uint8)(stored_texel(frame, x, y), stored_texel(frame, x + 1, y))));
#else
  const uint step = RUN / 4 * STRIDE;
  return (uint4)(frame_word(frame, x, y), frame_word(frame, x + step, y),
                 frame_word(frame, x + 2 * step, y), frame_word(frame, x + 3 * step, y));
#endif
}

#else
#define FRAME global const uint* frame
#define KERNEL_FRAME global const uint* restrict frame

// A frame's rows are tight, so a run may start at any byte. The buffer has slack at its end.
INLINE Run load_unaligned(FRAME, uint pixel) {
#if FLOATS
  return load_run(frame, pixel);
#elif PADDED || PIXEL_BYTES >= 4
  return vload4(0, frame + pixel * ((PIXEL_BYTES + 1) / 4));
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
