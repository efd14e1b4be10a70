#include "helio/scene/material_asset.hpp"

namespace helio {
namespace {

constexpr std::string_view material_magic = "helio.material 1";

}  // namespace

Bytes encode_material(const MaterialAsset& asset) {
  ByteWriter out;
  out.write_text(material_magic);
  out.write(asset.material);
  out.write(asset.shader);
  out.write(asset.reach);
  asset.params.write(out);
  out.write_count(asset.textures.size());
  for (const auto& [name, use] : asset.textures) {
    out.write_text(name);
    out.write(use);
  }
  return out.take();
}

Result<MaterialAsset> decode_material(ByteSpan cooked) {
  ByteReader in(cooked);
  const bool recognised = in.read_text() == material_magic;
  MaterialAsset asset{in.read<Material>(), in.read<Guid>(), in.read<float>(), Value::read(in)};
  asset.textures.resize(in.read_count(sizeof(TextureUse)));
  for (NamedTexture& texture : asset.textures) {
    texture = {std::string(in.read_text()), in.read<TextureUse>()};
  }
  if (!recognised || !in.finished()) {
    return fail("this is not a cooked material");
  }
  return asset;
}

}  // namespace helio
