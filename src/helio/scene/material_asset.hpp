// A material file, cooked. Its values for its shader are kept by name, so it goes with whichever
// version of that shader is the last good one.
#pragma once

#include "helio/core/value.hpp"
#include "helio/scene/model_data.hpp"

namespace helio {

struct NamedTexture {
  std::string name;
  TextureUse use;
};

struct MaterialAsset {
  Material material;
  Guid shader;      ///< Null for the engine's own.
  float reach = 0;  ///< The furthest that the shader moves a vertex, in metres.
  Value params;     ///< An object, or null. It has no textures.
  std::vector<NamedTexture> textures;
};

Bytes encode_material(const MaterialAsset& asset);
Result<MaterialAsset> decode_material(ByteSpan cooked);

}  // namespace helio
