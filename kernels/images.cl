// Reading and writing an image's stored values, in the order in which the format has its channels.
// A user's kernel is compiled with this file, hence the prefix.

#define INLINE static inline __attribute__((always_inline))
#define MOST_STORED (CHANNEL_BYTES == 1 ? 255.0f : 65535.0f)

#if IMAGE
#if DEPTH_IMAGE
#pragma OPENCL EXTENSION cl_khr_depth_images : enable
#endif
#if LAYER
#define TEXEL_AT(x, y) ((int4)(x, y, LAYER, 0))
#else
#define TEXEL_AT(x, y) ((int2)(x, y))
#endif

constant sampler_t glcl_sampler =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

INLINE float4 glcl_floats(read_only GLCL_IMAGE image, int x, int y) {
  const float4 texel = (float4)(read_imagef(image, glcl_sampler, TEXEL_AT(x, y)));
  return BGRA ? texel.zyxw : texel;
}

// Adding 2^23 leaves the rounded integer in a float's low bits, faster than a conversion.
INLINE uint4 glcl_integers(read_only GLCL_IMAGE image, int x, int y) {
  float4 texel = glcl_floats(image, x, y);
#if DECODED
  const float3 linear = texel.xyz;
  texel.xyz = select(1.055f * pow(linear, (float3)(1 / 2.4f)) - 0.055f, 12.92f * linear,
                     linear <= 0.0031308f);
#endif
  return as_uint4(texel * MOST_STORED + 8388608.0f);
}

#if PACKED
INLINE uint glcl_word(read_only GLCL_IMAGE image, int x, int y) {
#if DEPTH_IMAGE
  const float depth = glcl_floats(image, x, y).x;
  return convert_uint_rte(depth * 16777216.0f - depth) << 8;
#else
  return read_imageui(image, glcl_sampler, TEXEL_AT(x, y)).x;
#endif
}
#endif
#endif

#if OUT_IMAGE
// Integers, the bits of floats, or a word of bit fields in `stored.x`.
INLINE void glcl_write(write_only image2d_t image, int x, int y, uint4 stored) {
#if PACKED
  write_imageui(image, (int2)(x, y), stored);
#elif FLOATS
  write_imagef(image, (int2)(x, y), as_float4(stored));
#else
  write_imagef(image, (int2)(x, y), convert_float4(BGRA ? stored.zyxw : stored) * (1 / MOST_STORED));
#endif
}
#endif
