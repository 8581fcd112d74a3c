// What a user's kernel is given, and how its result is stored. The user's text follows this file,
// and user_main.cl follows that. WIDTH and HEIGHT are the frame's.

#if IMAGE
#define FRAME read_only GLCL_IMAGE
#else
#define FRAME global const uchar* restrict
#endif
#if OUT_IMAGE
#define GLCL_OUTPUT write_only image2d_t
#else
#define GLCL_OUTPUT global uchar* restrict
#endif
#define GLCL_KERNEL kernel __attribute__((reqd_work_group_size(glcl_group, 1, 1))) void

// A fused multiply and add on one route and not on another would give different bits.
#pragma OPENCL FP_CONTRACT OFF

#define OWN_CHANNELS as_uint4((int4)(0, 1, 2, 3) < CHANNELS)
#if PACKED
#define FIELD_SHIFTS ((uint4)(SHIFTS))
#define ONE_STORED ((uint4)(MASKS))
#else
#define ONE_STORED ((uint4)(CHANNEL_BYTES == 1 ? 0xff : 0xffff))
#endif

// A work-item takes a column of four pixels at a time, whose neighbourhoods overlap. A CPU's item
// has a band of its own; on a GPU neighbouring items take neighbouring columns.
enum { glcl_group = GROUP, glcl_columns = WIDTH * ((HEIGHT + 3) / 4), glcl_banded = CPU };

INLINE int2 frame_size(FRAME frame) { return (int2)(WIDTH, HEIGHT); }

// A pixel's channels as they are stored: integers, or the bits of floats.
INLINE uint4 glcl_stored(FRAME frame, int2 at) {
  at = clamp(at, (int2)0, (int2)(WIDTH - 1, HEIGHT - 1));
#if IMAGE && PACKED
  return (uint4)glcl_word(frame, at.x, at.y) >> FIELD_SHIFTS & ONE_STORED;
#elif IMAGE && FLOATS
  return as_uint4(glcl_floats(frame, at.x, at.y));
#elif IMAGE
  return glcl_integers(frame, at.x, at.y) & ONE_STORED;
#else
  const uint i = at.y * WIDTH + at.x;
#if PACKED
  return (uint4)(((global const uint*)frame)[i]) >> FIELD_SHIFTS & ONE_STORED;
#elif FLOATS && CHANNEL_BYTES == 2
  return as_uint4(vloada_half4(i, (global const half*)frame));
#elif PIXEL_BYTES == 16
  return ((global const uint4*)frame)[i];
#elif FLOATS
  return ((global const uint*)frame)[i];
#elif PIXEL_BYTES == 8
  return convert_uint4(((global const ushort4*)frame)[i]);
#elif PIXEL_BYTES == 4 || PADDED
  const uint4 bytes = (uint4)(((global const uint*)frame)[i]) >> (uint4)(0, 8, 16, 24) & 0xff;
  return SWAPPED ? bytes.zyxw : bytes;
#elif CHANNEL_BYTES == 2
  return ((global const ushort*)frame)[i];
#else
  global const uchar* bytes = frame + i * CHANNELS;
  return (uint4)(bytes[0], bytes[CHANNELS > 1], bytes[CHANNELS - 1], 0);
#endif
#endif
}

INLINE float4 pixel(FRAME frame, int2 at) {
  const uint4 stored = glcl_stored(frame, at);
#if FLOATS
  const float4 values = as_float4(stored);
#else
  // Under 2^23, an integer in a float's low bits is faster than a conversion.
  const float4 whole = DEPTH ? convert_float4(stored) : as_float4(stored | 0x4b000000u) - 8388608.0f;
  const float4 values = whole * (1 / convert_float4(max(ONE_STORED, (uint4)1)));
#endif
  return select((float4)(0, 0, 0, 1), BGRA ? values.zyxw : values, (int4)(0, 1, 2, 3) < CHANNELS);
}

