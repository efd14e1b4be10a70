// What helio takes from an FBX 7 file's own records, because Assimp loses or misreads it: pivots,
// repeated names, bind poses, the weights of blend shapes, and animation curves.
#pragma once

#include <map>

#include "helio/cook/assimp/fbx_tree.hpp"
#include "helio/cook/models/source_model.hpp"

namespace helio::foreign {

/// The file's objects, and what is connected to each.
class FbxObjects {
 public:
  struct Link {
    const FbxRecord* object;
    std::string_view property;  ///< Empty if it is connected to the object as a whole.
  };

  explicit FbxObjects(const FbxRecord& file);

  /// In the file's order. `kind` is a record's name, such as `Model`. The scene's number is 0.
  [[nodiscard]] std::vector<Link> linked_to(std::int64_t id, std::string_view kind) const;

 private:
  std::multimap<std::pair<std::int64_t, std::string_view>, Link> links_;
};

/// The properties that place a model in its parent.
struct FbxPlacement {
  explicit FbxPlacement(const FbxRecord& model);

  /// Of its mesh, in its parent's mesh's space. It uses `moving`, so that a clip can change that.
  [[nodiscard]] Affine transform() const;

  std::array<Vec3, 3> moving;  ///< Translation, rotation in degrees, and scale.
  std::int64_t rotation_order = 0;
  Affine before_rotation;
  Affine before_scale;
  Affine after_scale;
  Affine geometric;  ///< Moves its mesh, and not its children.
  Affine from_parent;
};

/// One of the source model's nodes.
struct FbxNode {
  const FbxRecord* model;
  FbxPlacement placement;
  std::vector<const FbxRecord*> channels;  ///< For each morph target: what weighs it, or null.
};

/// Without the kind that comes before it.
std::string_view name_of(const FbxRecord& object);
/// The property's record, whose values start at index 4; or an empty one.
const FbxRecord& property_of(const FbxRecord& object, std::string_view name);

/// Finds the nodes that Assimp made in the file, and sets them from it.
Result<std::vector<FbxNode>> read_rig(const FbxObjects& objects, cooking::Allowance& allowance,
                                      cooking::SourceModel& model);

/// Samples each take's curves into a clip.
Status read_takes(const FbxRecord& file, const FbxObjects& objects, std::span<const FbxNode> nodes,
                  cooking::Allowance& allowance, cooking::SourceModel& model);

}  // namespace helio::foreign
