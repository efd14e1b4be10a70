// How much of a light a point sees. The including shader declares `sun_shadows`, in which the
// cascades lie side by side, and `lamp_shadows`.

// Stepping out along the normal by this many texels keeps the filter from finding the surface itself.
const float step_out = 1.5;

// A tent filter over 4×4 texels. Each bilinear comparison covers 2×2 of them, and is placed so that
// the hardware's weights are the tent's.
float filter_shadow(sampler2DShadow map, vec2 texels, float z) {
  const vec2 corner = floor(texels + 0.5);
  const vec2 part = texels + 0.5 - corner;
  const vec2 low_weight = 3 - 2 * part;
  const vec2 high_weight = 1 + 2 * part;
  const vec2 to_uv = 1.0 / textureSize(map, 0);
  const vec2 low = (corner - 1.5 + (2 - part) / low_weight) * to_uv;
  const vec2 high = (corner + 0.5 + part / high_weight) * to_uv;
  return (low_weight.x * low_weight.y * textureLod(map, vec3(low, z), 0) +
          high_weight.x * low_weight.y * textureLod(map, vec3(high.x, low.y, z), 0) +
          low_weight.x * high_weight.y * textureLod(map, vec3(low.x, high.y, z), 0) +
          high_weight.x * high_weight.y * textureLod(map, vec3(high, z), 0)) / 16;
}

// The finest cascade that holds the point decides. Near its rim it hands over to the next, and the
// last hands over to no shadow at all.
float sun_visibility(vec3 position, vec3 normal) {
  const float rim = 0.99;
  const float handover = 0.06;
  const vec3 point = mat3(frame.sun_space) * position;
  const vec3 offset = mat3(frame.sun_space) * normal * (step_out * 2 / frame.shadow_size);

  float light = 0;
  float undecided = 1;
  for (uint cascade = 0; cascade < frame.cascade_count; ++cascade) {
    const vec3 local = (point - frame.cascades[cascade].xyz) * frame.cascades[cascade].w + offset;
    const float outermost = max(max(abs(local.x), abs(local.y)), abs(local.z));
    const float share = undecided * clamp((rim - outermost) / handover, 0, 1);
    if (share > 0) {
      const vec3 unit = local * 0.5 + 0.5;
      light += share *
               filter_shadow(sun_shadows, (unit.xy + vec2(cascade, 0)) * frame.shadow_size, unit.z);
      undecided -= share;
    }
  }
  return light + undecided;
}

// A cube's faces are in the order +X, -X, +Y, -Y, +Z, -Z.
float lamp_visibility(Light light, vec3 position, vec3 normal) {
  const float one_step = 1.0 / 65535;
  const vec3 point =
      position + normal * (step_out * light.texel * distance(position, light.position));
  uint index = light.first_vantage;
  if (light.faces != 1) {
    const vec3 away = point - light.position;
    const vec3 size = abs(away);
    const uint axis = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    index += 2 * axis + ((axis == 0 ? away.x : axis == 1 ? away.y : away.z) < 0 ? 1 : 0);
  }
  const vec4 clip = vantages[index].to_clip * vec4(point, 1);
  const vec4 region = vantages[index].region;
  const vec2 texels = clamp((clip.xy / clip.w * 0.5 + 0.5) * region.zw, vec2(2), region.zw - 2);
  return filter_shadow(lamp_shadows, region.xy + texels, clip.z / clip.w + one_step);
}
