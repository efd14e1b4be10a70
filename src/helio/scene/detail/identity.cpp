// The part of `Scene` that says who nodes are, and finds them.
#include <algorithm>

#include "helio/scene/scene.hpp"

namespace helio {

std::string Scene::uid_of(Entity node) const {
  const Node& identity = *world().get<Node>(node);
  const std::string_view path = names_[identity.path];
  if (identity.place_in_spawn < 0) {
    return std::string(path);
  }
  return text("#{}{}{}", identity.serial - identity.place_in_spawn, path.empty() ? "" : "/", path);
}

std::string_view Scene::name_of(Entity node) const {
  return names_[world().get<Node>(node)->name];
}

void Scene::rename(Entity node, std::string_view name) {
  names_.release(std::exchange(world().edit<Node>(node)->name, names_.intern(name)));
}

std::vector<std::string> Scene::tags_of(Entity node) const {
  std::vector<std::string> tags;
  each_tag(names_[world().get<Node>(node)->tags],
           [&](std::string_view tag) { tags.emplace_back(tag); });
  return tags;
}

bool Scene::has_tag(Entity node, std::string_view tag) const {
  bool found = false;
  each_tag(names_[world().get<Node>(node)->tags],
           [&](std::string_view own) { found = found || own == tag; });
  return found;
}

Scene::Nodes Scene::find_all(const std::function<bool(Entity, const Node&)>& accept) {
  Nodes found(&scratch_);
  world().each<const Node>([&](Entity node, const Node& identity) {
    if (!identity.destroyed && accept(node, identity)) {
      found.push_back(node);
    }
  });
  std::ranges::sort(found, {}, [&](Entity node) { return world().get<Node>(node)->serial; });
  return found;
}

Scene::Nodes Scene::children_of(Entity node) {
  Nodes children(&scratch_);
  hierarchy_->each_child(node, [&](Entity child) {
    if (valid(child)) {
      children.push_back(child);
    }
  });
  return children;
}

Entity Scene::find_below(Entity node, std::string_view path) {
  for (const auto step : std::views::split(path, '/')) {
    Entity found;
    hierarchy().each_child(node, [&](Entity child) {
      if (!found && valid(child) && name_of(child) == std::string_view(step)) {
        found = child;
      }
    });
    if (!found) {
      return {};
    }
    node = found;
  }
  return node;
}

Entity Scene::find(std::string_view name) {
  Entity first;
  if (const std::optional<Name> wanted = names_.find(name)) {
    std::int64_t lowest = next_serial_;
    world().each<const Node>([&](Entity node, const Node& identity) {
      if (identity.name == *wanted && !identity.destroyed && identity.serial < lowest) {
        first = node;
        lowest = identity.serial;
      }
    });
  }
  return first;
}

Error Scene::fault_in(Entity node, std::string_view message) const {
  const std::string uid = uid_of(node);
  const std::string_view name = name_of(node);
  return {assets_.path_of(world().get<Node>(node)->source),
          {},
          text("node \"{}\"{}: {}", uid, uid.ends_with(name) ? "" : text(" ({})", name), message)};
}

}  // namespace helio
