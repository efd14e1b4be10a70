#version 460

layout(location = 0) out vec4 result;

void main() {
  result = vec4(0.6, 0.4, 0.2, 1);
}
