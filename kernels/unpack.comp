// Copies a buffer with tight rows into a texture. Neighbouring invocations take neighbouring pixels.

layout(local_size_x = 32, local_size_y = TILE_ROWS) in;
layout(binding = 0 STORING(RAW)) restrict writeonly uniform uimage2D target;

#if PIXEL_BYTES == 16
#define Stored uvec4
#elif PIXEL_BYTES == 8
#define Stored uvec2
#else
#define Stored uint
#endif
layout(std430, binding = 0) restrict readonly buffer Packed { Stored pixels[]; };

uvec4 pixel_words(uint i) {
#if PIXEL_BYTES == 16
  return pixels[i];
#elif PIXEL_BYTES == 8
  return pixels[i].xyxy;
#else
  return uvec4(pixels[i * uint(PIXEL_BYTES) / 4u] >> (i * uint(PIXEL_BYTES) % 4u * 8u));
#endif
}

void main() {
  uvec2 size = uvec2(imageSize(target)), first = gl_GlobalInvocationID.xy * uvec2(1, 4);
  uvec4 words[4];
  for (uint i = 0u; i < 4u; ++i) words[i] = pixel_words(min(first.y + i, size.y - 1u) * size.x + first.x);
  // A store outside the image does nothing.
  for (uint i = 0u; i < 4u; ++i) imageStore(target, ivec2(first.x, first.y + i), storable(words[i]));
}
