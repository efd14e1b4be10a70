#version 460

layout(location = 0) in float opacity;
layout(location = 0) out vec4 result;

void main() {
  result = vec4(opacity);
}
