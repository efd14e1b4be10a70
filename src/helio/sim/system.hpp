// A system: one piece of work that runs every tick or every frame, and what it touches.
//
//   schedule.add({.name = "weather.blow",
//                 .phase = Phase::Update,
//                 .after = {"weather.gust"},
//                 .reads = access<Wind>(),
//                 .writes = access<Transform, Random>(),
//                 .run = [this] { blow(); }});
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "helio/ecs/access.hpp"

namespace helio {

/// The middle three are the simulation: they run once a tick, so zero or more times a frame. The
/// others are presentation: they run once a frame, and never write what is saved or hashed.
enum class Phase : std::uint8_t {
  BeginFrame,
  Input,
  PreUpdate,
  Update,
  PostUpdate,
  Render,
  EndFrame,
};

inline constexpr auto phase_names = std::to_array<std::string_view>(
    {"BeginFrame", "Input", "PreUpdate", "Update", "PostUpdate", "Render", "EndFrame"});

struct System {
  std::string_view name;  ///< Unique, as `module.what`. Its memory is charged to `module`.
  Phase phase = Phase::Update;
  /// Names of systems in the same phase.
  std::vector<std::string_view> after;
  std::vector<std::string_view> before;
  /// A system that declares these may run on any thread, beside others that it does not conflict
  /// with. What it writes it may also read.
  AccessList reads;
  AccessList writes;
  /// May be empty, for a marker by which systems that do not know each other take their turns.
  std::function<void()> run;

  /// One that declares nothing may touch anything, change the world's structure and run Lua. It
  /// runs alone, on the thread that runs the phase.
  [[nodiscard]] bool exclusive() const { return run && reads.empty() && writes.empty(); }

  [[nodiscard]] bool may_write(std::uint64_t type) const {
    return exclusive() || std::ranges::contains(writes, type, &AccessedType::id);
  }
  [[nodiscard]] bool may_read(std::uint64_t type) const {
    return may_write(type) || std::ranges::contains(reads, type, &AccessedType::id);
  }
};

}  // namespace helio
