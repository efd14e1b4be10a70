// The sky's own light, and the haze before things.

#include "frame.glsl"
#include "textures.glsl"

bool sky_has_texture() {
  return frame.sky_brightness >= 0;
}

// `height` is a unit direction's y.
vec3 sky_gradient(float height) {
  const float near_horizon = squared(squared(1 - abs(height)));
  return height >= 0 ? mix(frame.zenith, frame.horizon, near_horizon)
                     : mix(frame.ground, frame.horizon, squared(near_horizon));
}

// Without the sun and the clouds, and blurred over about `angle`.
vec3 sky_light(vec3 direction, float angle) {
  if (!sky_has_texture()) {
    return sky_gradient(direction.y);
  }
  const vec2 turn = frame.sky_turn;
  const vec2 level = mat2(turn.x, turn.y, -turn.y, turn.x) * direction.xz;
  const vec2 uv = vec2(atan(level.x, 1e-20 - level.y) / (2 * pi) + 0.5,
                       acos(clamp(direction.y, -1, 1)) / pi);
  const uvec2 sky = frame.sky_texture;
  const float mip = log2(angle / pi * textureSize(TABLE_TEXTURE(sky.x, sky.y), 0).y);
  return textureLod(TABLE_TEXTURE(sky.x, sky.y), uv, mip).rgb * frame.sky_brightness;
}

// Sunlight that the air scatters forwards, in a wide lobe and a narrow one.
vec3 sun_glow(vec3 direction) {
  const float wide = squared(squared(squared(max(dot(direction, frame.to_sun), 0))));
  const float narrow = squared(squared(squared(squared(wide))));
  return frame.sun_color * (0.045 * wide + 0.09 * narrow);
}

vec3 fog_color(vec3 direction) {
  return frame.horizon + sun_glow(direction);
}

// The share of a point's light that reaches the eye.
float clearness(vec3 position) {
  return exp2(frame.fog *
              (frame.orthographic != 0 ? depth_of(position) : distance(position, frame.eye)));
}
