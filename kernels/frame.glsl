// A frame's pixels as stored bits. bench/measuring/scene/scene.cpp computes the same on the host.

layout(location = 0) uniform uvec2 size;
layout(location = 1) uniform uvec4 altered;  // left, top, and the first column and row beyond
layout(location = 2) uniform uint seed;
layout(location = 3) uniform uint salt;  // 0: the input, unaltered

// For a frame that changes exactly one of two halves of the pixels: what draws the lots, and which
// half, 1 or 2. A test frame has 3, and then the bits to turn over in its noise.
layout(location = 4) uniform uvec3 halves;

#define WORDS ((PIXEL_BYTES + 3) / 4)

uvec4 noise(uint key, uint pixel, uint flips) {
  uvec4 words = uvec4(0);
  for (int i = 0; i < WORDS; ++i) {
    uint bits = mixed((pixel * 4u + uint(i)) ^ key) ^ flips;
#if FLOATS && CHANNEL_BYTES == 2
    bits ^= (((bits & 0x7c007c00u) + 0x04000400u) & 0x80008000u) >> 1;
#elif FLOATS && DEPTH
    bits = (bits & 0x03ffffffu) + (119u << 23);
#elif DEPTH
    bits ^= bits >= 0xfffffe00u ? 0x200u : 0u;
#elif FLOATS
    bits = (bits & 0x87ffffffu) + (119u << 23);
#endif
    words[i] = bits;
  }
  return words;
}

#if IMAGES
layout(std430, binding = 0) restrict readonly buffer Images { uint words[]; } images[2];

// ES wants a constant to choose among buffers.
uint image_word(int which, uint i) { return which == 0 ? images[0].words[i] : images[1].words[i]; }

uvec4 image_pixel(int which, uint pixel) {
  uvec4 words = uvec4(0);
#if PIXEL_BYTES >= 4
  for (int i = 0; i < WORDS; ++i) words[i] = image_word(which, pixel * uint(WORDS) + uint(i));
#else
  for (int i = 0; i < PIXEL_BYTES; ++i) {
    uint byte = pixel * uint(PIXEL_BYTES) + uint(i);
    words.x |= (image_word(which, byte / 4u) >> (byte % 4u * 8u) & 0xffu) << (8 * i);
  }
#endif
  return words;
}
#endif

uvec4 reference_pixel(uint pixel) {
#if IMAGES
  return image_pixel(1, pixel);
#else
  return noise(seed, pixel, 0u);
#endif
}

uvec4 frame_pixel(uvec2 at) {
  uint pixel = at.y * size.x + at.x;
  if (halves.y != 0u) {
    uvec4 same = reference_pixel(pixel), other = noise(salt, pixel, halves.z);
    if (halves.y == 3u) return other;
    other.x = other.x & ~LOWEST_BIT | ~same.x & LOWEST_BIT;
    return (mixed(pixel + halves.x) >> 31) + 1u == halves.y ? other : same;
  }
  bool inside = all(greaterThanEqual(at, altered.xy)) && all(lessThan(at, altered.zw));
  uint choice = inside ? mixed(pixel + salt) >> 30 : 0u;
#if IMAGES
  if (salt == 0u || choice == 1u) return image_pixel(0, pixel);
  if (choice == 0u) return reference_pixel(pixel);
#endif
  return noise(choice < 2u ? seed : salt, pixel, 0u);
}
