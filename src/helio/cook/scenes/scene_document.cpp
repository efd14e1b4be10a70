#include "helio/cook/scenes/scene_document.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include "helio/cook/scenes/node_access.hpp"
#include "helio/cook/scenes/scene_limits.hpp"
#include "helio/core/json.hpp"

namespace helio::cooking {
namespace {

constexpr auto scene_keys =
    std::to_array<std::string_view>({"nodes", "versions", "streaming", "cells"});
constexpr auto node_keys =
    std::to_array<std::string_view>({"uid", "name", "parent", "order", "tags", "active",
                                     "persistent", "stream", "prefab", "overrides", "components"});

Result<Value> parse_by_node(std::string_view source, std::function<Status(Value&)> take) {
  return parse_json(source, {},
                    {.key = "nodes", .noun = "node", .name_key = "uid", .take = std::move(take)});
}

Failure expected(std::string_view label, std::string_view wanted, const Value& found) {
  return fail_at({}, found.place, "{}: expected {}, not {}", label, wanted, found.describe());
}

Status check_keys(const Value& object, std::span<const std::string_view> keys,
                  const Registry& registry) {
  for (const auto& [key, value, key_place] : object.members()) {
    if (!std::ranges::contains(keys, key)) {
      return fail_at({}, key_place, "unknown field \"{}\"{}", key,
                     registry.find_component(key) ? R"(; it goes under a node's "components")"
                                                  : suggest(key, keys));
    }
  }
  return {};
}

Value take_or_null(Value& object, std::string_view key) {
  return object.take(key).value_or(Value());
}

NodeContent take_content(Value& entry) {
  return {take_or_null(entry, "parent"), take_or_null(entry, "components"),
          take_or_null(entry, "overrides")};
}

Status check_content(const NodeContent& node, bool has_prefab) {
  if (!node.parent.is_null() && node.parent.as<std::string>() == nullptr) {
    return expected("parent", "a node's uid", node.parent);
  }
  if (!node.components.is_null() && node.components.as<Value::Object>() == nullptr) {
    return expected("components", "an object whose keys are components", node.components);
  }
  if (!node.overrides.is_null() && node.overrides.as<Value::Object>() == nullptr) {
    return expected("overrides", "an object whose keys are uids in the prefab", node.overrides);
  }
  for (const auto& [uid, changes, place] : node.overrides.members()) {
    if (!has_prefab) {
      return fail_at({}, place, "overrides: only a node with a \"prefab\" can have these");
    }
    if (changes.as<Value::Object>() == nullptr) {
      return expected("overrides." + uid, R"(an object such as {"Light.intensity": 5})", changes);
    }
  }
  return {};
}

/// Reads all but the uid into the outline's last node.
Status read_node(Value& entry, const Registry& registry, SceneOutline& outline) {
  auto& [node, uid_place, order] = outline.nodes.back();
  HELIO_TRY(check_keys(entry, node_keys, registry));
  // A dump gives a prefab's nodes their whole paths as uids, and every node its order.
  if (node.uid.contains('/') && entry.find("order") == nullptr) {
    return fail_at({}, uid_place, "a uid must not have a \"/\" in it");
  }
  node.name = node.uid;
  HELIO_TRY(read_node_settings(entry, node));
  HELIO_TRY(read_member(entry, "order", order));
  Value prefab = take_or_null(entry, "prefab");
  HELIO_TRY(check_content(take_content(entry), !prefab.is_null()));
  if (!prefab.is_null()) {
    outline.prefabs.emplace_back(outline.nodes.size() - 1, std::move(prefab));
  }
  return {};
}

Status add_to_outline(Value& entry, const Registry& registry, SceneOutline& outline) {
  if (entry.as<Value::Object>() == nullptr) {
    return expected("nodes", "a node, which is an object", entry);
  }
  const Value* const uid = entry.find("uid");
  if (uid == nullptr) {
    HELIO_TRY(check_keys(entry, node_keys, registry));
    return fail_at({}, entry.place, "this node has no \"uid\"");
  }
  if (uid->as<std::string>() == nullptr || uid->as<std::string>()->empty()) {
    return expected("uid", "a string that is not empty", *uid);
  }
  outline.nodes.push_back({{.uid = *uid->as<std::string>()}, uid->place});
  const Status status = read_node(entry, registry, outline);
  return status ? status : in_node(outline.nodes.back().node.uid, status.error());
}

using NamedStructs = std::map<std::string_view, const Type*>;

void collect_structs(const Type& type, NamedStructs& structs) {
  if (type.kind == Kind::Struct) {
    structs.emplace(type.name, &type);
  }
  for (const Field& field : type.fields) {
    collect_structs(*field.type, structs);
  }
  for (const Type* const alternative : type.alternatives) {
    collect_structs(*alternative, structs);
  }
  if (type.element != nullptr) {
    collect_structs(*type.element, structs);
  }
}

Result<TypeVersions> read_versions(const Value& written, const Registry& registry) {
  if (!written.is_null() && written.as<Value::Object>() == nullptr) {
    return expected("versions", R"(an object such as {"Light": 2})", written);
  }
  NamedStructs structs;
  for (const Type* const component : registry.components()) {
    collect_structs(*component, structs);
  }
  TypeVersions versions;
  for (const auto& [name, number, place] : written.members()) {
    const auto found = structs.find(name);
    if (found == structs.end()) {
      const auto names = std::ranges::to<std::vector>(std::views::keys(structs));
      return fail_at({}, place, "versions: unknown type \"{}\"{}", name, suggest(name, names));
    }
    const Result<std::int64_t> version = read_version(*found->second, number);
    if (!version) {
      return Failure(version.error().within("versions"));
    }
    versions.emplace(found->second, *version);
  }
  return versions;
}

/// What the file leaves out keeps the proportions of the defaults.
void derive_cell_settings(const Value& written, CellSettings& cells) {
  const auto lacks = [&](std::string_view key) { return written.find(key) == nullptr; };
  constexpr float longest = 1e6;
  const float within_unload = 0.8F * (lacks("unload_radius") ? longest : cells.unload_radius);
  if (lacks("size") && !(lacks("load_radius") && lacks("unload_radius"))) {
    cells.size = std::max((lacks("load_radius") ? within_unload : cells.load_radius) / 2, 1.0F);
  }
  if (lacks("load_radius")) {
    cells.load_radius = std::min(2 * cells.size, within_unload);
  }
  if (lacks("unload_radius")) {
    cells.unload_radius = std::min(cells.load_radius + cells.size / 2, longest);
  }
  if (lacks("stand_in_radius")) {
    cells.stand_in_radius = std::min(std::max(16 * cells.size, 2 * cells.unload_radius), longest);
  }
}

Status check_cell_settings(const Value& written, const CellSettings& cells) {
  if (cells.load_radius >= cells.unload_radius) {
    return fail_at({}, written.place,
                   "cells: load_radius ({}) must be less than unload_radius ({})",
                   cells.load_radius, cells.unload_radius);
  }
  for (const auto& [name, radius, most] :
       {std::tuple("unload_radius", cells.unload_radius, max_cells_to_unload),
        std::tuple("stand_in_radius", cells.stand_in_radius, max_cells_to_stand_in)}) {
    if (radius > most * cells.size) {
      return fail_at(
          {}, written.place,
          "cells: {} ({}) is over the limit of {} cells of {} m; lower it, or raise size", name,
          radius, most, cells.size);
    }
  }
  return {};
}

Result<std::optional<CellSettings>> read_streaming(const Value& document) {
  bool streaming = false;
  HELIO_TRY(read_member(document, "streaming", streaming));
  CellSettings cells;
  if (const Value* const written = document.find("cells")) {
    if (!streaming) {
      return fail_at({}, written->place, R"(cells: only a scene with "streaming": true has these)");
    }
    HELIO_TRY(read_member(document, "cells", cells));
    derive_cell_settings(*written, cells);
    HELIO_TRY(check_cell_settings(*written, cells));
  }
  return streaming ? std::optional(cells) : std::nullopt;
}

}  // namespace

Status read_node_settings(const Value& object, SceneNode& node) {
  HELIO_TRY(read_member(object, "name", node.name));
  HELIO_TRY(read_member(object, "tags", node.tags));
  HELIO_TRY(read_member(object, "active", node.active));
  HELIO_TRY(read_member(object, "persistent", node.roles.persistent));
  bool streams = !unstreamed(node);
  HELIO_TRY(read_member(object, "stream", streams));
  unstreamed(node) = !streams;
  return {};
}

Failure in_node(std::string_view uid, const Error& error) {
  return Failure(error.within(text("node \"{}\"", uid)));
}

Result<SceneOutline> read_outline(std::string_view source, const Registry& registry) {
  SceneOutline outline;
  // This waits for the file's version, which may follow the nodes and be the real cause.
  Status first_fault;
  std::size_t count = 0;
  Value document = HELIO_TRY(parse_by_node(source, [&](Value& entry) -> Status {
    if (++count > max_scene_nodes) {
      return fail_at({}, entry.place, "the scene is over the limit of {} nodes", max_scene_nodes);
    }
    if (first_fault) {
      first_fault = add_to_outline(entry, registry, outline);
    }
    return {};
  }));
  HELIO_TRY(take_format(document, scene_format, scene_format_version));
  if (const Value* const conflicts = document.find("conflicts")) {
    return fail_at({}, conflicts->place,
                   "a merge left conflicts; choose in `helio edit`, or set each value by hand and "
                   "remove \"conflicts\"");
  }
  HELIO_TRY(check_keys(document, scene_keys, registry));
  outline.streaming = HELIO_TRY(read_streaming(document));
  outline.versions = HELIO_TRY(read_versions(take_or_null(document, "versions"), registry));
  if (const Value* const nodes = document.find("nodes");
      nodes != nullptr && nodes->as<Value::Array>() == nullptr) {
    return expected("nodes", "an array", *nodes);
  }
  HELIO_TRY(first_fault);
  return outline;
}

Status read_contents(std::string_view source,
                     const std::function<Status(std::size_t, NodeContent&)>& visit) {
  std::size_t index = 0;
  HELIO_TRY(parse_by_node(source, [&](Value& entry) {
    NodeContent content = take_content(entry);
    return visit(index++, content);
  }));
  return {};
}

}  // namespace helio::cooking
