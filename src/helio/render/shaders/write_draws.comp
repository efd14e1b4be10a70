// From culling's tallies to indirect draws, in order and with none empty. One workgroup takes one run
// of one list, and each thread a stretch of its chunks.
#version 460

#include "scene.glsl"

const uint threads = 64;

layout(local_size_x = threads) in;

struct Draw {
  uint index_count;
  uint instance_count;
  uint first_index;
  int first_vertex;
  uint first_instance;
};

// Its first tally, how many it has, and where its draws go.
layout(set = 0, binding = 0) readonly buffer Runs { uvec4 runs[]; };
layout(set = 0, binding = 1) readonly buffer Chunks { Chunk chunks[]; };
layout(set = 0, binding = 2) readonly buffer Tallies { uvec4 tallies[]; };
layout(set = 0, binding = 3) writeonly buffer Draws { Draw draws[]; };
// For each run of each list: its draws, instances and indices.
layout(set = 0, binding = 4) writeonly buffer Totals { uvec4 totals[]; };

// Of one list.
layout(push_constant) uniform Constants {
  uint run_count;
  uint draw_count;
  uint slot_count;
};

shared uvec3 stretches[threads];

// Goes through this thread's stretch, and gives its totals. It writes draws if it is told where.
uvec3 visit(uvec4 run, bool writes, uint first_draw) {
  const uint each = (run.y + threads - 1) / threads;
  const uint start = gl_WorkGroupID.z * draw_count + run.x;
  const uint lane = gl_LocalInvocationIndex;
  uvec3 total = uvec3(0);
  for (uint slot = start + lane * each; slot < start + min((lane + 1) * each, run.y); ++slot) {
    const uint chunk = tallies[slot].z;
    uint first_instance = slot * chunk_size;
    uvec2 left = tallies[slot].xy;
    for (uint level = 0; left != uvec2(0); ++level) {
      const uint count = left.x & 0xffu;
      left = uvec2(left.x >> 8 | left.y << 24, left.y >> 8);
      if (count != 0) {
        const uint first_index = chunks[chunk].level_starts[level];
        const uint index_count = chunks[chunk].level_starts[level + 1] - first_index;
        if (writes) {
          draws[first_draw + total.x] =
              Draw(index_count, count, first_index, chunks[chunk].first_vertex, first_instance);
        }
        total += uvec3(1, count, count * index_count);
        first_instance += count;
      }
    }
  }
  return total;
}

void main() {
  const uint index = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
  const uint lane = gl_LocalInvocationIndex;
  if (index >= run_count) {
    return;
  }
  const uvec4 run = runs[index];
  stretches[lane] = visit(run, false, 0);
  barrier();
  // The threads past the end of a short run have nothing to place.
  const uint last_lane = min(run.y, threads) - 1;
  if (lane > last_lane) {
    return;
  }
  uvec3 before = uvec3(0);
  for (uint other = 0; other < lane; ++other) {
    before += stretches[other];
  }
  const uvec3 own = visit(run, true, gl_WorkGroupID.z * slot_count + run.z + before.x);
  if (lane == last_lane) {
    totals[gl_WorkGroupID.z * run_count + index] = uvec4(before + own, 0);
  }
}
