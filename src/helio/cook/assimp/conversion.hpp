// The steps from Assimp's scene to a `SourceModel`, in their order, and what they share.
#pragma once

#include <map>

#include <assimp/scene.h>

#include "helio/cook/assimp/obj_text.hpp"
#include "helio/cook/assimp/read_foreign.hpp"

namespace helio::foreign {

using cooking::Counted;

struct Conversion {
  const aiScene& scene;
  cooking::Allowance& allowance;
  cooking::SourceModel& model;
  std::vector<std::optional<std::size_t>> materials;  ///< By Assimp's index.
  std::vector<const aiNode*> nodes;                   ///< As in `model`.
  std::map<std::string_view, std::size_t> node_by_name;
};

void convert_materials(Conversion& conversion, const MapPlacements& placements);
void convert_nodes(Conversion& conversion);
Status convert_meshes(Conversion& conversion);

inline std::string_view view_of(const aiString& name) {
  return {name.data, name.length};
}

inline Vec3 to_vec3(const aiVector3D& vector) {
  return {vector.x, vector.y, vector.z};
}

inline Affine affine_of(const aiMatrix4x4& m) {
  return {
      {Vec4(m.a1, m.a2, m.a3, m.a4), Vec4(m.b1, m.b2, m.b3, m.b4), Vec4(m.c1, m.c2, m.c3, m.c4)}};
}

}  // namespace helio::foreign
