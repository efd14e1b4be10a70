// Six vertices make each particle a square that faces the eye.
#version 460
#extension GL_EXT_nonuniform_qualifier : require

#include "particles.glsl"

#define VARYING out
#include "billboard.glsl"

// One emitter's draw. It mirrors `ParticleLook` in detail/shader_data.hpp.
layout(push_constant) uniform Look {
  Sheet sheet;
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
  uint seed;
} look;

layout(set = 0, binding = 1) readonly buffer Particles { Particle particles[]; };

void main() {
  const uint number = look.first_number + gl_VertexIndex / 6;
  const Particle born = particles[look.ring_start + (number & (look.ring_size - 1))];
  const float age = max(mod(look.now - born.birth + 1, clock_length) - 1, 0);
  const float life = age / born.lifetime;
  if (life >= 1) {
    gl_Position = vec4(2, 2, 2, 1);
    return;
  }
  // The solution of v' = a - k v, and for a small k t its series.
  const float slowed = look.drag * age;
  const float coast = slowed < 0.01 ? age * (1 - slowed / 2) : (1 - exp(-slowed)) / look.drag;
  const float fall = slowed < 0.01 ? age * age * (0.5 - slowed / 6) : (age - coast) / look.drag;
  const vec3 position = born.position + born.velocity * coast + look.acceleration * fall;
  const vec3 velocity = born.velocity * exp(-slowed) + look.acceleration * coast;

  const vec4 own = random_numbers(uvec4(number, floatBitsToUint(born.lifetime), 2, 0));
  const float radius = mix(look.size, look.end_size, life) * (1 - look.variation * own.x) / 2;
  const mat2x3 screen = mat2x3(normalize(frame.right), normalize(frame.down));
  const vec2 streak = velocity * screen * (look.stretch / 2);
  const vec2 up = length(streak) > 1e-6 ? normalize(streak) : vec2(0, -1);
  const vec2 corner = corner_of(gl_VertexIndex);
  const vec2 offset = corner.x * vec2(-up.y, up.x) * radius - corner.y * (up * radius + streak);
  gl_Position = frame.view_projection * vec4(position + screen * offset, 1);

  const uint frames = look.sheet.grid.x * look.sheet.grid.y;
  const float share =
      look.sheet.frame == at_random ? random_numbers(uvec4(number, look.seed, 3, 0)).x : life;
  billboard.corner = corner;
  billboard.cell = cell_of(min(uint(share * frames), frames - 1), look.sheet.grid);
  billboard.color = light_of(mix(look.color, look.end_color, life), look.sheet.cover, position);
  billboard.placing = vec2(depth_of(position), radius);
}
