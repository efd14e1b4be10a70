// glTF's metallic-roughness model: Lambert under a GGX lobe, with Smith's height-correlated
// visibility and Schlick's Fresnel term. The including shader declares `environment`.

const float dielectric_reflectance = 0.04;

struct Shading {
  vec3 normal;
  vec3 to_eye;
  float n_dot_v;
  vec3 base;
  float metallic;
  float roughness;
};

// The light that goes to the eye, for each unit that arrives from `to_light`.
vec3 reflect_light(Shading point, vec3 to_light) {
  const vec3 halfway = normalize(to_light + point.to_eye);
  const float n_dot_l = max(dot(point.normal, to_light), 0);
  const float n_dot_h = max(dot(point.normal, halfway), 0);
  const float grazing = 1 - clamp(dot(point.to_eye, halfway), 0, 1);
  const float schlick = squared(squared(grazing)) * grazing;

  const float alpha2 = squared(squared(point.roughness));
  const float distribution = alpha2 / (pi * squared(squared(n_dot_h) * (alpha2 - 1) + 1));
  const float visibility =
      0.5 / (n_dot_l * sqrt(mix(squared(point.n_dot_v), 1, alpha2)) +
             point.n_dot_v * sqrt(mix(squared(n_dot_l), 1, alpha2)));

  const vec3 reflectance = mix(vec3(dielectric_reflectance), point.base, point.metallic);
  const vec3 specular = mix(reflectance, vec3(1), schlick) * (distribution * visibility);
  const float diffuse = (1 - point.metallic) * (1 - mix(dielectric_reflectance, 1, schlick)) / pi;
  return (point.base * diffuse + specular) * n_dot_l;
}

// The share of an even sky that the lobe reflects. It includes the light that bounces more than once
// among the facets, by Fdez-Agüera's series, without which a rough metal would be too dark.
vec3 lobe_share(vec3 reflectance, vec2 integrals) {
  const vec3 once = reflectance * integrals.x + integrals.y;
  const vec3 again = (1 - integrals.x - integrals.y) * mix(reflectance, vec3(1), 1.0 / 21);
  return once / (1 - again);
}

vec3 sample_environment(uint tile, vec2 point) {
  return textureLod(environment, tile_uv(tile, point), 0).rgb;
}

// The sky's light that goes to the eye. The diffuse layer gets what the lobe leaves, so a white
// surface neither gains nor loses.
vec3 reflect_sky(Shading point) {
  // A wider lobe leans to the normal.
  const vec3 mirror = reflect(-point.to_eye, point.normal);
  const vec2 seen = to_octahedron(mix(mirror, point.normal, squared(squared(point.roughness))));
  const float level = point.roughness * roughest_tile;
  const uint tile = min(uint(level), roughest_tile - 1);
  // The lobe's width goes by the square of the roughness.
  const vec3 mirrored = mix(sample_environment(tile, seen), sample_environment(tile + 1, seen),
                            (squared(level) - tile * tile) / (2 * tile + 1));
  const vec3 matte = sample_environment(matte_tile, to_octahedron(point.normal));
  const vec2 integrals = sample_environment(lobe_tile, vec2(point.n_dot_v, point.roughness)).xy;

  const vec3 dielectric =
      mix(point.base * matte, mirrored, lobe_share(vec3(dielectric_reflectance), integrals));
  const vec3 metal = mirrored * lobe_share(min(point.base, 1), integrals);
  return mix(dielectric, metal, point.metallic);
}
