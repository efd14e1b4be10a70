// Merges two versions of a scene, by node and property. The result is always a tree, and what could
// not be merged is listed in it under "conflicts", with both sides, until someone chooses:
//
//   {"node": "lamp", "property": "Light.intensity", "keys": ["components", "Light", "intensity"],
//    "base": 3, "ours": 5, "theirs": 8}
//
// A side that left the property out has no member. Meanwhile the node has our value. Where one side
// removed a node that the other changed or needs, it is kept, the property is empty, and each side
// is "kept" or "removed". A conflict in the scene's own settings has an empty "node".
#pragma once

#include "helio/document/table.hpp"

namespace helio::editing {

inline constexpr std::string_view conflicts_key = "conflicts";

struct Merged {
  Table table;
  Value::Array conflicts;  ///< Those that are new.
};

/// O(nodes · log nodes), and the size of those that both sides changed.
Merged merge(const Table& base, const Table& ours, const Table& theirs, const CanonicalForm& form);

/// One line, which starts as the cook's errors do: `node "lamp": Light.intensity: …`.
std::string describe_conflict(const Value& conflict);

}  // namespace helio::editing
