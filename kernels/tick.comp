// The trivial dispatch that ends a timed frame: it cannot run until the GPU is GL's again.
layout(local_size_x = 1) in;
layout(std430, binding = 3) buffer Counter { uint ticks; };

void main() { ++ticks; }
