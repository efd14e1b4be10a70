// The functions of api.glsl. Each stage defines `parameter`, and defines HAS_SCENE if it has the
// samplers `scene_depths` and `scene_colors`.

float seconds() {
  return frame.seconds;
}

vec3 eye_position() {
  return frame.eye;
}

vec3 to_sun() {
  return frame.to_sun;
}

vec3 sun_color() {
  return frame.sun_color;
}

vec2 screen_size() {
  return frame.size;
}

vec3 to_screen(vec3 position) {
  const vec4 clip = frame.view_projection * vec4(position, 1);
  return vec3(clip.xy / clip.w * 0.5 + 0.5, depth_of(position));
}

float scene_depth(vec2 uv) {
#ifdef HAS_SCENE
  if (HAS_SCENE) {
    return textureLod(scene_depths, uv, 0).r;
  }
#endif
  return depth_from_z(0);
}

vec3 scene_position(vec2 uv) {
  return frame.eye + offset_at(uv * 2 - 1, scene_depth(uv));
}

vec3 scene_color(vec2 uv) {
#ifdef HAS_SCENE
  if (HAS_SCENE) {
    return textureLod(scene_colors, uv, 0).rgb / max(frame.exposure, 1e-20);
  }
#endif
  return vec3(0);
}
