// The names of the parts of a model file. Users' references rest on these: they never change.
#pragma once

#include "helio/cook/models/source_model.hpp"

namespace helio::cooking {

/// A scene with the file's nodes, which is what `"prefab": "x.glb"` gives.
inline constexpr std::string_view scene_part = "scene";

/// Before a mesh's name: a model of that mesh alone.
inline constexpr std::string_view mesh_part_prefix = "mesh/";
/// Before a node's uid: a model of its mesh as it poses or repeats it.
inline constexpr std::string_view node_part_prefix = "node/";

/// Before `name/usage`: a texture from an image that is inside the file.
inline constexpr std::string_view image_part_prefix = "image/";

/// The names in a file may be empty or repeat. These can be referred to, and are in the same order.
///
/// A name has `_` for each `/`, and an index stands in for none. What still repeats once the rules
/// below are applied gets `.2`, `.3`… in the file's order.
struct PartNames {
  /// Of the nodes with one name, the nearest to the root keeps it, if only one is. Where their
  /// parents differ the others are `PARENT:NAME`, and where only their meshes do, `NAME:MESH`.
  std::vector<std::string> nodes;
  std::vector<std::string> meshes;
  /// `NAME:NODE`, after the first node that draws it, for a mesh whose name repeats; else empty.
  std::vector<std::string> mesh_aliases;
  std::vector<std::string> clips;
  std::vector<std::string> images;
};

PartNames name_parts(const SourceModel& model);

}  // namespace helio::cooking
