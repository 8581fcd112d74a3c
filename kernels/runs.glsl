// Loading runs of pixels from the texture and the reference; runs.cl describes the layout.

#define TILE 16u
#define COLUMNS ((width + RUN - 1u) / RUN)

layout(local_size_x = GROUP) in;
layout(location = 0) uniform uint width;
layout(location = 1) uniform uint height;

#if CHANNELS == 3
layout(binding = 0) uniform sampler2D frame;
#define Stored uint
#else
layout(binding = 0) uniform usampler2D frame;
#if FLOATS && CHANNEL_BYTES == 2
#define Stored uvec2
#else
#define Stored uvec4
#endif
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

// A texel's stored bits. Fetching beyond the texture is undefined, hence the clamp.
uvec4 texel(uint x, uint y) {
  ivec2 at = ivec2(min(x, width - 1u), y);
#if CHANNELS == 3
  return uvec4(packUnorm4x8(vec4(texelFetch(frame, at, 0).rgb, 0)));
#else
  return texelFetch(frame, at, 0);
#endif
}

uvec4 four_texels(uint x, uint y) {
  return uvec4(texel(x, y).x, texel(x + 1u, y).x, texel(x + 2u, y).x, texel(x + 3u, y).x);
}

uint pack_bytes(uvec4 b) { return b.x | b.y << 8 | b.z << 16 | b.w << 24; }

uvec4 frame_words(uvec2 at) {
  uint x = at.x * RUN;
#if FLOATS
  return texel(x, at.y);
#elif CHANNEL_BYTES == 2
  return uvec4(texel(x, at.y).xy, texel(x + 1u, at.y).xy);
#elif CHANNELS == 1
  return uvec4(pack_bytes(four_texels(x, at.y)), pack_bytes(four_texels(x + 4u, at.y)),
               pack_bytes(four_texels(x + 8u, at.y)), pack_bytes(four_texels(x + 12u, at.y)));
#else
  return four_texels(x, at.y);
#endif
}

// The runs at `at` and below it. A gather brings four small texels for the price of one fetch.
void frame_word_pair(uvec2 at, out uvec4 upper, out uvec4 lower) {
#if GATHER && CHANNELS != 3 && CHANNEL_BYTES == 1
  upper = lower = uvec4(0);
  for (uint i = 0u; i < RUN; i += 2u) {
    vec2 corner = vec2(at.x * RUN + i + 1u, at.y + 1u) / vec2(width, height);
    uvec4 four = textureGather(frame, corner);
    if (CHANNELS == 1) {
      upper[i / 4u] |= (four.w | four.z << 8) << (i % 4u * 8u);
      lower[i / 4u] |= (four.x | four.y << 8) << (i % 4u * 8u);
    } else {
      upper = uvec4(upper.zw, four.wz);
      lower = uvec4(lower.zw, four.xy);
    }
  }
#else
  upper = frame_words(at);
  lower = frame_words(below(at));
#endif
}
