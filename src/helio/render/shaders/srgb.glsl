vec3 encode_srgb(vec3 color) {
  return mix(1.055 * pow(color, vec3(1 / 2.4)) - 0.055, 12.92 * color,
             lessThanEqual(color, vec3(0.0031308)));
}
