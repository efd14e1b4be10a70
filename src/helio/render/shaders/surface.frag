#version 460
#extension GL_EXT_nonuniform_qualifier : require

#include "drawing.glsl"
#include "lights.glsl"
#include "textures.glsl"

layout(set = 0, binding = 4) uniform sampler2DShadow shadow_map;
layout(set = 0, binding = 5) uniform Lights { Light lights[max_lights]; };
layout(set = 0, binding = 6) readonly buffer Tiles { uint tiles[]; };

#include "atmosphere.glsl"
#include "brdf.glsl"
#include "sun_shadow.glsl"

#define VARYING in
#include "surface_varyings.glsl"

layout(location = 0) out vec4 result;

// Below this, the highlight of a light with no size falls between pixels.
const float least_roughness = 0.06;
// Far past white, and far from overflowing a half float.
const float brightest = 256;

bool has(uint map) {
  return textured && has_map(surface.material.y, map);
}

vec4 sample_map(uint which) {
  const Map map = materials[surface.material.x].maps[which];
  const vec2 uv = has(which + second_uv_shift) ? surface.uvs.zw : surface.uvs.xy;
  return sample_table(map.image, map.filtering, map_uv(map, uv));
}

vec3 mapped_normal(vec3 normal) {
  vec3 bump = sample_map(normal_map).xyz * 2 - 1;
  if (bump.z == -1) {  // The map has only X and Y, as BC5 does.
    bump.z = sqrt(max(1 - dot(bump.xy, bump.xy), 0));
  }
  bump.xy *= materials[surface.material.x].normal_scale;
  const vec3 along = surface.tangent.xyz - normal * dot(normal, surface.tangent.xyz);
  const vec3 tangent = along * inversesqrt(max(dot(along, along), 1e-20));
  const vec3 bitangent = cross(normal, tangent) * surface.tangent.w;
  return normalize(mat3(tangent, bitangent, normal) * bump);
}

// The falloff and the cone are those of KHR_lights_punctual.
vec3 shine(Light light, Shading point) {
  vec3 to_light = -light.direction;
  float strength = 1;
  if (light.range != 0) {
    const vec3 offset = light.position - surface.position;
    const float distance2 = max(dot(offset, offset), 1e-4);
    to_light = offset * inversesqrt(distance2);
    const float cone = dot(-to_light, light.direction) * light.cone_scale + light.cone_offset;
    strength = max(1 - squared(distance2 / squared(light.range)), 0) / distance2 *
               squared(clamp(cone, 0, 1));
  }
  if (strength <= 0 || dot(to_light, point.normal) <= 0) {
    return vec3(0);
  }
  return reflect_light(point, to_light) * light.color * strength;
}

vec3 direct_light(Shading point, vec3 face_normal) {
  vec3 total = vec3(0);
  if (dot(point.normal, frame.to_sun) > 0) {
    total = reflect_light(point, frame.to_sun) * frame.sun_color *
            sun_visibility(surface.position, face_normal);
  }
  const uvec2 tile = uvec2(gl_FragCoord.xy) / tile_size;
  const uint first_word = (tile.y * frame.tile_columns + tile.x) * tile_words;
  for (uint first = 0; first < frame.light_count; first += 32) {
    const uint mask = tiles[first_word + first / 32];
    if (mask != 0) {
      // Walking the set bits would take fewer turns. But this index is the same for every pixel,
      // so a light is loaded once for a whole SIMD group, and not once for each lane.
      for (uint bit = 0; bit < min(32, frame.light_count - first); ++bit) {
        if ((mask & (1u << bit)) != 0) {
          total += shine(lights[first + bit], point);
        }
      }
    }
  }
  return total;
}

vec3 shade(vec3 base, vec3 to_eye) {
  vec2 metallic_roughness = surface.factors.xy;
  if (has(metallic_roughness_map)) {
    metallic_roughness *= sample_map(metallic_roughness_map).bg;
  }
  float occlusion = 1;
  if (has(occlusion_map)) {
    occlusion =
        mix(1, sample_map(occlusion_map).r, materials[surface.material.x].occlusion_strength);
  }
  vec3 emissive = surface.emissive;
  if (has(emissive_map)) {
    emissive *= sample_map(emissive_map).rgb;
  }
  const vec3 normal = normalize(surface.normal);
  const float side = gl_FrontFacing ? 1 : -1;

  Shading point;
  point.normal = normal * side;
  if (has(normal_map)) {
    point.normal = mapped_normal(normal) * side;
  }
  point.to_eye = to_eye;
  point.n_dot_v = clamp(dot(point.normal, to_eye), 1e-4, 1);
  point.diffuse = base * (1 - metallic_roughness.x);
  point.reflectance = mix(vec3(dielectric_reflectance), base, metallic_roughness.x);
  point.roughness = clamp(metallic_roughness.y, least_roughness, 1);
  return emissive + direct_light(point, normal * side) +
         reflect_sky(point) * (frame.ambient * occlusion);
}

void main() {
  vec4 base = surface.color;
  if (has(base_color_map)) {
    base *= sample_table(surface.material.z, surface.material.w, surface.base_uv);
  }
  if (masked && base.a < surface.factors.w) {
    discard;
  }
  const float range = distance(frame.eye, surface.position);
  const vec3 to_eye = (frame.eye - surface.position) / range;
  vec3 color = base.rgb;
  if ((surface.flags & unlit) == 0) {
    color = shade(base.rgb, to_eye);
  }
  color = mix(frame.horizon + sun_glow(-to_eye), color, exp2(frame.fog * range));

  float alpha = 1;
  if (blended) {
    alpha = clamp(surface.factors.z * ((surface.flags & uses_alpha) != 0 ? base.a : 1), 0, 1);
  }
  result = vec4(clamp(color * frame.exposure, 0, brightest) * alpha, alpha);
}