// A result as it will be stored, so that no driver has anything left to round.
INLINE uint4 glcl_rounded(float4 result) {
  if (BGRA) result = result.zyxw;
#if FLOATS && CHANNEL_BYTES == 2
  // To whole steps of a half's last bit. A compiler may drop a conversion to half and back.
  const uint4 exponent = max(as_uint4(result) & 0x7f800000u, (uint4)(113u << 23));
  result = rint(result * as_float4((264u << 23) - exponent)) * as_float4(exponent - (10u << 23));
  result = select(result, copysign((float4)INFINITY, result), fabs(result) > 65504.0f);
  // Images and buffers keep different bits of any other NaN.
  return select(as_uint4(result), (uint4)0x7fc00000u, isnan(result));
#elif FLOATS
  return as_uint4(result);
#else
  const float4 scaled = fmin(fmax(result, 0.0f), 1.0f) * convert_float4(ONE_STORED);
  return DEPTH ? convert_uint4_rte(scaled) : as_uint4(scaled + 8388608.0f) & ONE_STORED;
#endif
}

INLINE void glcl_store(GLCL_OUTPUT output, int2 at, uint4 stored) {
  stored &= OWN_CHANNELS;
#if PACKED
  stored <<= FIELD_SHIFTS;
  stored = (uint4)(stored.x | stored.y | stored.z | stored.w, 0, 0, 0);
#endif
  const uint i = at.y * ((WIDTH + 127) / 128 * 128) + at.x;
#if OUT_IMAGE
  glcl_write(output, at.x, at.y, stored);
#elif FLOATS && CHANNEL_BYTES == 2
  vstorea_half4_rte(as_float4(stored), i, (global half*)output);
#elif PIXEL_BYTES == 16
  ((global uint4*)output)[i] = stored;
#elif FLOATS || PACKED
  ((global uint*)output)[i] = stored.x;
#elif PIXEL_BYTES == 8
  ((global ushort4*)output)[i] = convert_ushort4(stored);
#elif PIXEL_BYTES == 4 || OUT_PADDED
  const uint4 bytes = OUT_SWAPPED ? stored.zyxw : stored;
  ((global uint*)output)[i] = bytes.x | bytes.y << 8 | bytes.z << 16 | bytes.w << 24;
#elif CHANNEL_BYTES == 2
  ((global ushort*)output)[i] = stored.x;
#else
  const uint bytes[3] = {stored.x, stored.y, stored.z};
  for (int channel = 0; channel < CHANNELS; ++channel) output[i * CHANNELS + channel] = bytes[channel];
#endif
}

// Stirs a pixel into a hash. Drivers do not agree on the bits of a NaN.
INLINE uint glcl_stirred(uint hash, uint4 stored) {
  if (FLOATS) stored |= as_uint4(isnan(as_float4(stored)));
  stored = (stored & OWN_CHANNELS) * (uint4)(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du, 0x27d4eb2fu);
  hash += stored.x + stored.y + stored.z + stored.w;
  return (hash ^ hash >> 15) * 0x85ebca77u;
}

// Takes the place of the user's kernel in the last check, and has its parameters.
GLCL_KERNEL glcl_copy(FRAME frame, global const uint* reference, GLCL_OUTPUT output,
                      global uint8* tallies, uint width, uint height, float threshold) {
  for (uint n = get_global_id(0); n < width * height; n += get_global_size(0)) {
    const int2 at = (int2)(n % WIDTH, n / WIDTH);
    glcl_store(output, at, glcl_stored(frame, at));
  }
}

#include "wide.cl"

// Writes the group's sum of hashes as a tally; see tally.cl.
INLINE void glcl_publish(glcl_wide hashes, local glcl_wide* scratch, global uint8* tallies) {
  const uint id = get_local_id(0);
  for (uint span = GROUP / 2; span > 0; span /= 2) {
    if (id >= span && id < 2 * span) scratch[id] = hashes;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id < span) hashes = glcl_added(hashes, scratch[id + span]);
  }
  if (id == 0) tallies[get_group_id(0)] = (uint8)(as_uint2(hashes), 0, 0, 0, ~0u, 0, 0);
}

// The host undefines its own macros too.
#undef INLINE
#undef MOST_STORED
#undef ONE_STORED
#undef OWN_CHANNELS
#undef FIELD_SHIFTS
#undef TEXEL_AT
