#pragma once

#include "helio/asset/facts.hpp"

namespace helio {

/// What follows from the cooked data of a model or texture. Other types, and damaged data, have
/// nothing to tell.
AssetFacts facts_of(std::string_view type, ByteSpan cooked);

}  // namespace helio
