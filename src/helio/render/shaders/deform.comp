// Morphs and skins every posed mesh of the frame, as scene/skinning.cpp does. A workgroup has up to
// 64 vertices of one mesh.
#version 460
#extension GL_EXT_buffer_reference_uvec2 : require

#include "deformed.glsl"
#include "vertex.glsl"

layout(local_size_x = 64) in;

// The `BoundVertex` and `DrawnDelta` of scene/drawn_geometry.hpp.
layout(buffer_reference, buffer_reference_align = 4) readonly buffer Source { uint words[]; };
const uint vertex_words = 5;
const uint delta_words = 10;

struct Job {
  vec4 grid;
  uvec2 source;
  uint first_workgroup;
  uint vertex_count;
  uint first_vertex;
  uint influence_count;
  uint first_joint;  // All ones if it is not skinned.
  uint first_weight;
};

layout(set = 0, binding = 0) readonly buffer Jobs { Job jobs[]; };
layout(set = 0, binding = 1) readonly buffer Joints { mat3x4 joints[]; };
layout(set = 0, binding = 2) readonly buffer Weights { float weights[]; };
layout(set = 0, binding = 3) writeonly buffer Results { Deformed results[]; };

layout(push_constant) uniform Constants { uint job_count; };

Job job_of(uint workgroup) {
  uint index = 0;
  for (uint left = job_count; left > 1; left -= left / 2) {
    index += jobs[index + left / 2].first_workgroup <= workgroup ? left / 2 : 0;
  }
  return jobs[index];
}

vec3 vector_at(Source source, uint at) {
  return uintBitsToFloat(uvec3(source.words[at], source.words[at + 1], source.words[at + 2]));
}

void main() {
  const uint workgroup = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
  const Job job = job_of(workgroup);
  const uint vertex = (workgroup - job.first_workgroup) * gl_WorkGroupSize.x + gl_LocalInvocationIndex;
  if (vertex >= job.vertex_count) {
    return;
  }
  Source source = Source(job.source);
  const uint stride = vertex_words + job.influence_count;
  const uint start = vertex * stride;
  const uvec2 bits = uvec2(source.words[start], source.words[start + 1]);
  const uint frame = source.words[start + 2];
  vec3 position = unpack_position(bits, job.grid).xyz;
  vec3 normal = normalize(unpack_normal(frame));
  vec4 tangent = unpack_tangent(frame, bits);

  uint delta = job.vertex_count * stride + source.words[start + 3] * delta_words;
  for (uint left = source.words[start + 4]; left > 0; --left, delta += delta_words) {
    const float weight = weights[job.first_weight + source.words[delta]];
    if (weight != 0) {
      position += vector_at(source, delta + 1) * weight;
      normal += vector_at(source, delta + 4) * weight;
      tangent.xyz += vector_at(source, delta + 7) * weight;
    }
  }

  if (job.first_joint != ~0u) {
    // Blending the differences from the first joint keeps a vertex exact where the joints agree.
    const mat3x4 first = joints[job.first_joint + (source.words[start + vertex_words] & 0xffffu)];
    mat3x4 blend = first;
    for (uint index = 1; index < job.influence_count; ++index) {
      const uint influence = source.words[start + vertex_words + index];
      if (influence >> 16 == 0) {
        break;
      }
      blend += (joints[job.first_joint + (influence & 0xffffu)] - first) * unpackUnorm2x16(influence).y;
    }
    const mat3 rows = mat3(blend);
    const mat3 cofactors =
        mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
    const float handedness = dot(rows[0], cofactors[0]) < 0 ? -1 : 1;
    position = vec4(position, 1) * blend;
    normal = normal * cofactors * handedness;
    tangent = vec4(tangent.xyz * rows, tangent.w * handedness);
  }
  results[job.first_vertex + vertex] =
      Deformed(position.x, position.y, position.z, pack_direction(normal),
               pack_direction(tangent.xyz) & ~1u | (tangent.w < 0 ? 1 : 0));
}
