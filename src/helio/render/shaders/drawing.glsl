// What the shaders that draw meshes share, for the camera and for shadows.

#include "frame.glsl"
#include "parameters.glsl"
#include "scene.glsl"

layout(constant_id = 0) const bool textured = true;
layout(constant_id = 1) const bool blended = false;
layout(constant_id = 2) const bool counts_overdraw = false;

layout(set = 0, binding = 1) uniform Vantages { Vantage vantages[max_vantages]; };
layout(set = 0, binding = 3) readonly buffer Instances { Instance instances[]; };
layout(set = 0, binding = 4) readonly buffer Visible { uint visible[]; };
layout(set = 0, binding = 5) readonly buffer Materials { Material materials[]; };
