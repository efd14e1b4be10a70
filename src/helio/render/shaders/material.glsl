// A pixel's surface, from its material and then the user's shader.

#define VARYING in
#include "surface_varyings.glsl"

vec4 parameter(uint index) {
  return parameters[given.instance.z][index];
}

bool has(uint map) {
  return textured && has_map(given.material.y, map);
}

vec4 sample_map(uint which) {
  const Map map = materials[given.material.x].maps[which];
  return texture(TABLE_TEXTURE(map.image, map.filtering),
                 map_uv(map, has(which + second_uv_shift), given.uvs));
}

// The mesh's own, on the side that is seen. It is set as the surface is read.
vec3 facing_normal;

vec3 find_facing_normal() {
  // A quad is of one triangle, so all of it takes the same branch.
  if ((given.instance.x & faceted) != 0) {
    const vec3 of_face = cross(normalize(dFdy(given.position)), normalize(dFdx(given.position)));
    if (dot(of_face, of_face) > 0) {
      return normalize(of_face);
    }
  }
  return normalize(given.normal) * (gl_FrontFacing ? 1 : -1);
}

vec3 mapped_normal(Surface surface) {
  vec3 bump = sample_map(normal_map).xyz * 2 - 1;
  if (bump.z == -1) {  // The map has only X and Y, as BC5 does.
    bump.z = sqrt(max(1 - dot(bump.xy, bump.xy), 0));
  }
  bump.xy *= materials[given.material.x].normal_scale;
  const vec3 bitangent = cross(surface.normal, surface.tangent.xyz) * surface.tangent.w;
  return normalize(mat3(surface.tangent.xyz, bitangent, surface.normal) * bump);
}

Surface find_surface() {
  facing_normal = find_facing_normal();
  Surface surface = Surface(given.color, facing_normal, given.factors.x, given.factors.y, 1,
                            given.emissive, given.position, direction_to_eye(given.position),
                            vec4(0), vec2(0), vec2(0), gl_FragCoord.xy / frame.size, vec4(0));
  if (textured) {
    // A back face has the whole frame reversed.
    const vec3 along = given.tangent.xyz - surface.normal * dot(surface.normal, given.tangent.xyz);
    surface.tangent = vec4(along * inversesqrt(max(dot(along, along), 1e-20)), given.tangent.w) *
                      (gl_FrontFacing ? 1 : -1);
    surface.uv = given.uvs.xy;
    surface.second_uv = given.uvs.zw;
  }
  if (has(base_color_map)) {
    surface.color *= texture(TABLE_TEXTURE(given.material.z, given.material.w), given.base_uv);
  }
  if (has(metallic_roughness_map)) {
    const vec4 texel = sample_map(metallic_roughness_map);
    surface.metallic *= texel.b;
    surface.roughness *= texel.g;
  }
  if (has(normal_map)) {
    surface.normal = mapped_normal(surface);
  }
  if (has(occlusion_map)) {
    surface.occlusion =
        mix(1, sample_map(occlusion_map).r, materials[given.material.x].occlusion_strength);
  }
  if (has(emissive_map)) {
    surface.emissive *= sample_map(emissive_map).rgb;
  }
#ifdef USER_SHADER
  surface.custom = given.custom;
  paint_surface(surface);
  surface.normal = normalize(surface.normal);
  surface.metallic = clamp(surface.metallic, 0, 1);
#endif
  return surface;
}

bool is_cut_out(Surface surface) {
  return textured && given.factors.w > 0 && surface.color.a < given.factors.w;
}
