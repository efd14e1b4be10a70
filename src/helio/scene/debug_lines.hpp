// Lines for seeing what a game is thinking. This is presentation: the simulation adds them and
// never asks, so they are in no snapshot and change no hash.
#pragma once

#include <span>
#include <vector>

#include "helio/core/type.hpp"

namespace helio {

struct LineOptions {
  Color color;
  float seconds = 0;
  bool through = false;
};

void describe(Description<LineOptions>& type);

/// As the GPU reads it.
struct DebugLine {
  Vec3 from;
  std::uint32_t through = 0;
  Vec3 to;
  std::uint32_t ticks_left = 0;
  Color color;
};

class DebugLines {
 public:
  /// Those past this many at once are dropped.
  static constexpr std::size_t most = 1 << 18;

  void line(Vec3 from, Vec3 to, const LineOptions& options = {});
  void arrow(Vec3 from, Vec3 to, const LineOptions& options = {});
  void box(Vec3 center, Vec3 size, const LineOptions& options = {});
  void sphere(Vec3 center, float radius, const LineOptions& options = {});

  /// Drops those whose time is up.
  void begin_tick();
  void clear() { lines_.clear(); }
  [[nodiscard]] std::span<const DebugLine> all() const { return lines_; }

 private:
  std::vector<DebugLine> lines_;
};

}  // namespace helio
