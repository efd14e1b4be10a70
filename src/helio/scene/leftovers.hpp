// The components that own memory, of copies that were given back to a pool. The next copy is read
// over them, so its strings and arrays find their room ready. Reading overwrites every field, so
// this is no part of the simulation's state.
#pragma once

#include <map>
#include <vector>

#include "helio/core/type.hpp"

namespace helio {

class Leftovers {
 public:
  /// Trades a new component for a used one, if there is one.
  void reuse(const Type& type, void* component);
  /// Trades a used component for an empty one. It keeps no more of a type than were asked for.
  void keep(const Type& type, void* component);

 private:
  struct Shelf {
    std::vector<Instance> places;  ///< As many as have been out at once.
    std::size_t used = 0;          ///< The first places hold used components, and the rest none.
    std::size_t out = 0;
  };

  std::map<std::uint64_t, Shelf> shelves_;  ///< By type.
};

}  // namespace helio
