#include "helio/cook/models/read_model.hpp"

#include "helio/cook/assimp/read_foreign.hpp"
#include "helio/cook/gltf/read_gltf.hpp"

namespace helio::cooking {
namespace {

/// glTF lets an image's file have any name, but only some make it an asset. One that cannot be read
/// is left as it is, to be a fault if it is drawn.
Status embed_images_that_are_no_assets(SourceModel& model, const ReadBeside& read_beside,
                                       Allowance& allowance) {
  const std::array textures = {texture_importer()};
  for (const SourceMaterial& material : model.materials) {
    for (const std::optional<std::size_t> index : material.images) {
      ModelImage* const image = index ? &model.images[*index] : nullptr;
      if (image == nullptr || image->path.empty() ||
          importer_for(image->path, textures) != nullptr) {
        continue;
      }
      if (Result<Bytes> file = read_beside(image->path)) {
        allowance.earn(file->size());
        HELIO_TRY(allowance.spend(Counted::Unpacked, file->size()));
        image->bytes = *std::move(file);
        image->path.clear();
      }
    }
  }
  return {};
}

}  // namespace

ModelFormat format_of(ByteSpan file) {
  const std::string_view content = without_bom(as_text(file));
  const std::string_view start =
      content.substr(std::min(content.find_first_not_of(" \t\r\n"), content.size()), 4096);
  if (start.starts_with("glTF") || start.starts_with('{')) {
    return ModelFormat::Gltf;
  }
  if (start.starts_with("Kaydara FBX Binary") || start.starts_with("; FBX") ||
      start.contains("FBXHeaderExtension:")) {
    return ModelFormat::Fbx;
  }
  for (std::size_t at = content.find('v'); at < content.size(); at = content.find('v', at + 1)) {
    const auto is_blank = [&](std::size_t index) {
      return index >= content.size() || std::string_view(" \t\r\n").contains(content[index]);
    };
    if (is_blank(at - 1) && is_blank(at + 1)) {
      return ModelFormat::Obj;
    }
  }
  return ModelFormat::Gltf;
}

Result<SourceModel> read_model(ByteSpan file, const ReadBeside& read_beside, Allowance& allowance) {
  allowance.earn(file.size());
  const ModelFormat format = format_of(file);
  if (format != ModelFormat::Gltf) {
    return foreign::read_foreign(file, format, read_beside, allowance);
  }
  Result<SourceModel> model = gltf::read_gltf(file, read_beside, allowance);
  if (!model && !as_text(file).starts_with("glTF") && !as_text(file).contains('{')) {
    return Failure(model.error().within("this is not glTF, FBX, or OBJ with a vertex"));
  }
  if (model) {
    HELIO_TRY(embed_images_that_are_no_assets(*model, read_beside, allowance));
  }
  return model;
}

}  // namespace helio::cooking
