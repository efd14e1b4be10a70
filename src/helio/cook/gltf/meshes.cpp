#include <algorithm>

#include "helio/cook/gltf/document.hpp"

namespace helio::gltf {
namespace {

using cooking::finite_or_zero;
using cooking::Geometry;

enum class Mode : std::uint8_t { Points, Lines, LineLoop, LineStrip, Triangles, Strip, Fan };

Topology topology_of(Mode mode) {
  return mode == Mode::Points     ? Topology::Points
         : mode < Mode::Triangles ? Topology::Lines
                                  : Topology::Triangles;
}

/// How many points, lines or triangles that many corners make.
std::size_t count_in(Mode mode, std::size_t corners) {
  const std::size_t each = corners_of(topology_of(mode));
  if (mode == Mode::Points || mode == Mode::Lines || mode == Mode::Triangles) {
    return corners / each;
  }
  return corners < each ? 0 : mode == Mode::LineLoop ? corners : corners + 1 - each;
}

/// Of the point, line or triangle `at`.
std::array<std::size_t, 3> corners_at(Mode mode, std::size_t at, std::size_t corners) {
  switch (mode) {
    case Mode::Points:
      return {at};
    case Mode::Lines:
      return {2 * at, 2 * at + 1};
    case Mode::LineLoop:
    case Mode::LineStrip:
      return {at, (at + 1) % corners};
    case Mode::Triangles:
      return {3 * at, 3 * at + 1, 3 * at + 2};
    case Mode::Strip:
      return {at, at + 1 + at % 2, at + 2 - at % 2};
    case Mode::Fan:
      return {at + 1, at + 2, 0};
  }
  std::unreachable();
}

class PrimitiveReader {
 public:
  PrimitiveReader(const Cursor& json, Document& document)
      : json_(json), attributes_(json.required("attributes")), document_(document) {}

  /// It has no indices if it draws nothing.
  Geometry read(const cooking::SourceMaterial& material) && {
    if (const Cursor draco = json_["extensions"]["KHR_draco_mesh_compression"]; draco.present()) {
      read_draco(json_, draco, document_, draco_);
    }
    positions_ = attribute(attributes_, "POSITION", 3, 3);
    if (positions_ == nullptr) {
      return {};
    }
    const Accessor* const normals = attribute(attributes_, "NORMAL", 3, 3);
    read_indices();
    if (json_.ok() && !geometry_.indices.empty()) {
      gather();
      read_vertices(normals, material.kept_uv_sets());
      read_influences();
      read_targets();
    }
    return std::move(geometry_);
  }

 private:
  const Accessor* attribute(const Cursor& set, const std::string& name, int least_width,
                            int most_width) {
    const Cursor json = set[name];
    const Accessor* accessor = document_.accessor_at(json, least_width, most_width);
    if (const auto decoded = draco_.attributes.find(name);
        accessor != nullptr && &set == &attributes_ && decoded != draco_.attributes.end()) {
      accessor = &decoded->second;
    }
    if (accessor != nullptr && positions_ != nullptr && accessor->count() != positions_->count()) {
      json.refuse(
          text("it has {} elements, and POSITION has {}", accessor->count(), positions_->count()));
    }
    return json.ok() ? accessor : nullptr;
  }

