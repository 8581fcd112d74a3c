// Packs rows of the texture, tight, into a buffer. An invocation writes 16 bytes, or 12 of rgb8.

// The row that starts the buffer, the first row to pack, and the first beyond them.
layout(location = 2) uniform uvec3 rows;

#if CHANNELS == 3
layout(std430, binding = 0) restrict writeonly buffer Packed { uint result[]; };
#else
layout(std430, binding = 0) restrict writeonly buffer Packed { uvec4 result[]; };
#endif

#define PIXELS (CHANNELS == 3 ? 4u : uint(16 / PIXEL_BYTES))

// The words from (x, y) on, going on in the next row where this one ends.
uvec4 words_from(uint x, uint y) {
  uvec4 words = uvec4(0);
  for (uint i = 0u; i < PIXELS; ++i) {
    uvec4 bits = texel(x, min(y, height - 1u));
    if (PIXELS == 16u) words[i / 4u] |= bits.x << (i % 4u * 8u);
    if (PIXELS == 8u) words[i / 2u % 4u] |= bits.x << (i % 2u * 16u);
    if (PIXELS == 4u) words[i % 4u] = bits.x;
    if (PIXELS == 2u) words = uvec4(words.zw, bits.xy);
    if (PIXELS == 1u) words = bits;
    if (++x == width) x = 0u, ++y;
  }
  return words;
}

// Four rows at a time suit a tiled texture. An invocation takes the words that start in its place.
void main() {
  uint columns = (width + PIXELS - 1u) / PIXELS;
  uint threads = gl_NumWorkGroups.x * uint(GROUP);
  for (uint n = gl_GlobalInvocationID.x; n < columns * ((rows.z - rows.y + 3u) / 4u); n += threads) {
    uvec4 words[4];
    uint index[4];
    for (uint i = 0u; i < 4u; ++i) {
      uint y = rows.y + n / columns * 4u + i;
      uint before = (y - rows.x) * width;
      index[i] = (before + PIXELS - 1u) / PIXELS + n % columns;
      uint x = index[i] * PIXELS - before;
      words[i] = words_from(x, y);
      if (x >= width || y >= rows.z) index[i] = ~0u;
    }
    for (uint i = 0u; i < 4u; ++i) {
      if (index[i] == ~0u) continue;
#if CHANNELS == 3
      uvec3 narrow = narrow_rgb(words[i]);
      for (uint word = 0u; word < 3u; ++word) result[3u * index[i] + word] = narrow[word];
#else
      result[index[i]] = words[i];
#endif
    }
  }
}
