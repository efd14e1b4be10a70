// Draws the eye to the middle, by dimming the corners.

uniform float strength = 0.3;

vec3 post(vec2 uv) {
  return scene_color(uv) * (1 - strength * smoothstep(0.3, 0.8, distance(uv, vec2(0.5))));
}
