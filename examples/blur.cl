// blur: a 3x3 box blur, as a kernel file for `glclbench --kernel`.
// You may copy this file into any program, under the MIT licence.
float4 process(FRAME frame, int2 at) {
  float4 sum = 0;
  for (int y = -1; y <= 1; ++y) {
    for (int x = -1; x <= 1; ++x) sum += pixel(frame, at + (int2)(x, y));
  }
  return sum * (1.0f / 9);
}
