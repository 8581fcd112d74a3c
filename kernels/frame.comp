// Renders a frame through the texture's raw view. On some GPUs this is far faster than a draw.

layout(local_size_x = 32, local_size_y = TILE_ROWS) in;
layout(binding = 0 STORING(RAW)) restrict writeonly uniform RawImage target;

void main() {
  for (uint i = 0u; i < 4u; ++i) {
    uvec2 at = gl_GlobalInvocationID.xy * uvec2(1, 4) + uvec2(0, i);
    if (any(greaterThanEqual(at, size))) return;
    imageStore(target, PLACE(at), storable(frame_pixel(at)));
  }
}
