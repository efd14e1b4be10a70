// A cone of lit air. It fades towards its far end and its outline, so that it has no edge.

void vertex(inout Vertex v) {
  v.custom.x = v.local_position.y + 0.5;  // 1 at the tip.
}

void surface(inout Surface s) {
  s.color.a *= s.custom.x * s.custom.x * pow(abs(dot(s.normal, s.to_eye)), 1.5);
}
