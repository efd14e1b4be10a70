// A scene file as a flat table of nodes by uid, to and from its text.
#pragma once

#include <memory>

#include "helio/document/canonical_form.hpp"

namespace helio::editing {

/// A node's members but for its uid, in the canonical form. It is never changed, so versions share
/// it freely, also between threads.
using Record = std::shared_ptr<const Value>;

inline Record make_record(Value value) {
  return std::make_shared<const Value>(std::move(value));
}

/// Null is equal only to null.
inline bool same(const Record& one, const Record& other) {
  return one == other || (one && other && *one == *other);
}

struct Table {
  /// All that the file has beside its nodes. For a file of settings that is everything.
  Record header = make_record(Value::Object());
  /// Each has its "order". Of siblings with the same one, the lower uid is first.
  std::map<std::string, Record, std::less<>> nodes;
  bool renumbered = false;  ///< Some orders are not the file's, which went by position.

  /// The node of this file that a path of uids leads to or into. Empty if there is none.
  [[nodiscard]] std::string_view owner_of(std::string_view path) const;
};

/// Refuses only what is no tree of nodes: what a node holds is the cook's to judge.
Result<Table> read_scene(std::string_view source, std::string_view file, const CanonicalForm& form);
std::string write_scene(const Table& table);
/// Any other JSON file, in the same layout.
std::string write_settings(const Value& settings);

/// A node that is its own ancestor, or nothing. Every parent must be there. O(nodes · log nodes).
std::string_view find_ring(const Table& table);

}  // namespace helio::editing