  void read_indices() {
    const std::size_t code = json_["mode"].whole(std::to_underlying(Mode::Triangles));
    if (code > std::to_underlying(Mode::Fan)) {
      json_["mode"].refuse(text("{} is not a primitive mode", code));
      return;
    }
    const Mode mode = draco_.indices ? Mode::Triangles : static_cast<Mode>(code);
    const Accessor* const indices =
        draco_.indices ? &*draco_.indices : document_.accessor_at(json_["indices"], 1, 16);
    if (indices != nullptr && !indices->holds_indices()) {
      json_["indices"].refuse("its accessor must be of unsigned scalars");
    }
    const std::size_t corners = (indices != nullptr ? indices : positions_)->count();
    if (mode == Mode::Triangles && corners % 3 != 0) {
      json_.refuse(text("its {} corners do not make whole triangles", corners));
    }
    geometry_.topology = topology_of(mode);
    const std::size_t each = corners_of(geometry_.topology);
    const std::size_t count = count_in(mode, corners);
    if (!document_.afford(json_, Counted::Corners, count, each)) {
      return;
    }
    geometry_.indices.resize(count * each);
    for (std::size_t at = 0; at < geometry_.indices.size() && json_.ok(); ++at) {
      const std::size_t corner = corners_at(mode, at / each, corners)[at % each];
      const auto index =
          indices != nullptr ? indices->whole(corner) : static_cast<std::uint32_t>(corner);
      if (index >= positions_->count()) {
        json_.refuse(text("the index {} is out of range: there are {} vertices", index,
                          positions_->count()));
      }
      geometry_.indices[at] = index;
    }
  }

  /// Primitives may share one long accessor, so each takes only the elements that it uses.
  void gather() {
    const auto [lowest, highest] = std::ranges::minmax(geometry_.indices);
    const std::size_t span = std::size_t{highest} - lowest + 1;
    if (span > 8 * geometry_.indices.size()) {
      used_ = geometry_.indices;
      std::ranges::sort(used_);
      used_.erase(std::ranges::unique(used_).begin(), used_.end());
      for (std::uint32_t& index : geometry_.indices) {
        index = static_cast<std::uint32_t>(std::ranges::lower_bound(used_, index) - used_.begin());
      }
      return;
    }
    std::vector<std::uint32_t> places(span, no_index);
    for (std::uint32_t& index : geometry_.indices) {
      std::uint32_t& place = places[index - lowest];
      if (place == no_index) {
        place = static_cast<std::uint32_t>(used_.size());
        used_.push_back(index);
      }
      index = place;
    }
  }

  [[nodiscard]] Vec4 value(const Accessor* accessor, std::size_t vertex,
                           Vec4 rest = Vec4(0)) const {
    return accessor != nullptr ? finite_or_zero(accessor->vector(used_[vertex], rest)) : rest;
  }

  /// The vertices that it will have: without normals, each corner becomes one.
  [[nodiscard]] std::size_t final_count() const {
    return geometry_.has_normals ? used_.size() : geometry_.indices.size();
  }

  void read_vertices(const Accessor* normals, std::array<std::size_t, 2> uv_sets) {
    const Accessor* const tangents = attribute(attributes_, "TANGENT", 4, 4);
    const Accessor* const uvs = attribute(attributes_, text("TEXCOORD_{}", uv_sets[0]), 2, 2);
    const Accessor* const second_uvs =
        attribute(attributes_, text("TEXCOORD_{}", uv_sets[1]), 2, 2);
    const Accessor* const colors = attribute(attributes_, "COLOR_0", 3, 4);
    geometry_.has_normals = normals != nullptr;
    geometry_.has_tangents = tangents != nullptr;
    if (!document_.afford(json_, Counted::Vertices, final_count())) {
      return;
    }
    geometry_.vertices.reserve(used_.size());
    for (std::size_t vertex = 0; vertex < used_.size() && json_.ok(); ++vertex) {
      const Vec3 position(positions_->vector(used_[vertex]));
      if (!cooking::is_within_reach(position)) {
        json_.refuse(
            text("the position of vertex {} is not a finite number below 1e15", used_[vertex]));
      }
      geometry_.vertices.push_back({position, Vec3(value(normals, vertex)), value(tangents, vertex),
                                    Vec2(value(uvs, vertex)),
                                    glm::clamp(value(colors, vertex, Vec4(1)), 0.0F, 1.0F)});
      if (second_uvs != nullptr) {
        geometry_.second_uvs.emplace_back(value(second_uvs, vertex));
      }
    }
  }

