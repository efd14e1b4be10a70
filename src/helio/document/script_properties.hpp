// The part of properties.hpp that is about a node's scripts.
#pragma once

#include "helio/document/properties.hpp"
#include "helio/script/script_property.hpp"

namespace helio::editing {

inline constexpr std::string_view scripts_prefix = "Scripts.";

/// One of a node's scripts.
struct NodeScript {
  std::string name;
  Guid asset;
  const Value* props;  ///< Of the resolved node.
};

std::vector<NodeScript> scripts_of(const Library& library, const Resolved& node);
/// Its own, or else the default. A choice is a string, and a table is dynamic data.
Typed value_of(const Resolved& node, const NodeScript& script, const ScriptProperty& property);

Status add_script(const Context& context, std::string_view uid, const AssetRecord& script);
Status remove_script(const Context& context, std::string_view uid, std::string_view name);

// `path` starts with `scripts_prefix`. Call the last two within a transaction.
Result<Typed> get_script_property(Library& library, const Resolved& node, std::string_view path);
Status set_script_property(const Context& context, Resolved& node, std::string_view path,
                           const Value& value);
Status revert_script_property(const Context& context, const Resolved& node, std::string_view path);

}  // namespace helio::editing
