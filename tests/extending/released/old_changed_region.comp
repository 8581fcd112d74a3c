// old-changed-region: counts the pixels that differ by more than the threshold, and bounds them.

void main() {
  Tally tally = empty_tally();
  FOR_EACH_BATCH(n) {
    uvec2 at = nth_batch(n);
    Run d[BATCH];
    load_differences(at, d);
    uint columns = 0u, rows = 0u;
    for (uint i = 0u; i < BATCH; ++i) {
      uint bits = changed_bits(d[i], threshold);
      tally.changed += uint(bitCount(bits));
      columns |= bits;
      rows |= min(bits, 1u) << i;
    }
    if (rows == 0u) continue;
    uvec2 corner = uvec2(at.x * RUN, at.y);
    tally.first = min(tally.first, corner + uvec2(findLSB(uvec2(columns, rows))));
    tally.last = max(tally.last, corner + uvec2(findMSB(uvec2(columns, rows))));
  }
  publish(tally, true);
}
