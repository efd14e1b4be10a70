#include "helio/render/detail/stand_ins.hpp"

#include <algorithm>
#include <bit>

namespace helio::detail {

void StandIns::update(std::span<const StandIn> listed, std::size_t most_new) {
  if (std::ranges::equal(listed, taken_)) {
    return;
  }
  taken_.clear();
  for (const StandIn& stand_in : listed) {
    const Key key{stand_in.model, std::bit_cast<Key::second_type>(stand_in.bounds)};
    auto found = cells_.find(key);
    if (found == cells_.end()) {
      if (most_new == 0) {
        continue;
      }
      --most_new;
      found = cells_.try_emplace(key).first;
      library_.use(found->second.model, {stand_in.model}, {});
    }
    Cell& cell = found->second;
    cell.listed = true;
    if (std::exchange(cell.stand_in, stand_in) != stand_in) {
      refresh(cell);
    }
    taken_.push_back(stand_in);
  }
  for (auto next = cells_.begin(); next != cells_.end();) {
    Cell& cell = next->second;
    if (std::exchange(cell.listed, false)) {
      ++next;
      continue;
    }
    cell.stand_in = {};
    refresh(cell);
    library_.use(cell.model, {}, {});
    next = cells_.erase(next);
  }
}

void StandIns::refresh(Guid model) {
  for (auto next = cells_.lower_bound({model, {}});
       next != cells_.end() && next->first.first == model; ++next) {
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
