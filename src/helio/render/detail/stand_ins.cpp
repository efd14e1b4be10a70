#include "helio/render/detail/stand_ins.hpp"

namespace helio::detail {

void StandIns::update(std::span<const StandIn> listed, std::size_t most_new) {
  before_.swap(taken_);
  taken_.clear();
  auto old = before_.begin();
  for (const StandIn& stand_in : listed) {
    const auto is_gone = [&](const StandIn& other) {
      return other.cell < stand_in.cell ||
             (other.cell == stand_in.cell && other.model != stand_in.model);
    };
    for (; old != before_.end() && is_gone(old->stand_in); ++old) {
      drop(old->cell);
    }
    if (old != before_.end() && old->stand_in.cell == stand_in.cell) {
      taken_.push_back(*old++);
    } else if (most_new > 0) {
      --most_new;
      const auto cell = cells_.emplace(stand_in.model, Cell());
      library_.use(cell->second.model, {stand_in.model}, {});
      taken_.push_back({.cell = cell});
    } else {
      continue;
    }
    if (Taken& taken = taken_.back(); taken.stand_in != stand_in) {
      taken.cell->second.stand_in = taken.stand_in = stand_in;
      refresh(taken.cell->second);
    }
  }
  for (; old != before_.end(); ++old) {
    drop(old->cell);
  }
}

void StandIns::drop(Cells::iterator cell) {
  cell->second.stand_in = {};
  refresh(cell->second);
  library_.use(cell->second.model, {}, {});
  cells_.erase(cell);
}

void StandIns::refresh(Guid model) {
  for (auto [next, end] = cells_.equal_range(model); next != end; ++next) {
    refresh(next->second);
  }
}

void StandIns::refresh(Cell& cell) {
  shown_ -= cell.instances.empty() ? 0 : 1;
  std::size_t count = 0;
  if (cell.stand_in.broken) {
    const Part box = built_ins_.placeholder_over(cell.stand_in.bounds);
    count = place(draws_, cell.instances, 0, {&box, 1}, {});
  } else if (cell.stand_in.shown && cell.model != nullptr) {
    count = place(draws_, cell.instances, 0, cell.model->parts, {});
  }
  truncate(draws_, cell.instances, count);
  shown_ += count == 0 ? 0 : 1;
}

}  // namespace helio::detail
