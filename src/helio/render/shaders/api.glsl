// All that a user's shader can see of the engine. docs/shaders.md describes it, and users' shaders
// rest on it: add to it, and change nothing.

#include "textures.glsl"

struct Vertex {
  vec3 position;
  vec3 normal;
  vec4 color;
  vec2 uv;
  vec4 custom;
  // Changing these does nothing.
  vec3 local_position;
  vec3 origin;
};

struct Surface {
  vec4 color;
  vec3 normal;
  float metallic;
  float roughness;
  float occlusion;
  vec3 emissive;
  // Changing these does nothing.
  vec3 position;
  vec3 to_eye;
  vec4 tangent;
  vec2 uv;
  vec2 second_uv;
  vec2 screen_uv;
  vec4 custom;
};

float seconds();
vec3 eye_position();
vec3 to_sun();
vec3 sun_color();
vec2 screen_size();
vec3 to_screen(vec3 position);
float scene_depth(vec2 uv);
vec3 scene_position(vec2 uv);
vec3 scene_color(vec2 uv);

// The cook reads each uniform with this.
vec4 parameter(uint index);
