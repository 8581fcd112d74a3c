// The reduction, as in tally.cl.
#include "totals.glsl"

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
  bool summed = !boxed || threshold > 0.0;
  uint id = gl_LocalInvocationIndex;
  for (uint span = uint(GROUP) / 2u; span > 0u; span /= 2u) {
    if (id >= span && id < 2u * span) {
      group_changed[id] = t.changed;
      if (boxed) group_boxes[id] = uvec4(t.first, t.last);
      if (summed) group_totals[id] = uvec4(t.sum, t.most);
    }
    barrier();
    if (id < span) {
      t.changed += group_changed[id + span];
      if (boxed) {
        t.first = min(t.first, group_boxes[id + span].xy);
        t.last = max(t.last, group_boxes[id + span].zw);
      }
      if (summed) {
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
