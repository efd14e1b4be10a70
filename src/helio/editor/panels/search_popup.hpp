// A list to search by typing, which the palette and the inspector share.
#pragma once

#include "helio/editor/panels/desk.hpp"

namespace helio::editing {

/// Calls `offer(words, key)` for each thing that can be chosen, until that says to stop.
using Offers = std::function<void(
    const std::function<bool(const std::string& words, const std::string& key)>& offer)>;
/// The popup with this id, if it is open. Gives the key of what has been chosen; Enter takes the
/// one that is marked.
std::optional<std::string> search_popup(Desk& desk, const char* id, const Offers& offers,
                                        float width = 22);

}  // namespace helio::editing
