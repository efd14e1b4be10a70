#version 460
#extension GL_EXT_buffer_reference_uvec2 : require

#include "drawing.glsl"
#include "vertex.glsl"

#define VARYING out
#include "surface_varyings.glsl"

layout(buffer_reference, buffer_reference_align = 8) readonly buffer Uvs { vec2 uvs[]; };

layout(location = 0) in uvec2 position;
layout(location = 1) in uint tangent_frame;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 color;

void main() {
  const Instance instance = instances[visible[gl_InstanceIndex]];
  surface.position = unpack_position(position, instance.grid) * instance.transform;
  gl_Position = frame.view_projection * vec4(surface.position, 1);

  // The cofactors are the inverse transpose times the determinant, and exist at any scale.
  const mat3 rows = mat3(instance.transform);
  const mat3 cofactors =
      mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
  const float handedness = (instance.flags & mirrored) != 0 ? -1 : 1;
  surface.normal = normalize(unpack_normal(tangent_frame) * cofactors) * handedness;
  surface.color = unpack_color(color) * instance.color;
  surface.emissive = instance.emissive;
  surface.factors = vec4(instance.metallic, instance.roughness, instance.opacity, 0);
  surface.flags = instance.flags;

  if (textured) {
    const uint index = instance.material;
    const Map base = materials[index].maps[base_color_map];
    const vec4 tangent = unpack_tangent(tangent_frame, position);
    surface.tangent = vec4(tangent.xyz * rows, tangent.w * handedness);
    surface.uvs = uv.xyxy;
    if (materials[index].present >> second_uv_shift != 0) {
      const int place = gl_VertexIndex + materials[index].first_second_uv;
      surface.uvs.zw = Uvs(materials[index].second_uvs).uvs[place];
    }
    surface.base_uv = map_uv(base, uv);
    surface.factors.w = materials[index].alpha_cutoff;
    surface.material = uvec4(index, materials[index].present, base.image, base.filtering);
  }
}
