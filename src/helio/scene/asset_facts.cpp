#include "helio/scene/asset_facts.hpp"

#include "helio/asset/catalog.hpp"
#include "helio/scene/drawn_geometry.hpp"
#include "helio/scene/texture_data.hpp"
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
  for (int level = 0, count = count_drawn_levels(model); level < count; ++level) {
    facts.level_bytes.push_back(measure_geometry(model, level).size);
  }
  return facts;
}

/// Level n has the mips from n down.
AssetFacts facts_of_texture(const TextureData& texture) {
  // A level has a longest side of at least 2^4. Below that, a driver's padding is most of an image.
  constexpr std::uint32_t mips_below_the_last = 4;
  AssetFacts facts;
  for (std::uint32_t level = 0; level == 0 || level + mips_below_the_last < mip_count(texture.size);
       ++level) {
    facts.level_bytes.push_back(texture.pixels.size() -
                                mip_offset(texture.size, level, texture.format));
  }
  return facts;
}

}  // namespace

AssetFacts facts_of(std::string_view type, ByteSpan cooked) {
  if (type == asset_type::model) {
    return decode_model(cooked).transform(facts_of_model).value_or(AssetFacts());
  }
  if (type == asset_type::texture) {
    return decode_texture(cooked).transform(facts_of_texture).value_or(AssetFacts());
  }
  return {};
}

}  // namespace helio
