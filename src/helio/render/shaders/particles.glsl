// A particle is stored as it was born, and where it has got to follows from its age. So its path is
// the same at any frame rate.

// Times are counted round a clock of this many seconds, which keeps them exact in a long run.
const float clock_length = 1024;

struct Particle {
  vec3 position;
  float birth;
  vec3 velocity;
  float lifetime;
};

// Four numbers from 0 to 1, by the PCG hash of Jarzynski and Olano.
vec4 random_numbers(uvec4 seed) {
  seed = seed * 1664525u + 1013904223u;
  for (uint pass = 0; pass < 2; ++pass) {
    seed.x += seed.y * seed.w;
    seed.y += seed.z * seed.x;
    seed.z += seed.x * seed.y;
    seed.w += seed.y * seed.z;
    seed ^= seed >> 16;
  }
  return vec4(seed >> 8) / (1 << 24);
}
