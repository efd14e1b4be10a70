// Feeds a recording to a simulation, whose tick must be within it, and shuts out all other input.
#pragma once

#include "helio/sim/recording.hpp"

namespace helio {

struct Divergence {
  std::uint64_t tick = 0;
  /// The components that the tick wrote otherwise; or else the parts of the state, such as
  /// "script", that differ at the end of its second. Empty if the recording does not say.
  std::vector<std::string> parts;
  bool in_components = true;

  [[nodiscard]] std::string describe() const;
};

class Replay {
 public:
  Replay(Recording recording, Simulation& simulation, bool check_hashes);

  /// Call before each step; and before the scene loads, whose scripts may `Journal::ask`.
  Status feed();
  /// Call after each step. An error comes once, at the first tick that differs.
  Status check();

  [[nodiscard]] Recording& recording() { return recording_; }
  [[nodiscard]] const std::optional<Divergence>& divergence() const { return divergence_; }

 private:
  [[nodiscard]] std::vector<std::string> differing_parts(std::uint64_t tick, bool of_state) const;

  Recording recording_;
  Simulation& simulation_;
  bool check_hashes_;
  bool unhashable_ = false;
  std::optional<std::pair<std::uint64_t, std::uint64_t>> fed_;  ///< The tick and the restores.
  std::optional<Divergence> divergence_;
};

}  // namespace helio
