// The part of `Streamer` that a saved world needs.
#include <algorithm>

#include "helio/scene/detail/saved_form.hpp"

namespace helio::detail {

Entity Streamer::known_handle(std::uint64_t id) const {
  const auto found = handles_.find(id);
  return found != handles_.end() ? found->second : Entity();
}

void Streamer::copy_sleepers(std::vector<NodeCopy>& copies) const {
  for (const auto& [place, sleepers] : sleeping_) {
    for (const Sleeping& sleeping : sleepers.units) {
      sleeping.nodes.copy_out(scene_, copies);
    }
  }
}

std::vector<SavedUnit> Streamer::saved_units() const {
  std::vector<SavedUnit> units;
  ByteWriter scratch;
  for (const auto& [place, cell] : cells_) {
    for (const Unit& unit : cell.units) {
      if (scene_.valid(unit.root)) {
        const bool untouched = unit.digest == Sleeper::digest(scene_, unit.root, scratch);
        units.emplace_back(unit.root, unit.offset, false, untouched);
      }
    }
  }
  for (const auto& [place, sleepers] : sleeping_) {
    for (const Sleeping& sleeping : sleepers.units) {
      units.emplace_back(sleeping.unit.root, sleeping.unit.offset, true, false);
    }
  }
  return units;
}

void Streamer::adopt(const MadeUnit& made, const SavedUnit* saved) {
  const CellInfo& home = *std::ranges::find(infos_, made.home, &CellInfo::nodes);
  Unit unit = new_unit(made.root, hash_text(made.content.uid), home.place);
  unit.parent = made.group;
  if (saved != nullptr) {
    unit.offset = saved->offset;
  }
  if (saved != nullptr && saved->untouched && !made.content.roles.lasting) {
    unit.digest = Sleeper::digest(scene_, made.root, digested_);
  }
  if (saved != nullptr && saved->asleep) {
    were_asleep_.push_back(unit);
    return;
  }
  const CellPlace place = place_of(unit);
  (cells_.contains(place) ? cells_[place] : request(place)).units.push_back(unit);
}

void Streamer::put_back_to_sleep() {
  std::int64_t work = work::unlimited;
  for (const Unit& unit : std::exchange(were_asleep_, {})) {
    if (scene_.valid(unit.root)) {
      take_out(place_of(unit), unit, work);
    }
  }
}

}  // namespace helio::detail
