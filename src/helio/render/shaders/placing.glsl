// Where a vertex goes. Surfaces are shaded where they are exactly at the depth that was drawn
// before, so every stage that draws meshes must come to the same bits.

#include "deformed.glsl"
#include "vertex.glsl"

layout(set = 0, binding = 6) readonly buffer DeformedVertices { Deformed deformed_vertices[]; };

layout(push_constant) uniform Constants { uint vantage; };

layout(location = 0) in uvec2 packed_position;

invariant gl_Position;

uint instance_index() {
  return bitfieldExtract(visible[gl_InstanceIndex], 0, int(level_shift));
}

bool is_deformed(uint instance) {
  return (instances[instance].flags & deformed) != 0;
}

Deformed deformed_vertex(uint instance) {
  return deformed_vertices[instances[instance].grid_step + gl_VertexIndex];
}

vec4 local_position(uint instance) {
  if (is_deformed(instance)) {
    const Deformed vertex = deformed_vertex(instance);
    return vec4(vertex.x, vertex.y, vertex.z, 1);
  }
  const float step = uintBitsToFloat(instances[instance].grid_step);
  return unpack_position(packed_position, vec4(instances[instance].grid_origin, step));
}

vec3 place(vec4 local, mat3x4 transform) {
  precise const vec3 world = local * transform;
  return world;
}

// Zero unless it is drawn in the foreground.
float zoom_of_instance(uint instance) {
  return vantage == 0 ? foreground_zoom(instances[instance].material >> lens_shift) : 0;
}

void project(vec3 world, float zoom) {
  precise vec4 clip = vantages[vantage].to_clip * vec4(world, 1);
  if (zoom != 0) {
    clip = project_foreground(world, zoom);
  }
  gl_Position = clip;
}
