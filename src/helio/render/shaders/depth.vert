// For the depth of what has no mask and no shader of its own.
#version 460

#include "drawing.glsl"
#include "placing.glsl"

void main() {
  const uint index = instance_index();
  project(place(local_position(index), instances[index].transform), zoom_of_instance(index));
}
