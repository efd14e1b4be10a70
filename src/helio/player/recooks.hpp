// How a run hears that its project was cooked again. The player has no cook: whoever has hands this
// in.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "helio/asset/catalog.hpp"

namespace helio {

struct Recooked {
  /// A texture, model or sound that failed has a record whose `content` is zero.
  Catalog catalog;
  /// The first of the cook's faults, which are in the log already. Empty if it had none.
  std::string fault;
};

/// Gives the latest cook that it has not given yet, and at first the one that the run starts from.
/// It is called before each tick, and must not wait or, with nothing to give, allocate.
using Recooks = std::function<std::optional<Recooked>()>;

}  // namespace helio
