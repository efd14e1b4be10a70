#version 460
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_nonuniform_qualifier : require

#include "user.glsl"

#include "drawing.glsl"
#include "placing.glsl"

#include "api_bodies.glsl"

#define VARYING out
#include "surface_varyings.glsl"

layout(buffer_reference, buffer_reference_align = 8) readonly buffer Uvs { vec2 uvs[]; };

layout(location = 1) in uint tangent_frame;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 color;

vec4 parameter(uint index) {
  return parameters[instances[instance_index()].parameters][index];
}

vec3 local_normal(uint instance) {
  return is_deformed(instance) ? unpack_direction(deformed_vertex(instance).normal)
                               : unpack_normal(tangent_frame);
}

vec4 local_tangent(uint instance) {
  if (is_deformed(instance)) {
    const uint bits = deformed_vertex(instance).tangent;
    return vec4(unpack_direction(bits), (bits & 1u) != 0 ? -1 : 1);
  }
  return unpack_tangent(tangent_frame, packed_position);
}

void main() {
  const Instance instance = instances[instance_index()];
  const vec4 local = local_position(instance_index());
  // The cofactors are the inverse transpose times the determinant, and exist at any scale.
  const mat3 rows = mat3(instance.transform);
  const mat3 cofactors =
      mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
  const float handedness = (instance.flags & mirrored) != 0 ? -1 : 1;
  Vertex vertex = Vertex(place(local, instance.transform),
                         normalize(local_normal(instance_index()) * cofactors) * handedness,
                         unpack_color(color), uv, vec4(0), local.xyz,
                         vec4(0, 0, 0, 1) * instance.transform);
  move_vertex(vertex);
  const float zoom = zoom_of_instance(instance_index());
  project(vertex.position, zoom);
  gl_PointSize = 1;

  given.position = vertex.position;
  given.normal = vertex.normal;
  given.color = vertex.color * instance.color;
  given.emissive = instance.emissive;
  given.factors = vec4(instance.metallic, instance.roughness, instance.opacity, 0);
  given.instance = uvec3(instance.flags | (zoom != 0 ? in_foreground : 0),
                         visible[gl_InstanceIndex] >> level_shift, instance.parameters);
#ifdef USER_SHADER
  given.custom = vertex.custom;
#endif

  if (textured) {
    const uint index = bitfieldExtract(instance.material, 0, int(lens_shift));
    const uint present = materials[index].present;
    const Map base = materials[index].maps[base_color_map];
    const vec4 tangent = local_tangent(instance_index());
    vec4 uvs = vertex.uv.xyxy;
    if ((instance.flags & has_second_uvs) != 0) {
      uvs.zw = Uvs(instance.second_uvs).uvs[gl_VertexIndex];
    }
    given.tangent = vec4(tangent.xyz * rows, tangent.w * handedness);
    given.uvs = uvs;
    given.base_uv = map_uv(base, has_map(present, base_color_map + second_uv_shift), uvs);
    given.factors.w = materials[index].alpha_cutoff;
    given.material = uvec4(index, present, base.image, base.filtering);
  }
}
