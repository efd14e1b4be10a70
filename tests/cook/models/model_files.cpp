#include "tests/cook/models/model_files.hpp"

#include "helio/cook/models/read_model.hpp"
#include "helio/physics/components.hpp"
#include "helio/scene/node.hpp"

namespace helio::testing {

int GltfFile::view(std::string_view bytes, std::string_view extra) {
  views_.push_back(text(R"({{"buffer": 0, "byteOffset": {}, "byteLength": {}{}}})", buffer_.size(),
                        bytes.size(), extra));
  buffer_.append(bytes).append(-bytes.size() % 4, '\0');
  return static_cast<int>(views_.size()) - 1;
}

int GltfFile::accessor(std::string_view type, int component, std::size_t count,
                       std::string_view extra) {
  accessors_.push_back(text(R"({{"type": "{}", "componentType": {}, "count": {}{}}})", type,
                            component, count, extra));
  return static_cast<int>(accessors_.size()) - 1;
}

int GltfFile::floats(std::string_view type, const std::vector<float>& numbers) {
  return packed(type, 5126, numbers.size(), std::as_bytes(std::span(numbers)), false);
}

int GltfFile::packed(std::string_view type, int component, std::size_t numbers, ByteSpan bytes,
                     bool normalized) {
  const int width = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : type.back() - '0';
  return accessor(
      type, component, numbers / width,
      text(R"(, "bufferView": {}, "normalized": {})", view(as_text(bytes)), normalized));
}

std::string GltfFile::glb(std::string members, const std::vector<int>& indices) const {
  for (const int index : indices) {
    members = replaced(members, "$", std::to_string(index));
  }
  const auto listed = [](const std::vector<std::string>& entries) {
    return join(std::vector<std::string_view>(entries.begin(), entries.end()), ", ");
  };
  return glb_file(text(R"({{"asset": {{"version": "2.0"}}, "buffers": [{{"byteLength": {}}},
    {{"byteLength": 999}}], "bufferViews": [{}], "accessors": [{}], {}}})",
                       buffer_.size(), listed(views_), listed(accessors_), members),
                  buffer_);
}

ModelProject::ModelProject() {
  registry.component<Camera>();
  registry.component<Collider>();
}

ModelData ModelProject::cook_model(std::string_view path, std::string_view content,
                                   std::string_view settings) {
  write(path, content);
  write(text("{}.meta", path),
        text(R"({{"format": "helio.meta", "version": 1, "guid": "{}", "settings": {{{}}}}})",
             to_hex(std::bit_cast<std::uint64_t>(derive_guid(path))), settings));
  must_cook();
  return model(path);
}

Result<Value> ModelProject::inspect(std::string_view path) const {
  return inspect_file(*this / path);
}

std::vector<Vec3> ModelProject::drawn_by_prefab(std::string_view path) const {
  std::vector<Affine> placed;
  std::vector<Vec3> points;
  for (const SceneNode& node : scene(text("{}#scene", path))) {
    placed.push_back((node.parent ? placed[node.parent.index] : Affine()) *
                     to_affine(component_of<Transform>(node)));
    for (const Instance& component : node.components) {
      if (&component.type() == &type_of<Model>()) {
        const Guid asset = component_of<Model>(node).asset;
        points.append_range(drawn_by(model(store->catalog().find(asset)->path), placed.back()));
      }
    }
  }
  return points;
}

Result<Value> inspect_file(const Path& file, const std::string& animation, float time) {
  return cooking::inspect_model({file, must(read_file(file)), nullptr, animation, time});
}

Box bounds_in(const Value& facts) {
  const auto corner = [&](std::string_view key) {
    const std::span<const Value> numbers = facts.find("bounds")->find(key)->elements();
    return Vec3(*numbers[0].number(), *numbers[1].number(), *numbers[2].number());
  };
  return {corner("min"), corner("max")};
}

std::vector<Vertex> corners_in(const ModelData& model, const Mesh& mesh) {
  std::vector<Vertex> corners;
  for (const std::uint32_t index : mesh.indices.of(model.indices)) {
    corners.push_back(unpack(mesh.vertices.of(model.vertices)[index], mesh.grid));
  }
  return corners;
}

std::vector<Vec3> drawn_by(const ModelData& model, const Affine& transform) {
  std::vector<Vec3> points;
  for (const ModelPart& part : model.parts) {
    for (const Vertex& corner : corners_in(model, model.meshes[part.mesh])) {
      points.push_back((transform * part.transform).transform_point(corner.position));
    }
  }
  return points;
}

::testing::AssertionResult same_points(const std::vector<Vec3>& actual,
                                       const std::vector<Vec3>& expected, float tolerance) {
  for (const auto& [these, those] :
       {std::pair(&actual, &expected), std::pair(&expected, &actual)}) {
    for (const Vec3 point : *these) {
      if (std::ranges::none_of(
              *those, [&](Vec3 other) { return glm::distance(point, other) <= tolerance; })) {
        return ::testing::AssertionFailure()
               << text("({}, {}, {}) is {}", point.x, point.y, point.z,
                       these == &actual ? "not expected" : "missing");
      }
    }
  }
  return ::testing::AssertionSuccess();
}

}  // namespace helio::testing
