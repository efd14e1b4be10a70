// Reads the depth buffer, which has several samples a pixel if MULTISAMPLED is defined.

#include "frame.glsl"

#ifdef MULTISAMPLED
layout(set = 0, binding = 1) uniform sampler2DMS depth_buffer;
#define SAMPLE_COUNT textureSamples(depth_buffer)
#else
layout(set = 0, binding = 1) uniform sampler2D depth_buffer;
#define SAMPLE_COUNT 1
#endif

float farthest_z(ivec2 pixel) {
  float z = 1;
  for (int index = 0; index < SAMPLE_COUNT; ++index) {
    z = min(z, texelFetch(depth_buffer, min(pixel, ivec2(frame.size) - 1), index).r);
  }
  return z;
}
