#include "helio/physics/detail/owed_exits.hpp"

#include <algorithm>

#include "helio/physics/events.hpp"

namespace helio::detail {

void OwedExits::add(Of kind, Entity one, Entity other, std::span<const Entity> sleepers) {
  for (const auto& [node, far] : {std::pair(one, other), std::pair(other, one)}) {
    if (std::ranges::binary_search(sleepers, node)) {
      owed_.emplace(node, std::pair(far, kind));
    }
  }
}

void OwedExits::pay(std::span<const Entity> nodes, EventQueue* events) {
  for (const Entity node : nodes) {
    const auto [first, last] = owed_.equal_range(node);
    for (auto next = first; events != nullptr && next != last; ++next) {
      if (const auto [other, kind] = next->second; kind == Of::Trigger) {
        events->emit(TriggerExit{{node, other}});
      } else {
        events->emit(ContactExit{node, other});
      }
    }
    owed_.erase(first, last);
  }
}

void OwedExits::save(ByteWriter& out) const {
  out.write_count(owed_.size());
  for (const auto& [node, exit] : owed_) {
    out.write(std::array{node, exit.first});
    out.write(exit.second);
  }
}

void OwedExits::restore(ByteReader& in) {
  owed_.clear();
  for (std::size_t left = in.read_count(); left > 0; --left) {
    const auto [node, other] = in.read<std::array<Entity, 2>>();
    owed_.emplace(node, std::pair(other, in.read<Of>()));
  }
}

}  // namespace helio::detail
