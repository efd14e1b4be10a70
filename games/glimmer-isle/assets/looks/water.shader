// The sea. It knows nothing of the isle: the shoreline is wherever the ground behind it is shallow.

#include "gusts.glsl"

uniform sampler2D ripples;
uniform float wave_height = 0.07;
uniform vec3 absorption = vec3(1.0, 0.2, 0.1);  // In each metre.
uniform vec3 shallow_color = vec3(0.01, 0.3, 0.3);
uniform vec3 deep_color = vec3(0.004, 0.085, 0.2);
uniform float deep = 2.8;  // Nothing further down shows.
uniform float foam_depth = 0.42;

void vertex(inout Vertex v) {
  // Far out, the triangles are too large for waves.
  const float near = 1 - smoothstep(64, 74, length(v.position.xz));
  v.position.y += wave_height * near * gust(v.position.xz * 2.2, seconds() * 0.8);
}

// Two sizes of ripple, which drift across each other.
vec2 slope_at(vec2 place) {
  const vec2 broad = texture(ripples, place / 17 + seconds() * vec2(0.012, 0.008)).xy;
  const vec2 fine = texture(ripples, place.yx / 4.3 - seconds() * vec2(0.02, -0.031)).yx;
  return (broad * 2 - 1) * 0.55 + (fine * 2 - 1) * 0.6;
}

// What the picture has along a ray, and how far that can be trusted.
vec4 reflection(vec3 from, vec3 ray) {
  vec3 seen;
  for (float reach = 0.4; reach < 3000; reach *= reach < 70 ? 1.45 : 12) {
    seen = to_screen(from + ray * reach);
    const float behind = seen.z - scene_depth(seen.xy);
    if (behind > 0 && (behind < 0.45 * reach + 0.3 || reach > 70)) {
      const vec2 margin = min(seen.xy, 1 - seen.xy);
      const bool is_near_thing = reach > 70 && scene_depth(seen.xy) < 25;
      return vec4(scene_color(seen.xy), is_near_thing ? 0 : smoothstep(0, 0.03, min(margin.x, margin.y)));
    }
  }
  return vec4(0);
}

// A rim along the shore, and thinner lines that roll in towards it.
float foam_at(float depth, vec2 slope) {
  const float out_to_sea = depth / foam_depth + 1.6 * slope.x;
  const float line = smoothstep(0.72, 0.9, sin(5.5 * out_to_sea + 1.4 * seconds() + 9 * slope.y));
  return max(1 - smoothstep(0.16, 0.24, out_to_sea), 0.8 * line * (1 - smoothstep(0.3, 1.5, out_to_sea)));
}

void surface(inout Surface s) {
  const vec2 slope = slope_at(s.position.xz);
  const float away = to_screen(s.position).z;
  s.normal = normalize(vec3(slope.x, 1 + away / 60, slope.y));

  // Ripples bend the view of the bed, but never onto what stands before the water.
  const vec2 bent = s.screen_uv + slope * 0.22 / max(away, 4);
  const vec2 uv = scene_depth(bent) > away ? bent : s.screen_uv;
  const vec3 bed = scene_position(uv);
  const float depth = max(s.position.y - bed.y, 0);
  const vec3 through = exp(-absorption * (depth + 0.25 * distance(bed, s.position))) *
                       (1 - smoothstep(0.4 * deep, deep, depth));

  const float mirror = 0.04 + 0.96 * pow(1 - clamp(dot(s.normal, s.to_eye), 0, 1), 5);
  const vec3 ray = reflect(-s.to_eye, normalize(s.normal + vec3(0, 1.5, 0)));
  const vec4 mirrored = reflection(s.position, vec3(ray.x, abs(ray.y), ray.z));
  const float foam = foam_at(s.position.y - scene_position(s.screen_uv).y, slope);

  const vec3 body = mix(shallow_color, deep_color, smoothstep(0, deep, depth));
  const vec3 below = mix(body, scene_color(uv), through) + 0.35 * body * smoothstep(0, 0.4, depth);
  s.emissive = mix(mix(below, mirrored.rgb * mirrored.a, mirror), vec3(0.3, 0.34, 0.34), foam);
  s.occlusion = mix(1 - mirrored.a, 1, foam);  // Where the picture has nothing, the sky is mirrored.
  s.color = vec4(mix(0.3 * body * (1 - through), vec3(0.8), foam), 1);
  s.roughness = mix(0.14, 0.9, foam);
}
