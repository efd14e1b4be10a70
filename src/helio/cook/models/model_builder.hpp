// Turns the models of a plan into cooked ones.
#pragma once

#include <set>

#include "helio/cook/models/model_plan.hpp"
#include "helio/cook/models/optimize.hpp"

namespace helio::cooking {

struct BuiltModel {
  Bytes cooked;
  std::set<Guid> textures;
};

class ModelBuilder {
 public:
  /// Packs each mesh and makes its levels of detail, once for all the models that use it.
  ModelBuilder(const ModelPlan& plan, JobPool& jobs);

  [[nodiscard]] BuiltModel build(const PlannedModel& model) const;

 private:
  struct Arrays;
  struct PackedMesh {
    Box bounds;
    VertexGrid grid;
    std::vector<PackedVertex> vertices;
    std::vector<DetailLevel> levels;  ///< Only where it is unposed.
  };

  /// These give the index for a `ModelPart`, and add nothing that is there already.
  std::uint32_t add_mesh(Arrays& arrays, std::size_t posed) const;
  static std::uint32_t add_material(Arrays& arrays, const Material& material);
  /// Adds all that a primitive's poses share, and gives the mesh without its vertices.
  Mesh add_primitive(Arrays& arrays, std::size_t unposed) const;

  const ModelPlan& plan_;
  bool has_skeleton_;
  std::vector<PackedMesh> packed_;  ///< For each `PosedMesh`.
};

}  // namespace helio::cooking
