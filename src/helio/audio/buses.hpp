// The project's buses as the simulation knows them: their layout, and the levels that play has set.
#pragma once

#include "helio/asset/asset_store.hpp"
#include "helio/audio/bus_layout.hpp"
#include "helio/audio/components.hpp"
#include "helio/core/registry.hpp"

namespace helio {

/// The default one if the project has no file.
Result<BusLayout> load_bus_layout(AssetStore& assets);

class Buses {
 public:
  Buses() { take(default_bus_layout()); }

  /// `audio.bus`, and the fields of what it gives.
  void declare(Registry& registry);
  /// A bus keeps each level that play has set, unless the new layout changes that one.
  void take(BusLayout layout);

  [[nodiscard]] const BusLayout& layout() const { return layout_; }
  /// Counts the layouts taken.
  [[nodiscard]] std::uint64_t edition() const { return edition_; }
  /// One for each bus of the layout.
  [[nodiscard]] std::span<BusLevels> levels() { return levels_; }
  [[nodiscard]] std::span<const BusLevels> levels() const { return levels_; }
  /// Whether it is, or one that it belongs to.
  [[nodiscard]] bool paused(std::int32_t bus) const;

  void save(ByteWriter& out) const;
  Status restore(ByteReader& in);

 private:
  Result<BusLevels*> levels_of(Bus bus);

  BusLayout layout_;
  std::uint64_t edition_ = 0;
  std::vector<BusLevels> levels_;
};

}  // namespace helio
