#include "helio/player/detail/watches.hpp"

#include <ranges>

#include "helio/core/serialize.hpp"
#include "helio/player/detail/state_listing.hpp"

namespace helio::detail {
namespace {

/// Null if there is none, or if `root` is gone.
Entity first_below(Scene& scene, Entity root, const std::function<bool(Entity)>& accept) {
  Entity found;
  scene.hierarchy().each_in_subtree(scene.valid(root) ? root : Entity(), [&](Entity node) {
    found = !found && node != root && accept(node) ? node : found;
  });
  return found;
}

}  // namespace

Watches::Watches(Simulation& simulation)
    : simulation_(simulation),
      scene_(simulation.module<Scene>()),
      scripts_(simulation.module<ScriptHost>()) {}

Result<std::unique_ptr<Watches>> Watches::start(Simulation& simulation,
                                                std::span<const std::string> paths) {
  auto watches = std::make_unique<Watches>(simulation);
  for (const std::string& path : paths) {
    if (const Status added = watches->add(path); !added) {
      return fail("--watch {}: {}", path, added.error().message);
    }
  }
  Watches& self = *watches;
  simulation.schedule().set_observer([&self](std::string_view writer) { self.look(writer); });
  self.scripts_.follow_lines([&self](ScriptLine line) {
    const std::string_view system = self.simulation_.schedule().running();
    self.check(system.empty() ? "a script" : system, line);
  });
  return watches;
}

// A node's name may have dots in it, so the last part that is a component's name divides the path.
Status Watches::add(std::string_view path) {
  const auto parts = std::views::split(path, '.') | std::ranges::to<std::vector<std::string>>();
  if (parts.size() < 2 || std::ranges::contains(parts, "") || path == "world.state") {
    return fail("write NODE.Component.field, NODE.script.key or world.state.key");
  }
  Watch& watch = watches_.emplace_back(std::string(path));
  if (parts.size() == 2) {
    watch.node_name = parts[0];
    watch.component = watch.type = &type_of<Node>();
    return find_field(watch, "Entity", std::span(parts).subspan(1));
  }
  std::size_t owner = 1;
  if (!path.starts_with("world.state.")) {
    for (std::size_t index = 1; index + 1 < parts.size(); ++index) {
      if (const auto type = simulation_.registry().find_component(parts[index])) {
        watch.component = watch.type = *type;
        owner = index;
      }
    }
    watch.node_name = join(std::vector<std::string_view>(&parts[0], &parts[owner]), ".");
    watch.script = parts[owner];
  }
  watch.keys.assign_range(std::span(parts).subspan(owner + 1));
  return watch.component != nullptr ? find_field(watch, watch.script, watch.keys) : Status();
}

Status Watches::find_field(Watch& watch, std::string_view scope,
                           std::span<const std::string> names) const {
  for (const Function& function : simulation_.registry().functions()) {
    if (function.role == Function::Role::Getter && function.scope == scope &&
        function.name == names.front()) {
      watch.getter = &function;
      watch.type = &watch.computed.emplace(*function.result).type();
    }
  }
  if (watch.getter == nullptr && scope == "Entity") {
    return fail("an entity has no \"{}\"; write NODE.Component.field", names.front());
  }
  for (const std::string& name : names.subspan(watch.getter != nullptr ? 1 : 0)) {
    const Type& type = *watch.type;
    const std::string_view axes = type.kind == Kind::Color ? "rgba" : "xyzw";
    const bool has_axes = type.kind >= Kind::Vec2 && type.kind <= Kind::Color;
    if (const Field* const field = type.find_field(name)) {
      watch.type = field->type;
      watch.offset += field->offset;
    } else if (has_axes && name.size() == 1 && axes.find(name) < type.size / sizeof(float)) {
      watch.type = &type_of<float>();
      watch.offset += axes.find(name) * sizeof(float);
    } else {
      return fail("{} has no field \"{}\"{}", type.name, name, suggest(name, type.field_names()));
    }
  }
  return {};
}

void Watches::find_nodes() {
  for (Watch& watch : watches_) {
    if (!watch.node_name.empty() && !scene_.valid(watch.node)) {
      const Scene::Nodes by_uid = scene_.find_all(
          [&](Entity node, const Node&) { return scene_.uid_of(node) == watch.node_name; });
      if (const Entity found = by_uid.empty() ? scene_.find(watch.node_name) : by_uid.front()) {
        watch.node = found;
      }
    }
  }
}

const void* Watches::field_of(Watch& watch) const {
  const void* whole = scene_.world().get(watch.node, *watch.component);
  if (whole != nullptr && watch.getter != nullptr) {
    void* const node = &watch.node;
    whole =
        watch.getter->invoke({&node, 1}, watch.computed->data()) ? watch.computed->data() : nullptr;
  }
  return whole != nullptr ? static_cast<const std::byte*>(whole) + watch.offset : nullptr;
}

std::optional<std::string_view> Watches::read(Watch& watch) {
  if (!watch.node_name.empty() && !scene_.valid(watch.node)) {
    return std::nullopt;
  }
  if (watch.component == nullptr) {
    return scripts_.describe_state(watch.node, watch.script, watch.keys)
        .transform([&](std::string value) { return std::string_view(text_ = std::move(value)); });
  }
  const void* const field = field_of(watch);
  if (field == nullptr) {
    return std::nullopt;
  }
  bytes_.clear();
  write_binary(*watch.type, field, bytes_);
  return as_text(bytes_.bytes());
}

std::string Watches::describe(Watch& watch) const {
  if (!watch.seen || watch.component == nullptr) {
    return watch.seen.value_or("(gone)");
  }
  return describe_value(scene_, *watch.type, field_of(watch));
}

void Watches::look(std::string_view writer) {
  find_nodes();
  check(writer, {});
}

void Watches::check(std::string_view writer, ScriptLine line) {
  if (blind_) {
    return;
  }
  for (Watch& watch : watches_) {
    const std::optional<std::string_view> now = read(watch);
    if (now == watch.seen) {
      continue;
    }
    watch.seen = now;
    watch.ever_seen = true;
    changes_.emplace_back(
        simulation_.tick(), watch.path, describe(watch),
        line.file.empty() ? std::string(writer) : text("{}:{}", line.file, line.line));
  }
}

void Watches::finish() {
  for (const Watch& watch : watches_) {
    if (watch.ever_seen) {
      continue;
    }
    const auto component = simulation_.registry().find_component(watch.script);
    std::string why = !watch.node ? text("no node had the uid or the name \"{}\"", watch.node_name)
                      : component
                          ? text("the node never had a {}", watch.script)
                          : text("the node has no such script; {}", component.error().message);
    const auto has_it = [&](Entity node) {
      return component ? scene_.world().get(node, **component) != nullptr
                       : scripts_.describe_state(node, watch.script, {}).has_value();
    };
    if (const Entity below = first_below(scene_, watch.node, has_it)) {
      why = text(R"(node "{}" has no {}"{}"; "{}", which is below it, has)",
                 scene_.uid_of(watch.node), component ? "" : "script ", watch.script,
                 scene_.uid_of(below));
    }
    simulation_.log().fault({.message = text("--watch {}: {}", watch.path, why)});
  }
}

}  // namespace helio::detail
