#version 460
#extension GL_EXT_nonuniform_qualifier : require

#include "atmosphere.glsl"

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

// In radians, and about four times the real one, which would be a few pixels.
const float sun_radius = 0.02;
const vec2 wind = vec2(0.011, 0.004);  // Cloud widths a second.

// Value noise from 0 to 1, on a lattice that is hashed with integers and so is the same everywhere.
float noise(vec2 point) {
  const vec2 cell = floor(point);
  const vec2 blend = smoothstep(0, 1, point - cell);
  const uvec2 corner = uvec2(ivec2(cell));
  uvec4 hash = (corner.x + uvec4(0, 1, 0, 1)) * 0x9e3779b1u ^
               (corner.y + uvec4(0, 0, 1, 1)) * 0x85ebca77u;
  hash = (hash ^ (hash >> 15)) * 0x2c1b3c6du;
  const vec4 values = vec4(ivec4(hash >> 16)) / 65535;
  const vec2 rows = mix(values.xz, values.yw, blend.x);
  return mix(rows.x, rows.y, blend.y);
}

// A layer overhead, as colour and cover.
vec4 clouds(vec3 direction) {
  // Adding to the height curves the layer down to the horizon, as the earth's curve does.
  const vec2 point = direction.xz / (direction.y + 0.18) * 1.7 + wind * frame.seconds;
  const mat2 octave = mat2(1.7, 1.3, -1.3, 1.7);  // Turning hides the lattice.
  const float bulk = noise(point);
  const float density = 0.54 * bulk + 0.27 * noise(octave * point) +
                        0.13 * noise(octave * octave * point) +
                        0.06 * noise(octave * octave * octave * point);
  const float depth = density - mix(0.78, 0.12, frame.clouds);
  const float cover = smoothstep(0, 0.13, depth) * smoothstep(0, 0.2, direction.y) *
                      min(frame.clouds * 10, 1);
  // The side is dark where there is more cloud towards the sun, and so is a thick middle.
  const float towards_sun = noise(point + frame.to_sun.xz * 0.35) - bulk;
  const float lit = clamp(0.85 - 1.3 * towards_sun - 1.6 * depth, 0.1, 1);
  const vec3 skylight = 0.75 * mix(frame.horizon, frame.zenith, 0.25);
  return vec4(skylight + (frame.sun_color * 0.2 + 2 * sun_glow(direction)) * lit, cover);
}

vec3 sky_with_weather(vec3 direction) {
  vec3 color = sky_gradient(direction.y) + sun_glow(direction);
  const float disc = 1 - smoothstep(0.8, 1, distance(direction, frame.to_sun) / sun_radius);
  color += frame.sun_color * (8 * disc * smoothstep(-0.005, 0.005, direction.y));
  if (frame.clouds > 0 && direction.y > 0) {
    const vec4 cloud = clouds(direction);
    color = mix(color, cloud.rgb, cloud.a);
  }
  return color;
}

void main() {
  const vec3 direction = normalize(offset_at((uv * 2 - 1) * (1 - frame.orthographic), 1));
  vec3 color = vec3(0);
  if (frame.show == show_lit && sky_has_texture()) {
    color = sky_light(direction, 2 * min(length(frame.down), 1) / frame.size.y);
  } else if (frame.show == show_lit) {
    color = sky_with_weather(direction);
  }
  result = vec4(min(color * frame.exposure, brightest), 1);
}
