#pragma once

#include "helio/physics/detail/contact_pairs.hpp"

namespace helio::detail {

/// Moves a character's walker through one step as its component asks, updates the component, and
/// notes what it touched.
void walk_character(Body& body, Bodies& bodies, ContactPairs& contacts, float seconds);

}  // namespace helio::detail
