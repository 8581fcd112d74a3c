// Differences of runs, and what the workloads ask of them; differences.cl gives the rules.

layout(location = 2) uniform float threshold;
layout(std430, binding = 0) restrict readonly buffer Reference { Stored reference[]; };

uvec4 reference_words(uvec2 at) {
  uint i = run_index(at);
#if CHANNELS == 3
  return widen_rgb(uvec3(reference[3u * i], reference[3u * i + 1u], reference[3u * i + 2u]));
#elif FLOATS && CHANNEL_BYTES == 2
  return reference[i].xyxy;
#else
  return reference[i];
#endif
}

uint sum_of(uvec4 words) { return words.x + words.y + words.z + words.w; }

uvec4 row_mask(uint column) {
  ivec4 kept = int(min(width - column * RUN, RUN) * (128u / RUN)) - ivec4(0, 32, 64, 96);
  return mix((uvec4(1) << clamp(kept, 0, 31)) - 1u, uvec4(~0u), greaterThan(kept, ivec4(31)));
}

#if FLOATS
#define INFINITE 0x7f800000u

vec4 floats_of(uvec4 words) {
  return CHANNEL_BYTES == 2 ? vec4(unpackHalf2x16(words.x), unpackHalf2x16(words.y))
                            : uintBitsToFloat(words);
}

// GLSL promises little about NaN, so this looks at the bits.
Run difference(uvec4 left, uvec4 right) {
  vec4 a = floats_of(left), b = floats_of(right);
  uvec4 a_bits = floatBitsToUint(a), b_bits = floatBitsToUint(b);
  uvec4 a_size = a_bits & 0x7fffffffu, b_size = b_bits & 0x7fffffffu;
  uvec4 apart = min(floatBitsToUint(a - b) & 0x7fffffffu, INFINITE);
  apart = mix(apart, uvec4(0), equal(a_bits, b_bits));
  apart = mix(apart, uvec4(0), greaterThan(min(a_size, b_size), uvec4(INFINITE)));
  return uintBitsToFloat(apart);
}

Run finite_part(Run d) { return mix(d, vec4(0), equal(floatBitsToUint(d), uvec4(INFINITE))); }
Run inside_row(Run d, uint column) {
  return RUN == 1u ? d : uintBitsToFloat(floatBitsToUint(d) & row_mask(column));
}

uint changed_bits(Run d, float limit) {
  if (RUN == 1u) return uint(max(max(d.x, d.y), max(d.z, d.w)) > limit);
  return sum_of(uvec4(greaterThan(d, vec4(limit))) << uvec4(0, 1, 2, 3));
}

#else
Run inside_row(Run d, uint column) { return d & row_mask(column); }

#if PACKED
#define BITS 32
#define FIELD_DIFFERENCE(shift, mask) \
  | max(a & mask << shift, b & mask << shift) - min(a & mask << shift, b & mask << shift)
#define FIELD_SUM(shift, mask) + (d >> shift & mask)
#define FIELD_PEAK(shift, mask) peaks = max(peaks, d >> shift & mask);

Run difference(uvec4 a, uvec4 b) { return uvec4(0) FIELDS(FIELD_DIFFERENCE); }
uvec4 word_sums(Run d) { return uvec4(0) FIELDS(FIELD_SUM); }

uvec4 raise_peaks(uvec4 peaks, Run d) {
  FIELDS(FIELD_PEAK)
  return peaks;
}

uvec4 over_threshold(Run d, float limit) {
  return uvec4(greaterThan(raise_peaks(uvec4(0), d), uvec4(uint(limit))));
}
#else
#define BITS (8 * CHANNEL_BYTES)
#define MOST ((1u << BITS) - 1u)
#define ONES (0xffffffffu / MOST)
#define TOPS (ONES << (BITS - 1))

// All of a word's channels at once. The top bits stop borrows from crossing between channels.
Run difference(uvec4 a, uvec4 b) {
  uvec4 low = (a | TOPS) - (b & ~TOPS);
  uvec4 wrapped = low ^ (~(a ^ b) & TOPS);
  uvec4 negative = (((~a & b) | (~(a ^ b) & ~low)) & TOPS) >> (BITS - 1);
  return (wrapped ^ negative * MOST) + negative;
}

uvec4 word_sums(Run d) {
  uvec4 halves = CHANNEL_BYTES == 1 ? (d & 0x00ff00ffu) + (d >> 8 & 0x00ff00ffu) : d;
  return (halves & 0xffffu) + (halves >> 16);
}

// Keeps the largest channel so far in each word's top bits.
uvec4 raise_peaks(uvec4 peaks, Run d) {
  peaks = max(peaks, max(d, d << 16));
  return CHANNEL_BYTES == 1 ? max(peaks, max(d << 8, d << 24)) : peaks;
}

uvec4 over_threshold(Run d, float limit) {
  uint addend = ~(min(uint(limit), MOST) * ONES);
  return ((d & addend) | ((d | addend) & ((d & ~TOPS) + (addend & ~TOPS)))) & TOPS;
}
#endif

uvec4 nonzero_halves(uvec4 words) {
  return (((words & 0x7fff7fffu) + 0x7fff7fffu | words) & 0x80008000u) >> 15;
}

uint changed_bits(Run d, float limit) {
  uvec4 over = over_threshold(d, limit);
#if RUN_PIXELS == 16
  return sum_of(over * 0x00204081u >> 28 << uvec4(0, 4, 8, 12));
#elif RUN_PIXELS == 8
  uvec4 halves = nonzero_halves(over);
  return sum_of(((halves | halves >> 15) & 3u) << uvec4(0, 2, 4, 6));
#elif RUN_PIXELS == 2
  return min(over.x | over.y, 1u) | min(over.z | over.w, 1u) << 1;
#else
  return sum_of(min(over, 1u) << uvec4(0, 1, 2, 3));
#endif
}

uint changed_count(Run d) {
#if RUN_PIXELS == 16
  return sum_of(uvec4(bitCount(over_threshold(d, 0.0))));
#elif RUN_PIXELS == 8
  return sum_of(uvec4(bitCount(nonzero_halves(d))));
#elif RUN_PIXELS == 2
  return min(d.x | d.y, 1u) + min(d.z | d.w, 1u);
#else
  return sum_of(min(d, 1u));
#endif
}
#endif

// A batch is BATCH runs down a column; neighbouring invocations take neighbouring columns.
#define THREADS (gl_NumWorkGroups.x * uint(GROUP))
#define FOR_EACH_BATCH(n) \
  for (uint n = gl_GlobalInvocationID.x; n < COLUMNS * ((height + BATCH - 1u) / BATCH); n += THREADS)

uvec2 nth_batch(uint n) { return uvec2(n % COLUMNS, n / COLUMNS * BATCH); }

// The differences of a batch. They are zero outside the frame.
void load_differences(uvec2 at, out Run d[BATCH]) {
  for (uint i = 0u; i < BATCH; i += 2u) {
    uvec2 nearest = min(at + uvec2(0, i), uvec2(COLUMNS - 1u, height - 1u));
    uvec4 upper, lower;
    frame_word_pair(nearest, upper, lower);
    d[i] = difference(upper, reference_words(nearest));
    d[i + 1u] = difference(lower, reference_words(below(nearest)));
  }
  if (at.x < width / RUN && at.y + BATCH <= height) return;
  for (uint i = 0u; i < BATCH; ++i) {
    d[i] = in_frame(at + uvec2(0, i)) ? inside_row(d[i], at.x) : Run(0);
  }
}
