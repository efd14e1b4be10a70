// The wind that the sea and the trees share: from -1 to 1, in swells that roll over the isle.
float gust(vec2 place, float time) {
  const float along = dot(place, vec2(0.21, 0.12));
  return 0.65 * sin(1.3 * time - along) + 0.35 * sin(2.3 * time - 1.7 * along + 0.2 * place.y);
}
