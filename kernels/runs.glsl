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

uint run_index(uvec2 at) { return at.y * ((width + TILE - 1u) / TILE * (TILE / RUN)) + at.x; }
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
