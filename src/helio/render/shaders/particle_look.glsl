// One emitter's draw. It mirrors `ParticleLook` in detail/shader_data.hpp.

layout(push_constant) uniform Look {
  vec4 color;
  vec4 end_color;
  vec3 acceleration;
  float drag;
  float size;
  float end_size;
  float stretch;
  float variation;
  uint first_number;
  uint ring_start;
  uint ring_size;
  float now;
  uvec2 image;  // And its sampler.
  uint has_image;
  float cover;  // 0 adds to what is behind.
} look;

layout(location = 0) VARYING Varyings {
  vec2 corner;
  flat vec4 color;    // Premultiplied.
  flat vec2 placing;  // Its depth, and its radius.
} particle;
