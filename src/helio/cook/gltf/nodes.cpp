#include <algorithm>
#include <cmath>
#include <ranges>

#include "helio/cook/gltf/document.hpp"
#include "helio/core/graph.hpp"

namespace helio::gltf {
namespace {

using cooking::SourceNode;

void read_placement(const Cursor& json, SourceNode& node) {
  if (json["matrix"].present()) {
    std::array<float, 16> columns{};
    json["matrix"].read(columns);
    node.transform = to_affine(std::bit_cast<Mat4>(columns));
    node.pose = to_pose(node.transform);
    return;
  }
  std::array<float, 3> position = {0, 0, 0};
  std::array<float, 4> turn = {0, 0, 0, 1};
  std::array<float, 3> scale = {1, 1, 1};
  json["translation"].read(position);
  json["rotation"].read(turn);
  json["scale"].read(scale);
  node.pose = {std::bit_cast<Vec3>(position),
               glm::normalize(quat_xyzw(turn[0], turn[1], turn[2], turn[3])),
               std::bit_cast<Vec3>(scale)};
  node.transform = to_affine(node.pose);
}

/// It is not enabled, so that it cannot take the view from the game's own.
Camera read_camera(const Cursor& json) {
  constexpr std::array<std::string_view, 2> types = {"perspective", "orthographic"};
  const std::size_t type = json.required("type").choice(types);
  const Cursor lens = json.required(types[type]);
  Camera camera{.enabled = false,
                .near = std::clamp(lens.required("znear").number(1), 0.001F, 1e30F),
                .projection = static_cast<Projection>(type)};
  if (camera.projection == Projection::Perspective) {
    camera.fov = std::clamp(lens.required("yfov").number(1), 0.01F, 3.0F);
  } else {
    camera.height = 2 * std::clamp(std::abs(lens.required("ymag").number(1)), 0.001F, 1e30F);
  }
  camera.far = std::max({lens["zfar"].number(camera.far), 2 * camera.near, 0.01F});
  return camera;
}

Light read_light(const Cursor& json) {
  constexpr std::array<std::string_view, 3> types = {"directional", "point", "spot"};
  const auto angle = [&](std::string_view key, float fallback) {
    return std::clamp(json["spot"][key].number(fallback), 0.0F, 1.57F);
  };
  std::array<float, 3> color = {1, 1, 1};
  json["color"].read(color);
  const Vec3 tint = glm::clamp(std::bit_cast<Vec3>(color), 0.0F, 1.0F);
  return {.kind = static_cast<LightKind>(json.required("type").choice(types)),
          .color = {tint.r, tint.g, tint.b},
          .intensity = std::max(json["intensity"].number(1), 0.0F),
          .range = std::max(json["range"].number(0), 0.0F),
          .inner_angle = angle("innerConeAngle", 0),
          .outer_angle = angle("outerConeAngle", pi / 4)};
}

std::vector<Affine> read_instances(const Cursor& json, Document& document) {
  const std::array parts = {document.accessor_at(json["TRANSLATION"], 3, 3),
                            document.accessor_at(json["ROTATION"], 4, 4),
                            document.accessor_at(json["SCALE"], 3, 3)};
  std::optional<std::size_t> count;
  for (const Accessor* const part : parts) {
    if (part != nullptr &&
        std::exchange(count, part->count()).value_or(part->count()) != part->count()) {
      json.refuse("its accessors must have equal counts");
    }
  }
  std::vector<Affine> instances;
  if (!count || !document.afford(json, Counted::Unpacked, *count, sizeof(Affine))) {
    return instances;
  }
  for (std::size_t index = 0; index < *count; ++index) {
    const auto read = [&](std::size_t part, Vec4 fallback) {
      return parts[part] != nullptr ? parts[part]->vector(index) : fallback;
    };
    const Vec4 turn = read(1, {0, 0, 0, 1});
    instances.push_back(to_affine(Pose{
        Vec3(read(0, Vec4(0))), glm::normalize(Quat(turn.w, Vec3(turn))), Vec3(read(2, Vec4(1)))}));
  }
  return instances;
}

/// What nodes refer to by index.
struct Fittings {
  std::vector<Cursor> cameras;
  std::vector<Cursor> lights;
};

SourceNode read_node(const Cursor& json, const Fittings& fittings, Document& document) {
  SourceNode node{.name = std::string(json["name"].string()),
                  .mesh = json["mesh"].index(document.model.meshes.size())};
  read_placement(json, node);
  const Cursor extensions = json["extensions"];
  if (const auto camera = json["camera"].index(fittings.cameras.size())) {
    node.camera = read_camera(fittings.cameras[*camera]);
  }
  if (const auto light = extensions["KHR_lights_punctual"]["light"].index(fittings.lights.size())) {
    node.light = read_light(fittings.lights[*light]);
  }
  if (node.mesh) {
    const std::vector<float>& weights = document.model.meshes[*node.mesh].weights;
    if (!weights.empty() && document.afford(json, Counted::Keys, weights.size())) {
      node.weights = weights;
      json["weights"].read(node.weights);
    }
    node.instances = read_instances(extensions["EXT_mesh_gpu_instancing"]["attributes"], document);
  }
  return node;
}

struct Forest {
  std::vector<std::vector<std::size_t>> children;
  std::vector<std::optional<std::size_t>> parents;
};

Forest read_forest(std::span<const Cursor> nodes) {
  Forest forest;
  forest.children.resize(nodes.size());
  forest.parents.resize(nodes.size());
  std::vector<Edge> edges;
  for (std::size_t parent = 0; parent < nodes.size(); ++parent) {
    for (const Cursor& json : nodes[parent]["children"].elements()) {
      const std::size_t child = json.index(nodes.size()).value_or(0);
      if (const auto other = std::exchange(forest.parents[child], parent)) {
        json.refuse(text("nodes[{}] is a child of nodes[{}] already", child, *other));
      }
      forest.children[parent].push_back(child);
      edges.push_back({parent, child});
    }
  }
  if (const auto order = topological_order(nodes.size(), edges); !order) {
    nodes[order.error().nodes.front()].refuse("it is its own ancestor");
  }
  return forest;
}

/// Those of the default scene; or of the first; or, in a file with no scene, all.
std::vector<std::size_t> read_roots(const Cursor& root, const Forest& forest) {
  const std::vector<Cursor> scenes = root["scenes"].elements();
  const std::size_t chosen = root["scene"].index(scenes.size()).value_or(0);
  std::vector<std::size_t> roots;
  if (scenes.empty()) {
    for (std::size_t node = 0; node < forest.parents.size(); ++node) {
      if (!forest.parents[node]) {
        roots.push_back(node);
      }
    }
    return roots;
  }
  std::vector<bool> listed(forest.parents.size());
  for (const Cursor& json : scenes[chosen]["nodes"].elements()) {
    if (const std::optional<std::size_t> node = json.index(listed.size())) {
      if (forest.parents[*node] || listed[*node]) {
        json.refuse(text("nodes[{}] is {}", *node, listed[*node] ? "listed twice" : "not a root"));
      }
      listed[*node] = true;
      roots.push_back(*node);
    }
  }
  return roots;
}

}  // namespace

void read_nodes(const Cursor& root, Document& document) {
  const std::vector<Cursor> entries = root["nodes"].elements();
  const Fittings fittings{root["cameras"].elements(),
                          root["extensions"]["KHR_lights_punctual"]["lights"].elements()};
  const Forest forest = read_forest(entries);
  std::vector<SourceNode>& nodes = document.model.nodes;
  std::vector<std::size_t>& places = document.node_places;
  places.assign(entries.size(), no_index);
  const auto read_tree = [&](std::size_t top) {
    for (std::vector<std::size_t> waiting = {top}; !waiting.empty() && root.ok();) {
      const std::size_t index = waiting.back();
      waiting.pop_back();
      waiting.insert(waiting.end(), forest.children[index].rbegin(), forest.children[index].rend());
      places[index] = nodes.size();
      SourceNode& node = nodes.emplace_back(read_node(entries[index], fittings, document));
      node.index_in_file = index;
      node.parent =
          forest.parents[index].transform([&](std::size_t parent) { return places[parent]; });
    }
  };
  std::ranges::for_each(read_roots(root, forest), read_tree);
  document.model.shown_nodes = nodes.size();
  // A skin or a clip may refer to the rest.
  for (std::size_t index = 0; index < entries.size(); ++index) {
    if (!forest.parents[index] && places[index] == no_index) {
      read_tree(index);
    }
  }
}

}  // namespace helio::gltf
