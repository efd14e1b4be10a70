#include "helio/scene/leftovers.hpp"

namespace helio {
namespace {

/// Leaves a default value at `from`.
void move_value(const Type& type, void* to, void* from) {
  type.destroy(to);
  type.relocate(to, from);
  type.construct(from);
}

}  // namespace

void Leftovers::reuse(const Type& type, void* component) {
  if (type.trivial) {
    return;
  }
  Shelf& shelf = shelves_[type.id];
  ++shelf.out;
  if (shelf.used > 0) {
    move_value(type, component, shelf.places[--shelf.used].data());
  } else if (shelf.places.size() < shelf.out) {
    shelf.places.emplace_back(type);
  }
}

void Leftovers::keep(const Type& type, void* component) {
  const auto found = shelves_.find(type.id);
  if (found != shelves_.end() && found->second.out > 0) {
    Shelf& shelf = found->second;
    --shelf.out;
    move_value(type, shelf.places[shelf.used++].data(), component);
  }
}

}  // namespace helio
