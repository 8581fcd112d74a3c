// The trivial dispatch that ends a timed frame: it cannot run until the GPU is GL's again. After a
// round trip it reads the texture that came back, so it waits for that too.
layout(local_size_x = 1) in;
layout(std430, binding = 3) buffer Counter { uint ticks; };

#ifdef READS
layout(binding = 0) uniform READS returned;
void main() { ticks += 1u + uint(texelFetch(returned, textureSize(returned, 0) - 1, 0).x); }
#else
void main() { ++ticks; }
#endif
