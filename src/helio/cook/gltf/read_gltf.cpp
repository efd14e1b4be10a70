#include "helio/cook/gltf/read_gltf.hpp"

#include <algorithm>

#include "helio/cook/gltf/container.hpp"
#include "helio/cook/gltf/document.hpp"
#include "helio/core/json.hpp"

namespace helio::gltf {
namespace {

constexpr std::array<std::string_view, 10> known_extensions = {
    "EXT_mesh_gpu_instancing",    "EXT_meshopt_compression", "EXT_texture_webp",
    "KHR_draco_mesh_compression", "KHR_lights_punctual",     "KHR_materials_emissive_strength",
    "KHR_materials_unlit",        "KHR_mesh_quantization",   "KHR_meshopt_compression",
    "KHR_texture_transform"};

void check_compatibility(const Cursor& root, Document& document) {
  const Cursor asset = root.required("asset");
  if (const std::string_view version = asset.required("version").string();
      !version.starts_with("2.")) {
    asset["version"].refuse(text("this is glTF {}, and helio reads glTF 2", version));
  }
  if (const std::string_view least = asset["minVersion"].string("2.0"); least != "2.0") {
    asset["minVersion"].refuse(text("the file needs glTF {}, and helio reads 2.0", least));
  }
  for (const Cursor& extension : root["extensionsRequired"].elements()) {
    document.model.required_extensions.emplace_back(extension.string());
    if (!std::ranges::contains(known_extensions, extension.string())) {
      extension.refuse(text("the file needs {}, which helio does not read; export it without",
                            extension.string()));
    }
  }
}

void read_accessors(const Cursor& root, Document& document) {
  for (const Cursor& json : root["accessors"].elements()) {
    if (document.afford(json, Counted::Unpacked, json["sparse"]["count"].whole(),
                        sizeof(std::uint32_t))) {
      document.accessors.emplace_back(json, document.views);
    }
  }
}

}  // namespace

bool Document::afford(const Cursor& json, Counted what, std::size_t count, std::size_t times) {
  if (const Status spent = allowance.spend(what, count, times); !spent) {
    json.refuse(spent.error().message);
  }
  return json.ok();
}

const Accessor* Document::accessor_at(const Cursor& json, int least_width, int most_width) const {
  const std::optional<std::size_t> index = json.index(accessors.size());
  if (index &&
      (accessors[*index].width() < least_width || accessors[*index].width() > most_width)) {
    json.refuse(text("its accessor must be of type {}", least_width == 1 ? "SCALAR"
                                                        : least_width == 16
                                                            ? "MAT4"
                                                            : text("VEC{}", least_width)));
  }
  return index && json.ok() ? &accessors[*index] : nullptr;
}

Result<cooking::SourceModel> read_gltf(ByteSpan file, const cooking::ReadBeside& read_beside,
                                       cooking::Allowance& allowance) {
  const Container container = HELIO_TRY(open_container(file));
  const Value json = HELIO_TRY(parse_json(container.json, {}));
  std::optional<Error> fault;
  const Cursor root(json, fault);
  Document document{read_beside, allowance, container.binary};
  for (const auto step : {check_compatibility, read_buffer_views, read_accessors, read_images,
                          read_materials, read_meshes, read_nodes, read_skins, read_animations}) {
    step(root, document);
    HELIO_TRY(root.status());
  }
  if (cooking::SourceModel& model = document.model;
      !model.meshes.empty() &&
      std::ranges::none_of(model.shown(), [](const auto& node) { return node.mesh.has_value(); })) {
    model.warnings.push_back({{},
                              {},
                              "it draws nothing, as its scene has no node with a mesh; its meshes "
                              "can be used only as `#mesh/NAME` parts"});
  }
  return std::move(document.model);
}

std::uint64_t estimate_memory(ByteSpan file, std::uint64_t (*for_image)(ByteSpan)) {
  constexpr std::uint64_t for_each_byte = 4;
  constexpr std::uint64_t for_each_element = 48;  // An attribute of a vertex, an index or a key.
  const Container container = open_container(file).value_or(Container());
  const Value json = parse_json(container.json, {}).value_or(Value());
  std::optional<Error> fault;
  const Cursor root(json, fault);
  std::uint64_t bytes = for_each_byte * file.size();
  for (const Cursor& accessor : root["accessors"].elements()) {
    bytes += for_each_element * accessor["count"].whole();
  }
  const std::vector<Cursor> views = root["bufferViews"].elements();
  std::uint64_t largest_image = 0;  // They are decoded one at a time.
  for (const Cursor& image : root["images"].elements()) {
    if (const std::optional<std::size_t> view = image["bufferView"].index(views.size())) {
      ByteReader chunk(container.binary);
      chunk.take(views[*view]["byteOffset"].whole());
      largest_image =
          std::max(largest_image, for_image(chunk.take(views[*view]["byteLength"].whole())));
    }
  }
  return bytes + largest_image;
}

}  // namespace helio::gltf
