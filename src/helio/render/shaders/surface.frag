#version 460
#extension GL_EXT_nonuniform_qualifier : require

#include "user.glsl"

#include "drawing.glsl"
#include "lights.glsl"

layout(set = 0, binding = 7) uniform Lights { Light lights[max_lights]; };
layout(set = 0, binding = 8) readonly buffer Clusters { uint clusters[][light_words]; };
layout(set = 0, binding = 9) uniform sampler2DShadow sun_shadows;
layout(set = 0, binding = 10) uniform sampler2DShadow lamp_shadows;
layout(set = 0, binding = 11) uniform sampler2D environment;
layout(set = 0, binding = 12) uniform sampler2D occlusions;
layout(set = 0, binding = 13) uniform sampler2D scene_depths;
layout(set = 0, binding = 14) uniform sampler2D scene_colors;

#define HAS_SCENE blended
#include "api_bodies.glsl"
#include "atmosphere.glsl"
#include "environment.glsl"

#include "brdf.glsl"
#include "material.glsl"
#include "shadows.glsl"

layout(location = 0) out vec4 result;

// Below this, the highlight of a light with no size falls between pixels.
const float least_roughness = 0.06;

// The falloff and the cone are those of KHR_lights_punctual.
vec3 shine(Light light, Shading point) {
  vec3 to_light = -light.direction;
  float strength = 1;
  if (light.range != 0) {
    const vec3 offset = light.position - given.position;
    const float distance2 = max(dot(offset, offset), 1e-4);
    to_light = offset * inversesqrt(distance2);
    const float cone = dot(-to_light, light.direction) * light.cone_scale + light.cone_offset;
    strength = max(1 - squared(distance2 / squared(light.range)), 0) / distance2 *
               squared(clamp(cone, 0, 1));
  }
  if (strength <= 0 || dot(to_light, point.normal) <= 0) {
    return vec3(0);
  }
  if (light.faces != 0) {
    strength *= lamp_visibility(light, given.position, facing_normal);
  }
  return reflect_light(point, to_light) * light.color * strength;
}

bool is_in_foreground() {
  return (given.instance.x & in_foreground) != 0;
}

vec3 direct_light(Shading point, float depth) {
  vec3 total = vec3(0);
  if (dot(point.normal, frame.to_sun) > 0) {
    total = reflect_light(point, frame.to_sun) * frame.sun_color *
            sun_visibility(given.position, facing_normal);
  }
  const uint slice = slice_at(depth);
  // Through a lens of its own, a point is not in the tile that its pixel is in.
  const uint tile =
      is_in_foreground() ? slice : cluster_of_tile(uvec2(gl_FragCoord.xy) / tile_size);
  for (uint first = 0; first < frame.light_count; first += 32) {
    const uint mask = clusters[tile][first / 32] & clusters[slice][first / 32];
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

// Of the four nearest texels, those at about this depth count, so that no shade bleeds over an edge.
float ambient_occlusion(float depth) {
  if (blended || frame.occlusion_strength == 0 || is_in_foreground()) {
    return 1;
  }
  const vec2 place = (gl_FragCoord.xy - 0.5) / 2;
  const vec2 part = fract(place);
  const vec2 uv = (floor(place) + 1) / textureSize(occlusions, 0);
  const vec4 apart = abs(textureGather(occlusions, uv, 1) - depth) / depth;
  const vec4 weights = (vec4(1 - part.x, part.x, part.x, 1 - part.x) *
                        vec4(part.yy, 1 - part.yy) + 0.01) / (0.002 + apart);
  return dot(textureGather(occlusions, uv, 0), weights) / dot(weights, vec4(1));
}

vec3 shade(Surface surface) {
  const float depth = depth_of(given.position);
  const Shading point = Shading(surface.normal, surface.to_eye,
                                clamp(dot(surface.normal, surface.to_eye), 1e-4, 1),
                                surface.color.rgb, surface.metallic,
                                clamp(surface.roughness, least_roughness, 1));
  return surface.emissive + direct_light(point, depth) +
         reflect_sky(point) * (frame.ambient * surface.occlusion * ambient_occlusion(depth));
}

// White for the full mesh, and then from red round to violet.
vec3 level_color(uint level) {
  const vec3 hue = clamp(abs(mod(level * 0.75 - 0.75 + vec3(0, 4, 2), 6) - 3) - 1, 0, 1);
  return level == 0 ? vec3(1) : hue;
}

void main() {
  if (counts_overdraw) {
    result = vec4(1, 0, 0, 0);
    return;
  }
  Surface surface = find_surface();
  if (blended && is_cut_out(surface)) {
    discard;
  }
  surface.to_eye = direction_to_eye(given.position);
  if (frame.show != show_lit) {
    const float facing = 0.5 + 0.5 * abs(dot(surface.normal, surface.to_eye));
    result = vec4(frame.show == show_normals ? surface.normal * 0.5 + 0.5
                                             : level_color(given.instance.y) * facing, 1);
    return;
  }
  const uint flags = given.instance.x;
  vec3 color = surface.color.rgb;
  if ((flags & unlit) == 0) {
    color = shade(surface);
  }
  color = mix(fog_color(-surface.to_eye), color, clearness(given.position));

  float alpha = 1;
  if (blended) {
    alpha = clamp(given.factors.z * ((flags & uses_alpha) != 0 ? surface.color.a : 1), 0, 1);
  }
  result = vec4(clamp(color * frame.exposure, 0, brightest) * alpha, alpha);
}
