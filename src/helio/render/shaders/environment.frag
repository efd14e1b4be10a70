// Fills one tile of environment.glsl, by importance sampling.
#version 460
#extension GL_EXT_nonuniform_qualifier : require

#include "atmosphere.glsl"
#include "environment.glsl"

layout(push_constant) uniform Constants {
  uint tile;
  uint samples;
};

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

// Hammersley's points, as a direction about Z and a share.
vec3 sample_point(uint index) {
  const float turn = 2 * pi * float(bitfieldReverse(index) >> 8) / (1 << 24);
  return vec3(cos(turn), sin(turn), (index + 0.5) / samples);
}

// A halfway vector of the GGX lobe about Z.
vec3 sample_lobe(vec3 point, float alpha2) {
  const float cosine2 = min((1 - point.z) / (1 + (alpha2 - 1) * point.z), 1);
  return vec3(point.xy * sqrt(1 - cosine2), sqrt(cosine2));
}

mat3 frame_about(vec3 normal) {
  const vec3 side = normalize(cross(abs(normal.y) < 0.999 ? vec3(0, 1, 0) : vec3(1, 0, 0), normal));
  return mat3(side, cross(normal, side), normal);
}

// Each sample is blurred over its own part of the sphere, so that a small sun makes no speckles.
vec3 sample_sky(vec3 direction, float density) {
  return sky_light(direction, 1.3 / sqrt(samples * density));
}

vec3 mirrored_light(vec3 normal, float roughness) {
  const float alpha2 = squared(squared(roughness));
  const mat3 axes = frame_about(normal);
  vec4 sum = vec4(0);
  for (uint index = 0; index < samples; ++index) {
    const vec3 halfway = sample_lobe(sample_point(index), alpha2);
    const vec3 to_light = reflect(vec3(0, 0, -1), halfway);
    const float density = alpha2 / (4 * pi * squared(squared(halfway.z) * (alpha2 - 1) + 1));
    sum += vec4(sample_sky(axes * to_light, density), 1) * max(to_light.z, 0);
  }
  return sum.rgb / sum.a;
}

vec3 matte_light(vec3 normal) {
  const mat3 axes = frame_about(normal);
  vec3 sum = vec3(0);
  for (uint index = 0; index < samples; ++index) {
    const vec3 point = sample_point(index);
    sum += sample_sky(axes * vec3(point.xy * sqrt(point.z), sqrt(1 - point.z)), 1 / pi);
  }
  // The eye discounts much of the colour of daylight. With all of it, grey things look blue.
  const float saturation = sky_has_texture() ? 1 : 0.5;
  return mix(vec3(dot(sum, vec3(0.2126, 0.7152, 0.0722))), sum, saturation) / samples;
}

// Of a white sky, the lobe reflects x times the head-on reflectance, plus y.
vec2 lobe_integrals(float n_dot_v, float roughness) {
  const float alpha2 = squared(squared(roughness));
  const vec3 to_eye = vec3(sqrt(1 - squared(n_dot_v)), 0, n_dot_v);
  vec2 sum = vec2(0);
  for (uint index = 0; index < samples; ++index) {
    const vec3 halfway = sample_lobe(sample_point(index), alpha2);
    const float n_dot_l = max(reflect(-to_eye, halfway).z, 0);
    const float v_dot_h = clamp(dot(to_eye, halfway), 0, 1);
    const float visibility = 0.5 / (n_dot_l * sqrt(mix(squared(n_dot_v), 1, alpha2)) +
                                    n_dot_v * sqrt(mix(squared(n_dot_l), 1, alpha2)) + 1e-9);
    const float schlick = squared(squared(1 - v_dot_h)) * (1 - v_dot_h);
    sum += vec2(1 - schlick, schlick) * (4 * visibility * n_dot_l * v_dot_h / halfway.z);
  }
  return sum / samples;
}

void main() {
  const float side = tile_place(tile).y;
  const vec2 point = clamp((uv * side - 0.5) / (side - 1), 0, 1);
  const vec3 direction = from_octahedron(point);
  vec3 light;
  if (tile == 0) {
    light = sky_light(direction, pi / side);
  } else if (tile <= roughest_tile) {
    light = mirrored_light(direction, float(tile) / roughest_tile);
  } else if (tile == matte_tile) {
    light = matte_light(direction);
  } else {
    light = vec3(lobe_integrals(max(point.x, 0.02), point.y), 0);
  }
  result = vec4(min(light, 60000), 1);
}
