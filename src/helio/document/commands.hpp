// The commands that change a document's tree. Each is one step, or part of the transaction that it
// is called in. Of several nodes, one that is below another goes with that.
#pragma once

#include "helio/document/properties.hpp"

namespace helio::editing {

/// Where in the tree a node is to go.
struct Spot {
  std::string parent;  ///< Empty for the top level.
  std::string before;  ///< A child of that. Empty for after them all.
};

/// The spot just after a node.
Spot spot_after(const Row& row);
/// Those that are below none of the others, in the tree's order. It fails for a prefab's node.
Result<std::vector<const Row*>> topmost(const Document& document, const Uids& uids);

/// `node` has its members as a file would, or is null. Gives its uid, which is random unless it
/// has one.
Result<std::string> add_node(const Context& context, std::string_view name, const Spot& spot,
                             Value node = {});
/// References to them become null.
Status remove_nodes(const Context& context, const Uids& uids);
/// They stay where they are in the world.
Status move_nodes(const Context& context, const Uids& uids, const Spot& spot);
/// Puts them below a new node, where the first one is.
Result<std::string> group_nodes(const Context& context, const Uids& uids);

// References between the nodes lead to the copies. Each gives the copies of the topmost.
/// Each copy follows its original.
Result<Uids> duplicate_nodes(const Context& context, const Uids& uids);
/// As the text of a scene, whose roots have their poses in the world.
Result<std::string> copy_nodes(const Context& context, const Uids& uids);
/// A reference to a node that this document lacks becomes null.
Result<Uids> paste_nodes(const Context& context, std::string_view scene, const Spot& spot);

/// Takes one side of the conflict at this place in the header's list: see merge.hpp.
Status settle_conflict(const Context& context, std::size_t index, bool theirs);

/// `pose`, which is below `from`, as it is below `to`. Any shear is left out.
Pose carried(const Pose& pose, const Affine& from, const Affine& to);

}  // namespace helio::editing
