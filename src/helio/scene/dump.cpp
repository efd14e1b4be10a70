#include "helio/scene/dump.hpp"

#include <algorithm>
#include <map>

#include "helio/core/convert.hpp"
#include "helio/core/json.hpp"
#include "helio/scene/scene_data.hpp"

namespace helio {

std::string dump_scene(Scene& scene) {
  const World& world = scene.world();
  const Scene::Nodes nodes = scene.find_all([](Entity, const Node&) { return true; });
  std::map<std::string, Entity> by_uid;
  std::map<Entity, std::string> renamed;
  for (const Entity node : nodes) {
    // Nodes of two scenes may have one uid. The later then gets a number, as a spawned one has.
    if (const std::string uid = scene.uid_of(node); !by_uid.emplace(uid, node).second) {
      by_uid.emplace(renamed[node] = text("#{}/{}", world.get<Node>(node)->serial, uid), node);
    }
  }
  const ReferenceWriter references{
      .uid =
          [&](Entity node) {
            return renamed.contains(node) ? renamed.at(node)
                                          : (scene.valid(node) ? scene.uid_of(node) : "");
          },
      .path = [&](Guid asset) { return scene.assets().path_of(asset); }};

  std::map<Entity, std::int64_t> order;
  std::int64_t roots = 0;
  for (const Entity node : nodes) {
    if (!scene.hierarchy().parent(node)) {
      order[node] = roots++;
    }
    std::int64_t children = 0;
    scene.hierarchy().each_child(node, [&](Entity child) { order[child] = children++; });
  }

  Value::Array written;
  for (const auto& [uid, node] : by_uid) {
    Value& entry = written.emplace_back(Value::Object{{"uid", uid}, {"name", scene.name_of(node)}});
    if (const Entity parent = scene.hierarchy().parent(node)) {
      entry.set("parent", references.uid(parent));
    }
    entry.set("order", order[node]);
    if (const std::vector<std::string> tags = scene.tags_of(node); !tags.empty()) {
      entry.set("tags", to_value(tags));
    }
    if (!world.get<Node>(node)->switched_on) {
      entry.set("active", false);
    }
    if (world.get<Node>(node)->persistent) {
      entry.set("persistent", true);
    }
    Value& components = entry.set("components", Value::Object());
    for (const Type* const type : scene.simulation().registry().components()) {
      if (const void* const component = world.get(node, *type)) {
        components.set(type->name, to_value(*type, component, references));
      }
    }
  }
  Value document = Value::Object{{"format", scene_format}, {"version", scene_format_version}};
  document.set("nodes", std::move(written));
  return write_json(document);
}

}  // namespace helio
