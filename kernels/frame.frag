// Draws a frame's pixels. Each value is one that the format stores exactly.
#if !DEPTH
layout(location = 0) out vec4 colour;
#endif

void main() {
  uvec4 words = frame_pixel(uvec2(gl_FragCoord.xy));
#if DEPTH && PACKED
  // n / (2^24 - 1) as n / 2^24 + n / 2^48, without a GPU's inexact division.
  precise float depth = float(words.x >> 8) * uintBitsToFloat(103u << 23) + float(words.x >> 8) * uintBitsToFloat(79u << 23);
  gl_FragDepth = depth;
#elif DEPTH
  gl_FragDepth = uintBitsToFloat(words.x);
#elif PACKED
  colour = vec4(words.xxxx >> uvec4(SHIFTS) & uvec4(MASKS)) / vec4(MASKS);
#elif FLOATS && CHANNEL_BYTES == 2
  colour = vec4(unpackHalf2x16(words.x), unpackHalf2x16(words.y));
#elif FLOATS
  colour = uintBitsToFloat(words);
#elif CHANNEL_BYTES == 2
  colour = vec4(unpackUnorm2x16(words.x), unpackUnorm2x16(words.y));
#else
  colour = unpackUnorm4x8(in_other_order(words).x);
#endif
}
