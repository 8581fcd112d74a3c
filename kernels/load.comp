// Stands in for an application's rendering. Each step needs the one before, and the result decides
// a store, so a compiler can drop none of it.
layout(local_size_x = GROUP) in;
layout(location = 0) uniform uint steps;
layout(std430, binding = 3) buffer Counter { uint ticks; };

void main() {
  uint h = gl_GlobalInvocationID.x | 1u;
  for (uint i = 0u; i < steps; ++i) h = mixed(h + i);
  if (h == steps) ++ticks;
}
