// It mirrors `OverlayQuad` in scene/overlay.hpp. Areas are left, top, right and bottom.
struct Quad {
  vec4 area;
  vec4 clip;
  vec4 color;
  vec4 border_color;
  vec4 texels;
  uint kind;
  uint source;
  float radius;
  float border;
  float blur;
};

const uint kind_glyph = 1;
const uint kind_image = 2;

layout(set = 0, binding = 0) readonly buffer Quads { Quad quads[]; };

layout(push_constant) uniform Constants {
  vec2 picture_size;
  uint filtering;
};
