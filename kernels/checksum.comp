// Adds a hash of every pixel of a returned image, and of its place, to one word of a buffer.
// bench/measuring/scene/oracle.cpp computes the same on the host.

layout(location = 2) uniform uint entry;
layout(std430, binding = 0) restrict buffer Sums { uint sums[]; };

#ifndef COUNTED
#define COUNTED(word) word
#endif

shared uint group_sum;

void main() {
  if (gl_LocalInvocationIndex == 0u) group_sum = 0u;
  barrier();
  uint sum = 0u, threads = gl_NumWorkGroups.x * uint(GROUP);
  for (uint n = gl_GlobalInvocationID.x; n < width * ((height + 3u) / 4u); n += threads) {
    for (uint row = 0u; row < 4u; ++row) {
      uint x = n % width, y = n / width * 4u + row;
      uvec4 words = texel(x, min(y, height - 1u));
      for (uint i = 0u; i < uint(PIXEL_BYTES + 3) / 4u; ++i) {
        sum += y < height ? mixed(COUNTED(words[i]) + ((y * width + x) * 4u + i) * 0x9e3779b1u)
                          : 0u;
      }
    }
  }
  atomicAdd(group_sum, sum);
  barrier();
  if (gl_LocalInvocationIndex == 0u) atomicAdd(sums[entry], group_sum);
}
