// Sums. A total is a 64-bit integer, or the bits of a double.

#define Total uvec2

Total added(Total a, Total b) {
  uint carry;
  uint low = uaddCarry(a.x, b.x, carry);
  return Total(low, a.y + b.y + carry);
}

Total larger(Total a, Total b) { return a.y > b.y || (a.y == b.y && a.x > b.x) ? a : b; }

#if FLOATS
// Sums of floats, to the precision of a double, in integer arithmetic. Many GPUs have slow doubles,
// and some drivers emulate them in full generality. These values are finite and never negative.

Total shifted(Total v, int right) {
  int n = abs(right);
  if (n >= 32) return n >= 64 ? Total(0) : right > 0 ? Total(v.y >> (n - 32), 0) : Total(0, v.x << (n - 32));
  if (right >= 0) return Total(v.x >> n | v.y << 1 << (31 - n), v.y >> n);
  return Total(v.x << n, v.y << n | v.x >> (32 - n));
}

// The bits of the double `digits` × 2^exponent.
Total normalised(Total digits, int exponent) {
  if (digits == Total(0)) return digits;
  int top = digits.y != 0u ? 32 + findMSB(digits.y) : findMSB(digits.x);
  digits = shifted(digits, top - 52);
  return Total(digits.x, digits.y & 0xfffffu | uint(exponent + top + 1023) << 20);
}

Total digits_of(Total total) { return Total(total.x, total.y & 0xfffffu | 0x100000u); }
uvec4 exponents_of(uvec4 bits) { return max(bits >> 23, 1u); }
uvec4 digits_of(uvec4 bits) { return bits - ((exponents_of(bits) - 1u) << 23); }

Total total_of(float value) {
  uvec4 bits = uvec4(floatBitsToUint(value));
  return normalised(Total(digits_of(bits).x, 0), int(exponents_of(bits).x) - 150);
}

Total plus(Total a, Total b) {
  Total high = larger(a, b), low = a ^ b ^ high;
  if (low == Total(0)) return high;
  int exponent = int(high.y >> 20);
  return normalised(added(digits_of(high), shifted(digits_of(low), exponent - int(low.y >> 20))),
                    exponent - 1075);
}

// In 64-bit fixed point under the batch's largest value, with four bits to spare for the carries.
Total sum_of_runs(Run d[BATCH]) {
  uvec4 bits[BATCH], most = uvec4(0);
  for (uint i = 0u; i < BATCH; ++i) most = max(most, bits[i] = floatBitsToUint(finite_part(d[i])));
  uint top = exponents_of(uvec4(max(max(most.x, most.y), max(most.z, most.w)))).x;
  uvec4 low = uvec4(0), high = uvec4(0), carry;
  for (uint i = 0u; i < BATCH; ++i) {
    uvec4 digits = digits_of(bits[i]) << 7, down = min(top + 3u - exponents_of(bits[i]), 63u);
    bvec4 small = greaterThan(down, uvec4(31));
    uvec4 moved = digits >> (down & 31u);
    low = uaddCarry(low, mix(digits << (-down & 31u), moved, small), carry);
    high += mix(moved, uvec4(0), small) + carry;
  }
  return normalised(added(added(Total(low.x, high.x), Total(low.y, high.y)),
                          added(Total(low.z, high.z), Total(low.w, high.w))), int(top) - 186);
}
#else
Total plus(Total a, Total b) { return added(a, b); }

Total sum_of_runs(Run d[BATCH]) {
  uvec4 sums = uvec4(0);
  for (uint i = 0u; i < BATCH; ++i) sums += word_sums(d[i]);
  return Total(sum_of(sums), 0);
}
#endif
