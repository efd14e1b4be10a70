// What surface.vert hands on; define VARYING as `in` or `out`. A material's factors and its base
// colour map come this way, so that most pixels read no buffer.

layout(location = 0) VARYING Varyings {
  vec3 position;
  vec3 normal;
  centroid vec4 color;
  vec4 tangent;
  vec4 uvs;  // The first set, and the second.
  vec2 base_uv;
  flat vec3 emissive;
  flat vec4 factors;    // Metallic, roughness, opacity, alpha cutoff.
  flat uvec3 instance;  // Its flags, its level of detail and its row of parameters.
  flat uvec4 material;  // Its index, the maps present, the base colour's image and sampler.
#ifdef USER_SHADER
  vec4 custom;
#endif
} given;
