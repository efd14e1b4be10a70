// Each thread gives birth to one particle. It mirrors `BirthData` in detail/shader_data.hpp.
#version 460

#include "particles.glsl"

layout(local_size_x = 64) in;

// Particles of one emitter that follow one another.
struct Births {
  mat3x4 place;  // The emitter's, by rows.
  vec3 moved;    // How far it has come since the frame before.
  uint first_thread;
  vec3 volume;
  uint first_number;
  vec2 birth;   // The first one's, and the step to the next.
  vec2 behind;  // The same, for the share of `moved` that the emitter had yet to go.
  uint ring_start;
  uint ring_size;  // A power of two.
  uint seed;
  float lifetime;
  float speed;
  float spread;
  float variation;
};

layout(set = 0, binding = 0) readonly buffer AllBirths { Births all_births[]; };
layout(set = 0, binding = 1) writeonly buffer Particles { Particle particles[]; };

layout(push_constant) uniform Constants {
  uint births_count;
  uint thread_count;
};

void main() {
  const uint thread = gl_GlobalInvocationID.y * gl_NumWorkGroups.x * 64 + gl_GlobalInvocationID.x;
  if (thread >= thread_count) {
    return;
  }
  uint found = 0;
  for (uint stride = 1u << findMSB(births_count); stride != 0; stride /= 2) {
    if (found + stride < births_count && all_births[found + stride].first_thread <= thread) {
      found += stride;
    }
  }
  const Births births = all_births[found];
  const uint index = thread - births.first_thread;
  const uint number = births.first_number + index;
  const vec4 where = random_numbers(uvec4(number, births.seed, 0, 0));
  const vec4 how = random_numbers(uvec4(number, births.seed, 1, 0));

  // Heights on a sphere are spread evenly, so this fills the cone evenly.
  const float height = clamp(mix(1, cos(births.spread), how.x), -1, 1);
  const vec2 outwards = vec2(cos(radians(360) * how.y), sin(radians(360) * how.y));
  const vec3 heading = vec3(outwards * sqrt(1 - height * height), height).xzy * mat3(births.place);
  particles[births.ring_start + (number & (births.ring_size - 1))] = Particle(
      vec4((where.xyz - 0.5) * births.volume, 1) * births.place -
          births.moved * (births.behind.x + births.behind.y * index),
      births.birth.x + births.birth.y * index,
      heading / max(length(heading), 1e-20) * births.speed * (1 - births.variation * how.z),
      births.lifetime * (1 - births.variation * how.w));
}