  void read_influences() {
    std::vector<std::pair<const Accessor*, const Accessor*>> sets;
    while (const Accessor* const joints =
               attribute(attributes_, text("JOINTS_{}", sets.size()), 4, 4)) {
      const std::string weights = text("WEIGHTS_{}", sets.size());
      sets.emplace_back(joints, attributes_.required(weights).present()
                                    ? attribute(attributes_, weights, 4, 4)
                                    : nullptr);
    }
    if (sets.empty() ||
        !document_.afford(json_, Counted::Influences, final_count(), 4 * sets.size())) {
      return;
    }
    std::vector<cooking::JointWeight> weights;
    weights.reserve(4 * sets.size() * used_.size());
    for (std::size_t vertex = 0; vertex < used_.size(); ++vertex) {
      for (const auto& [joint_set, weight_set] : sets) {
        const glm::uvec4 joints(glm::clamp(value(joint_set, vertex), 0.0F, 65535.0F));
        const Vec4 shares = value(weight_set, vertex);
        for (int part = 0; part < 4; ++part) {
          weights.push_back({joints[part], shares[part]});
        }
      }
    }
    cooking::set_influences(geometry_, weights);
  }

  void read_targets() {
    for (const Cursor& target : json_["targets"].elements()) {
      const Accessor* const positions = attribute(target, "POSITION", 3, 3);
      const Accessor* const normals = attribute(target, "NORMAL", 3, 3);
      const Accessor* const tangents = attribute(target, "TANGENT", 3, 4);
      if (!document_.afford(target, Counted::MorphDeltas, final_count())) {
        return;
      }
      std::vector<MorphDelta>& deltas = geometry_.targets.emplace_back();
      for (std::uint32_t vertex = 0; vertex < used_.size(); ++vertex) {
        const MorphDelta delta{vertex, Vec3(value(positions, vertex)), Vec3(value(normals, vertex)),
                               Vec3(value(tangents, vertex))};
        if (delta.position != Vec3(0) || delta.normal != Vec3(0) || delta.tangent != Vec3(0)) {
          deltas.push_back(delta);
        }
      }
    }
  }

  const Cursor& json_;
  Cursor attributes_;
  Document& document_;
  DracoMesh draco_;
  const Accessor* positions_ = nullptr;
  std::vector<std::uint32_t> used_;  ///< For each vertex, its element in the accessors.
  Geometry geometry_;
};

/// The names are in `extras`, by a convention that the specification notes, so any shape is
/// allowed.
void read_target_names(const Cursor& json, cooking::SourceMesh& mesh) {
  const Value* const extras = json["extras"].value();
  const Value* const names = extras != nullptr ? extras->find("targetNames") : nullptr;
  for (const Value& name : names != nullptr ? names->elements() : std::span<const Value>()) {
    mesh.target_names.push_back(name.as<std::string>() != nullptr ? *name.as<std::string>() : "");
  }
  mesh.target_names.resize(mesh.weights.size());
}

void read_mesh(const Cursor& json, Document& document) {
  cooking::SourceModel& model = document.model;
  cooking::SourceMesh& mesh = model.meshes.emplace_back(std::string(json["name"].string()));
  std::size_t& joints = document.joints_needed.emplace_back();
  for (const Cursor& entry : json.required("primitives").elements()) {
    cooking::SourcePrimitive primitive{.material = entry["material"].index(model.materials.size())};
    primitive.geometry = PrimitiveReader(entry, document).read(model.material_of(primitive));
    mesh.weights.resize(std::max(mesh.weights.size(), entry["targets"].elements().size()));
    for (const Influence& influence : primitive.geometry.influences) {
      joints = std::max<std::size_t>(joints, influence.joint + 1);
    }
    if (!primitive.geometry.indices.empty()) {
      mesh.primitives.push_back(std::move(primitive));
    }
  }
  if (!mesh.weights.empty()) {
    json["weights"].read(mesh.weights);
  }
  read_target_names(json, mesh);
}

}  // namespace

void read_meshes(const Cursor& root, Document& document) {
  for (const Cursor& json : root["meshes"].elements()) {
    read_mesh(json, document);
  }
}

}  // namespace helio::gltf
