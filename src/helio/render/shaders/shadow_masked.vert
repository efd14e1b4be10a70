#version 460

#include "drawing.glsl"
#include "vertex.glsl"

layout(push_constant) uniform Constants { uint cascade; };

layout(location = 0) in uvec2 position;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 color;

layout(location = 0) out vec3 uv_and_alpha;
layout(location = 1) flat out uvec3 base_map;  // Whether there is one, its image, its sampler.
layout(location = 2) flat out float cutoff;

void main() {
  const Instance instance = instances[visible[gl_InstanceIndex]];
  const Map map = materials[instance.material].maps[base_color_map];
  gl_Position = shadow_clip(unpack_position(position, instance.grid) * instance.transform, cascade);
  uv_and_alpha = vec3(map_uv(map, uv), color.a * instance.color.a);
  base_map = uvec3(has_map(materials[instance.material].present, base_color_map), map.image,
                   map.filtering);
  cutoff = materials[instance.material].alpha_cutoff;
}
