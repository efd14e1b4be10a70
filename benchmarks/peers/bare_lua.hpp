// Scripts with no engine round them: for each object the host calls `update(self, dt)`, which reads
// and writes a position by two C functions.
#pragma once

#include <span>
#include <vector>

struct lua_State;

namespace helio::bench {

class BareLua {
 public:
  /// One object for each speed.
  explicit BareLua(std::span<const double> speeds);
  BareLua(const BareLua&) = delete;
  BareLua& operator=(const BareLua&) = delete;
  ~BareLua();

  void update(double seconds);
  /// Three numbers for each object.
  [[nodiscard]] std::span<const float> positions() const { return positions_; }

 private:
  lua_State* lua_;
  std::vector<float> positions_;
  int update_ = 0;
  std::vector<int> selves_;
};

}  // namespace helio::bench
