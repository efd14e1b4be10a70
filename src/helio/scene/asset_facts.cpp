#include "helio/scene/asset_facts.hpp"

#include "helio/asset/catalog.hpp"
#include "helio/scene/model_data.hpp"
#include "helio/scene/volumes.hpp"

namespace helio {
namespace {

AssetFacts facts_of_model(const ModelData& model) {
  AssetFacts facts;
  for (const ModelPart& part : model.parts) {
    if (const Box& mesh = model.meshes[part.mesh].bounds; !mesh.empty()) {
      facts.bounds = enclosing(facts.bounds, transformed(mesh, part.transform));
    }
  }
  return facts;
}

}  // namespace

AssetFacts facts_of(std::string_view type, ByteSpan cooked) {
  if (type == asset_type::model) {
    return decode_model(cooked).transform(facts_of_model).value_or(AssetFacts());
  }
  return {};
}

}  // namespace helio
