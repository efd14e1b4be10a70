// The commands that reach from a document into a prefab's own file.
#pragma once

#include "helio/document/commands.hpp"
#include "helio/document/open_file.hpp"

namespace helio::editing {

/// Writes the nodes to a new scene at `path`, and puts a copy of that in their place. References
/// that cross its border keep working. Gives the node that names the prefab.
Result<std::string> make_prefab(const Context& context, const Uids& uids, const Path& project,
                                const std::string& path);

/// The scene that the overrides of this node would be applied to.
Result<std::string> prefab_path_of(const Context& context, std::string_view uid);
/// Moves an override into `prefab`, which is that scene, and saves it. With an empty `path`, all
/// of the node's. Each document takes one step.
Status apply_override(const Context& context, std::string_view uid, std::string_view path,
                      OpenFile& prefab);

}  // namespace helio::editing
