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

struct Override {
  std::string uid;  ///< Of a prefab's node, from the document.
  std::string path;
};

/// Those of what the prefab no longer has. The cook refuses them, and `revert_property` removes
/// one.
std::vector<Override> stale_overrides(const Context& context, const Row& holder);
/// All but those, and those that refer to a node outside the prefab.
std::vector<Override> applicable_overrides(const Context& context, const Row& holder);
/// Moves overrides into `prefab`, which is their scene, and saves it. Each document takes one step,
/// or neither does.
Status apply_overrides(const Context& context, std::span<const Override> overrides,
                       OpenFile& prefab);

}  // namespace helio::editing
