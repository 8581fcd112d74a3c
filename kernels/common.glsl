// What every shader has, after the host's definitions for the format and the kind of texture.

uint mixed(uint h) {
  h = (h ^ h >> 16) * 0x9e3779b1u;
  h = (h ^ h >> 15) * 0x85ebca77u;
  return h ^ h >> 13;
}

// Between the texture's order of bytes and the format's.
uvec4 in_other_order(uvec4 words) {
  return BGRA == 1 ? words & 0xff00ff00u | words >> 16 & 0xffu | (words & 0xffu) << 16 : words;
}

// What imageStore takes for a pixel's words: it would clamp a value that has bits to spare.
uvec4 storable(uvec4 words) {
  return PIXEL_BYTES < 3 ? words & ((1u << 8 * (PIXEL_BYTES % 4)) - 1u) : in_other_order(words);
}

// ES wants an image's format in its layout, even for stores.
#ifdef GL_ES
#define STORING(format) , format
#else
#define STORING(format)
#endif
#if PIXEL_BYTES == 16
#define RAW rgba32ui
#elif PIXEL_BYTES == 8
#define RAW rg32ui
#elif PIXEL_BYTES == 4
#define RAW r32ui
#elif PIXEL_BYTES == 2
#define RAW r16ui
#else
#define RAW r8ui
#endif

#if VOLUME
#define Sampler sampler3D
#define RawSampler usampler3D
#define RawImage uimage3D
#define PLACE(at) ivec3(at, LAYER)
#elif RECTANGLE
#define Sampler sampler2DRect
#define RawSampler usampler2DRect
#define RawImage uimage2DRect
#define PLACE(at) ivec2(at)
#else
#define Sampler sampler2D
#define RawSampler usampler2D
#define RawImage uimage2D
#define PLACE(at) ivec2(at)
#endif
