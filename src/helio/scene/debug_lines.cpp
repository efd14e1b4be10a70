#include "helio/scene/debug_lines.hpp"

#include "helio/sim/game_time.hpp"

namespace helio {

void describe(Description<LineOptions>& type) {
  type.field("color", &LineOptions::color, "White if none is given.", {.min = 0})
      .field("seconds", &LineOptions::seconds, "How long it stays after this tick.",
             {.min = 0, .max = 1e6, .unit = "s"})
      .field("through", &LineOptions::through, "Whether it shows through what is before it.");
}

void DebugLines::line(Vec3 from, Vec3 to, const LineOptions& options) {
  if (lines_.size() < most) {
    const auto ticks = static_cast<std::uint32_t>(std::lround(options.seconds * ticks_per_second));
    lines_.push_back({from, options.through ? 1U : 0U, to, ticks, options.color});
  }
}

void DebugLines::arrow(Vec3 from, Vec3 to, const LineOptions& options) {
  const Quat turn = look_rotation(to - from);
  const float head = 0.08F * glm::distance(from, to);
  line(from, to, options);
  for (const Vec2 side : {Vec2(1, 0), Vec2(-1, 0), Vec2(0, 1), Vec2(0, -1)}) {
    line(to, to + turn * Vec3(side, 2.5F) * head, options);
  }
}

void DebugLines::box(Vec3 center, Vec3 size, const LineOptions& options) {
  const auto corner = [&](int bits) {
    return center + size * (Vec3(bits & 1, (bits >> 1) & 1, bits >> 2) - 0.5F);
  };
  for (int bits = 0; bits < 8; ++bits) {
    for (const int axis : {1, 2, 4}) {
      if ((bits & axis) == 0) {
        line(corner(bits), corner(bits | axis), options);
      }
    }
  }
}

void DebugLines::sphere(Vec3 center, float radius, const LineOptions& options) {
  constexpr int pieces = 32;
  const Mat3 axes(1);
  for (int axis = 0; axis < 3; ++axis) {
    const Quat step = axis_angle(axes[axis], 2 * pi / pieces);
    Vec3 spoke = axes[(axis + 1) % 3] * radius;
    for (int piece = 0; piece < pieces; ++piece) {
      const Vec3 before = std::exchange(spoke, step * spoke);
      line(center + before, center + spoke, options);
    }
  }
}

void DebugLines::begin_tick() {
  std::erase_if(lines_, [](const DebugLine& line) { return line.ticks_left == 0; });
  for (DebugLine& line : lines_) {
    --line.ticks_left;
  }
}

}  // namespace helio
