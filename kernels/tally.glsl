// The reduction, as in tally.cl. A total is a 64-bit integer, or the bits of a double.

#define Total uvec2

#if FLOATS
Total total_of(double value) { return unpackDouble2x32(value); }
Total plus(Total a, Total b) { return total_of(packDouble2x32(a) + packDouble2x32(b)); }

Total sum_of_runs(Run d[BATCH]) {
  dvec4 sums = dvec4(0);
  for (uint i = 0u; i < BATCH; ++i) sums += dvec4(finite_part(d[i]));
  return total_of(sums.x + sums.y + sums.z + sums.w);
}
#else
Total plus(Total a, Total b) {
  uint carry;
  uint low = uaddCarry(a.x, b.x, carry);
  return Total(low, a.y + b.y + carry);
}

Total sum_of_runs(Run d[BATCH]) {
  uvec4 sums = uvec4(0);
  for (uint i = 0u; i < BATCH; ++i) sums += word_sums(d[i]);
  return Total(sum_of(sums), 0);
}
#endif

Total larger(Total a, Total b) { return a.y > b.y || (a.y == b.y && a.x > b.x) ? a : b; }

struct Tally {
  Total sum, most;
  uint changed;
  uvec2 first, last;  // the box's corners
};

Tally empty_tally() { return Tally(Total(0), Total(0), 0u, uvec2(0xffff), uvec2(0)); }

layout(std430, binding = 2) restrict writeonly buffer Tallies { uvec4 tallies[]; };
shared uvec4 group_totals[GROUP];
shared uint group_changed[GROUP];
shared uvec4 group_boxes[GROUP];

// Every invocation of the group must come here. `boxed` is a constant: the workload has a box.
void publish(Tally t, bool boxed) {
  uint id = gl_LocalInvocationIndex;
  for (uint span = uint(GROUP) / 2u; span > 0u; span /= 2u) {
    if (id >= span && id < 2u * span) {
      group_changed[id] = t.changed;
      if (boxed) group_boxes[id] = uvec4(t.first, t.last);
      else group_totals[id] = uvec4(t.sum, t.most);
    }
    barrier();
    if (id < span) {
      t.changed += group_changed[id + span];
      if (boxed) {
        t.first = min(t.first, group_boxes[id + span].xy);
        t.last = max(t.last, group_boxes[id + span].zw);
      } else {
        t.sum = plus(t.sum, group_totals[id + span].xy);
        t.most = larger(t.most, group_totals[id + span].zw);
      }
    }
  }
  if (id != 0u) return;
  tallies[2u * gl_WorkGroupID.x] = uvec4(t.sum, t.most);
  tallies[2u * gl_WorkGroupID.x + 1u] =
      uvec4(t.changed, t.first.x | t.first.y << 16, t.last.x | t.last.y << 16, 0);
}
