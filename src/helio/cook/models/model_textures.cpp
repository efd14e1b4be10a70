#include "helio/cook/models/model_textures.hpp"

#include "helio/cook/models/model_parts.hpp"
#include "helio/cook/textures/build_texture.hpp"
#include "helio/cook/textures/decode_image.hpp"

namespace helio::cooking {
namespace {

constexpr std::array<TextureUsage, gltf::texture_slots.size()> slot_usages = {
    TextureUsage::Color, TextureUsage::Data, TextureUsage::Normal, TextureUsage::Data,
    TextureUsage::Color};

struct EmbeddedTexture {
  const gltf::ImageSource* image;
  TextureUsage usage;
  std::string part;
  Result<Bytes> cooked;
};

std::set<std::size_t> used_materials(const gltf::Document& document) {
  std::set<std::size_t> used;
  for (const gltf::MeshSource& mesh : document.meshes) {
    for (const gltf::Primitive& primitive : mesh.primitives) {
      if (primitive.material) {
        used.insert(*primitive.material);
      }
    }
  }
  return used;
}

Result<Guid> request_texture(Import& import, const gltf::ImageSource& image, TextureUsage usage) {
  const std::string path = path_beside(import, image.path);
  const Result<Target> target =
      import.resolve_own({.path = path, .type = asset_type::texture, .place = image.origin.place});
  if (!target) {
    return Failure(image.origin.error(target.error().message));
  }
  import.request(target->guid, name_of(usage));
  return Import::guid_of(target->guid, usage == TextureUsage::Color ? "" : name_of(usage));
}

Status cook_embedded(Import& import, std::span<EmbeddedTexture> textures) {
  import.jobs().parallel_for(textures.size(), 1, [&](std::size_t index, std::size_t /*end*/) {
    EmbeddedTexture& texture = textures[index];
    texture.cooked = decode_image(texture.image->bytes).transform([&](const SourceImage& image) {
      return build_texture(image, {.usage = texture.usage}, import.jobs());
    });
  });
  for (const EmbeddedTexture& texture : textures) {
    if (!texture.cooked) {
      return Failure(texture.image->origin.error(texture.cooked.error().message));
    }
    HELIO_TRY(import.emit(texture.part, asset_type::texture, *texture.cooked));
  }
  return {};
}

}  // namespace

std::string path_beside(Import& import, const std::string& relative) {
  return (Path(import.path_of(import.guid())).parent_path() / relative).lexically_normal();
}

Status import_textures(Import& import, gltf::Document& document) {
  UniqueNames names;
  for (std::size_t index = 0; index < document.images.size(); ++index) {
    std::string& name = document.images[index].name;
    name = names.take(name, std::to_string(index));
  }
  std::map<std::pair<std::size_t, TextureUsage>, Guid> textures;
  std::vector<EmbeddedTexture> embedded;
  for (const std::size_t index : used_materials(document)) {
    gltf::MaterialSource& source = document.materials[index];
    for (std::size_t slot = 0; slot < source.images.size(); ++slot) {
      if (!source.images[slot]) {
        continue;
      }
      const gltf::ImageSource& image = document.images[*source.images[slot]];
      const TextureUsage usage = slot_usages[slot];
      Guid& texture = textures[{*source.images[slot], usage}];
      if (!texture && image.path.empty()) {
        embedded.push_back(
            {&image, usage, text("{}{}/{}", image_part_prefix, image.name, name_of(usage))});
        texture = Import::guid_of(import.guid(), embedded.back().part);
      } else if (!texture) {
        texture = HELIO_TRY(request_texture(import, image, usage));
      }
      (source.material.*gltf::texture_slots[slot]).texture = texture;
    }
  }
  return cook_embedded(import, embedded);
}

}  // namespace helio::cooking
