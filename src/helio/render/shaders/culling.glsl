// What the culling shaders share. One workgroup tests one chunk, with a thread for each instance,
// and lists those that pass by their level of detail. They keep their order, so surfaces at equal
// depth do not flicker, as they would if an atomic counter placed them.

#include "frame.glsl"
#include "scene.glsl"

layout(local_size_x = chunk_size) in;

layout(set = 0, binding = 1) uniform Vantages { Vantage vantages[max_vantages]; };
layout(set = 0, binding = 2) readonly buffer Instances { Instance instances[]; };
layout(set = 0, binding = 3) readonly buffer Chunks { Chunk chunks[]; };
layout(set = 0, binding = 4) readonly buffer SolidOrder { uint solid_order[]; };
layout(set = 0, binding = 5) readonly buffer BlendedOrder { uint blended_order[]; };
// For each draw of each list: how many are at each level, in a byte each; and the chunk.
layout(set = 0, binding = 6) writeonly buffer Tallies { uvec4 tallies[]; };
layout(set = 0, binding = 7) writeonly buffer Visible { uint visible[]; };

layout(push_constant) uniform Constants {
  uint draw_count;
  uint solid_count;
  uint first_vantage;
  float allowed_error;  // In metres, at a depth of 1.
  bool late;
};

// A box at any slant: the points `center + axes * p`, where no part of `p` is beyond ±1.
struct Box {
  vec3 center;
  mat3 axes;
};

struct Candidate {
  bool present;
  bool in_front;  // Of all that the camera sees, which then never culls it.
  uint chunk;
  uint instance;
  uint level;
  Box box;
};

// For each of two lists and each level, a bit for each thread.
shared uint kept[2 * max_levels][2];

uint this_draw() {
  return gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
}

float length_of_box(mat3 axes) {
  return length(abs(axes[0]) + abs(axes[1]) + abs(axes[2]));
}

// The level is the camera's for shadows too, so that a surface is shaded by its own triangles.
uint choose_level(uint chunk, Box box, mat3 axes, float reach) {
  const float scale = max(max(length(axes[0]), length(axes[1])), length(axes[2]));
  const float nearest = max(distance(box.center, frame.eye) - length_of_box(box.axes), 0);
  const float allowed = allowed_error * spread_at(nearest) - reach;
  uint level = 0;
  for (uint next = 1; next < chunks[chunk].level_count; ++next) {
    level += chunks[chunk].level_errors[next] * scale < allowed ? 1 : 0;
  }
  return level;
}

// Every thread of a workgroup calls this, and then `keep` and `list_kept`.
Candidate take_candidate() {
  const uint draw = this_draw();
  const uint lane = gl_LocalInvocationIndex;
  if (lane < 4 * max_levels) {
    kept[lane / 2][lane % 2] = 0;
  }
  barrier();

  Candidate it;
  it.chunk = draw < solid_count ? solid_order[draw] : blended_order[draw - solid_count];
  it.present = lane < chunks[it.chunk].count;
  if (it.present) {
    it.instance = chunks[it.chunk].instances[lane];
    it.in_front = foreground_zoom(instances[it.instance].material >> lens_shift) != 0;
    const mat3x4 transform = instances[it.instance].transform;
    const mat3 axes = transpose(mat3(transform));
    const uint flags = instances[it.instance].flags;
    const bool is_deformed = (flags & deformed) != 0;
    const vec3 center = is_deformed ? instances[it.instance].grid_origin : chunks[it.chunk].center;
    const vec3 half_size = is_deformed ? deformed_half_size(flags) : chunks[it.chunk].half_size;
    const float reach = instances[it.instance].reach;
    it.box = Box(vec4(center, 1) * transform,
                 mat3(axes[0] * half_size.x, axes[1] * half_size.y, axes[2] * half_size.z));
    if (reach > 0) {
      const vec3 around = abs(it.box.axes[0]) + abs(it.box.axes[1]) + abs(it.box.axes[2]) + reach;
      it.box.axes = mat3(around.x, 0, 0, 0, around.y, 0, 0, 0, around.z);
    }
    it.level = choose_level(it.chunk, it.box, axes, reach);
  }
  return it;
}

// The box is outside a plane if its centre is further out than its reach along the plane's normal.
bool in_frustum(uint vantage, Box box) {
  bool inside = true;
  for (uint side = 0; side < 6; ++side) {
    const vec4 plane = vantages[vantage].planes[side];
    inside = inside && dot(plane, vec4(box.center, 1)) + dot(abs(plane.xyz * box.axes), vec3(1)) >= 0;
  }
  return inside;
}

uint lane_bit() {
  return 1u << (gl_LocalInvocationIndex % 32);
}

uint lane_word() {
  return gl_LocalInvocationIndex / 32;
}

void keep(Candidate it, uint set) {
  atomicOr(kept[set * max_levels + it.level][lane_word()], lane_bit());
}

// Call after a barrier. Writes the workgroup's part of a list, from one of the two sets.
void list_kept(Candidate it, bool is_kept, uint set, uint list) {
  const uint slot = list * draw_count + this_draw();
  if (!is_kept && gl_LocalInvocationIndex != 0) {
    return;
  }
  const uvec2 earlier = lane_word() == 0 ? uvec2(lane_bit() - 1, 0) : uvec2(~0u, lane_bit() - 1);
  uint rank = 0;
  uvec2 tally = uvec2(0);
  for (uint level = 0; level < chunks[it.chunk].level_count; ++level) {
    const uvec2 bits = uvec2(kept[set * max_levels + level][0], kept[set * max_levels + level][1]);
    const uint count = bitCount(bits.x) + bitCount(bits.y);
    const ivec2 before = bitCount(bits & earlier);
    rank += level < it.level ? count : level == it.level ? before.x + before.y : 0;
    tally |= (level < 4 ? uvec2(count, 0) : uvec2(0, count)) << (level % 4 * 8);
  }
  if (is_kept) {
    visible[slot * chunk_size + rank] = it.instance | it.level << level_shift;
  }
  if (gl_LocalInvocationIndex == 0) {
    tallies[slot] = uvec4(tally, it.chunk, 0);
  }
}
