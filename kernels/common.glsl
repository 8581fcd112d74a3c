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

#if VOLUME
#define KIND(type) type##3D
#define PLACE(at) ivec3(at, LAYER)
#elif RECTANGLE
#define KIND(type) type##2DRect
#define PLACE(at) ivec2(at)
#else
#define KIND(type) type##2D
#define PLACE(at) ivec2(at)
#endif
