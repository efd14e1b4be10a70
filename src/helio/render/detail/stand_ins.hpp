// Draws far cells by their stand-ins. That of a cell which is there is held all the same, so that
// it is ready when the cell goes.
#pragma once

#include "helio/render/detail/instances.hpp"
#include "helio/render/detail/library.hpp"

namespace helio::detail {

class StandIns {
 public:
  StandIns(Library& library, const BuiltIns& built_ins, DrawList& draws)
      : library_(library), built_ins_(built_ins), draws_(draws) {}

  /// Takes at most `most_new` cells that it does not have yet. One comparison for each if they are
  /// as they were, and otherwise one look-up.
  void update(std::span<const StandIn> listed, std::size_t most_new);
  /// Call when the model's parts have changed.
  void refresh(Guid model);
  /// Of the last update.
  [[nodiscard]] std::size_t shown() const { return shown_; }

 private:
  /// The model, which may be null, and the bits of the bounds.
  using Key = std::pair<Guid, std::array<std::uint32_t, 6>>;

  struct Cell {
    StandIn stand_in;
    Drawable* model = nullptr;
    Instances instances;
    bool listed = false;
  };

  void refresh(Cell& cell);

  Library& library_;
  const BuiltIns& built_ins_;
  DrawList& draws_;
  std::map<Key, Cell> cells_;
  std::vector<StandIn> taken_;
  std::size_t shown_ = 0;
};

}  // namespace helio::detail
