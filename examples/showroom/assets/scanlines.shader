// An old monitor: green, with lines that crawl.

uniform vec3 phosphor = vec3(0.5, 1.6, 0.7);
uniform float lines = 36;

vec3 post(vec2 uv) {
  const float light = dot(scene_color(uv), vec3(0.21, 0.72, 0.07));
  return phosphor * (0.02 + light) * (0.8 + 0.2 * sin(6.283 * uv.y * lines - 5 * seconds()));
}
