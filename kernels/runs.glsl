// Loading runs of pixels from the texture and the reference; runs.cl describes the layout.

#define TILE 16u
#define COLUMNS ((width + RUN - 1u) / RUN)

layout(local_size_x = GROUP) in;
layout(location = 0) uniform uint width;
layout(location = 1) uniform uint height;

// rgb8 and the depth formats have no integer view. Under ES any format may lack one.
#if VIEWED
layout(binding = 0) uniform RawSampler frame;
#else
layout(binding = 0) uniform Sampler frame;
#endif

#if CHANNELS == 3
#define Stored uint
#elif FLOATS && CHANNEL_BYTES == 2
#define Stored uvec2
#else
#define Stored uvec4
#endif

#if FLOATS
#define Run vec4
#else
#define Run uvec4
#endif

uint run_index(uvec2 at) { return at.y * ((width + 127u) / 128u * (128u / RUN)) + at.x; }
uvec2 below(uvec2 at) { return uvec2(at.x, min(at.y + 1u, height - 1u)); }
bool in_frame(uvec2 at) { return at.x < COLUMNS && at.y < height; }

uvec4 widen_rgb(uvec3 words) {
  return uvec4(words.x, words.x >> 24 | words.y << 8, words.y >> 16 | words.z << 16,
               words.z >> 8) & 0xffffffu;
}

uvec3 narrow_rgb(uvec4 run) {
  return uvec3(run.x | run.y << 24, run.y >> 8 | run.z << 16, run.z >> 16 | run.w << 8);
}

#if RECTANGLE
#define FETCH(at) texelFetch(frame, at)
#define GATHER_SCALE vec2(1)
#else
#define FETCH(at) texelFetch(frame, PLACE(at), 0)
#define GATHER_SCALE vec2(textureSize(frame, 0))
#endif

// Undoes a sampler's conversion.
uvec4 stored_bits(vec4 values) {
#if PACKED && !DEPTH
  uvec4 fields = uvec4(roundEven(values * vec4(MASKS))) << uvec4(SHIFTS);
  return uvec4(fields.x | fields.y | fields.z | fields.w);
#elif FLOATS && CHANNEL_BYTES == 2
  return uvec4(packHalf2x16(values.xy), packHalf2x16(values.zw), 0, 0);
#elif FLOATS
  return floatBitsToUint(values);
#elif CHANNEL_BYTES == 2
  return uvec4(packUnorm2x16(values.xy), packUnorm2x16(values.zw), 0, 0);
#else
  return in_other_order(uvec4(packUnorm4x8(values)));
#endif
}

// A texel's stored bits. Fetching beyond the texture is undefined, hence the clamp.
uvec4 texel(uint x, uint y) {
  ivec2 at = ivec2(min(x, width - 1u), y);
#if VIEWED
  return in_other_order(FETCH(at));
#elif !DEPTH
  vec4 values = FETCH(at);
  return stored_bits(CHANNELS == 4 ? values : vec4(values.rgb, 0));
#elif FLOATS
  return floatBitsToUint(FETCH(at).xxxx);
#else
  // A GPU divides by 2^24 - 1. llvmpipe multiplies by the float nearest to its inverse.
  float depth = FETCH(at).x;
  precise float steps = depth * 16777216.0 - depth * (SOFTWARE == 1 ? 2.0 : 1.0);
#if SOFTWARE
  // One tie rounds the wrong way, which multiplying back shows. The two largest values both give 1,
  // and the far plane is the one that real frames hold.
  precise float error = roundEven(steps) * uintBitsToFloat(0x33800001u) - depth;
  steps = depth == 1.0 ? 16777215.0 : roundEven(steps) - sign(error);
#endif
  return uvec4(uint(roundEven(steps)) << 8);
#endif
}

uvec4 four_texels(uint x, uint y) {
  return uvec4(texel(x, y).x, texel(x + 1u, y).x, texel(x + 2u, y).x, texel(x + 3u, y).x);
}

uint pack_bytes(uvec4 b) { return b.x | b.y << 8 | b.z << 16 | b.w << 24; }

uvec4 frame_words(uvec2 at) {
  uint x = at.x * RUN;
#if RUN_PIXELS == 1
  return texel(x, at.y);
#elif RUN_PIXELS == 2
  return uvec4(texel(x, at.y).xy, texel(x + 1u, at.y).xy);
#elif RUN_PIXELS == 8
  uvec4 left = four_texels(x, at.y), right = four_texels(x + 4u, at.y);
  return uvec4(left.xz, right.xz) | uvec4(left.yw, right.yw) << 16;
#elif RUN_PIXELS == 16
  return uvec4(pack_bytes(four_texels(x, at.y)), pack_bytes(four_texels(x + 4u, at.y)),
               pack_bytes(four_texels(x + 8u, at.y)), pack_bytes(four_texels(x + 12u, at.y)));
#else
  return four_texels(x, at.y);
#endif
}

// The runs at `at` and below it. A gather brings four small texels for the price of one fetch.
void frame_word_pair(uvec2 at, out uvec4 upper, out uvec4 lower) {
#if !SOFTWARE && VIEWED && !VOLUME && RUN_PIXELS >= 4
  upper = lower = uvec4(0);
  for (uint i = 0u; i < RUN; i += 2u) {
    uvec4 four = textureGather(frame, vec2(at.x * RUN + i + 1u, at.y + 1u) / GATHER_SCALE);
    if (RUN > 4u) {
      uint bits = 128u / RUN;
      upper[i * 4u / RUN] |= (four.w | four.z << bits % 32u) << (i * bits % 32u);
      lower[i * 4u / RUN] |= (four.x | four.y << bits % 32u) << (i * bits % 32u);
    } else {
      four = in_other_order(four);
      upper = uvec4(upper.zw, four.wz);
      lower = uvec4(lower.zw, four.xy);
    }
  }
#else
  upper = frame_words(at);
  lower = frame_words(below(at));
#endif
}
