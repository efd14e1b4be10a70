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

  /// Takes at most `most_new` cells that it does not have yet. One comparison for each that is
  /// as it was.
  void update(std::span<const StandIn> listed, std::size_t most_new);
  /// Call when the model's parts have changed.
  void refresh(Guid model);
  /// Of the last update.
  [[nodiscard]] std::size_t shown() const { return shown_; }

 private:
  struct Cell {
    StandIn stand_in;
    Drawable* model = nullptr;
    Instances instances;
  };
  using Cells = std::multimap<Guid, Cell>;  ///< By model, which may be null.

  struct Taken {
    StandIn stand_in;
    Cells::iterator cell;
  };

  void refresh(Cell& cell);
  void drop(Cells::iterator cell);

  Library& library_;
  const BuiltIns& built_ins_;
  DrawList& draws_;
  Cells cells_;
  std::vector<Taken> taken_;  ///< In the order of the list.
  std::vector<Taken> before_;
  std::size_t shown_ = 0;
};

}  // namespace helio::detail
