// Reads and writes what a node has, by the paths that overrides use:
//
//   "name", "tags", "active", "persistent", "stream"
//   "Light"                  null takes the component away, and an object sets those fields
//   "Light.color"            adds the component if need be
//   "Light.color.r"          one number of a vector or colour
//   "Scripts.hop.strength"   a script's property
//
// For a node of a prefab, a write is an override. Each command is one step, or part of the
// transaction that it is called in.
#pragma once

#include "helio/document/fields.hpp"
#include "helio/document/resolve.hpp"

namespace helio::editing {

using Uids = std::vector<std::string>;

/// A component that the node lacks is null.
Result<Typed> get_property(Library& library, const Resolved& node, std::string_view path);
/// Refuses what the cook would.
Status set_property(const Context& context, std::string_view uid, std::string_view path,
                    const Value& value);
/// Leaves it to its default, or for a node of a prefab to the prefab.
Status revert_property(const Context& context, std::string_view uid, std::string_view path);
[[nodiscard]] bool is_overridden(const Resolved& node, std::string_view path);

/// Does nothing if the node has one. A `Collider` starts out fitted to its `Shape` or `Model`.
Status add_component(const Context& context, std::string_view uid, const Type& type);

/// Writes only the parts that differ by more than rounding.
Status set_pose(const Context& context, std::string_view uid, const Pose& pose);

/// Within a transaction, has `change` edit a copy of `Resolved::written`, and puts that.
Status rewrite(const Context& context, const Resolved& node,
               const std::function<void(Value& written)>& change);

}  // namespace helio::editing
