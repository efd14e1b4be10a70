#include "helio/player/detail/state_listing.hpp"

#include <algorithm>

#include "helio/core/convert.hpp"
#include "helio/core/json.hpp"
#include "helio/script/script_host.hpp"

namespace helio::detail {
namespace {

struct Listed {
  std::string_view part;  ///< The component's name, or the state part's.
  std::string value;
};

std::map<std::string, Listed> list_state(Simulation& simulation) {
  std::map<std::string, Listed> listing;
  Scene& scene = simulation.module<Scene>();
  const auto add_fields = [&](const std::string& owner, const Type& type, const void* object) {
    for (const Field& field : type.fields) {
      listing[text("{}{}.{}", owner, type.name, field.name)] = {
          type.name, describe_value(scene, *field.type, field.in(object))};
    }
  };
  const World& world = simulation.world();
  for (const auto& archetype : world.archetypes()) {
    for (std::size_t row = 0; row < archetype->size(); ++row) {
      const Entity entity = archetype->entities()[row];
      const std::string owner =
          world.has<Node>(entity) ? scene.uid_of(entity) + "." : text("({}).", entity.index);
      for (const Column& column : archetype->columns()) {
        add_fields(owner, column.type(), column.at(row));
      }
    }
  }
  for (const Instance& resource : world.resources()) {
    add_fields("", resource.type(), resource.data());
  }
  simulation.module<ScriptHost>().list_state(
      [&](const std::string& path, const std::string& value) {
        listing[path] = {ScriptHost::module_name, value};
      });
  listing["the random state"] = {"clock", to_hex(simulation.random().state)};
  return listing;
}

}  // namespace

std::string describe_value(Scene& scene, const Type& type, const void* value) {
  const ReferenceWriter references{
      .uid = [&](Entity node) { return scene.valid(node) ? scene.uid_of(node) : ""; },
      .path = [&](Guid asset) { return scene.assets().path_of(asset); }};
  return write_json(to_value(type, value, references), JsonLayout::Compact);
}

std::vector<Difference> differences(Simulation& one, Simulation& other,
                                    std::span<const std::string> first) {
  std::map<std::string, Listed> ours = list_state(one);
  std::map<std::string, Listed> theirs = list_state(other);
  constexpr std::string_view absent = "(none)";
  for (const auto& [path, listed] : theirs) {
    ours.try_emplace(path, listed.part, std::string(absent));
  }
  std::array<std::vector<Difference>, 2> found;
  for (const auto& [path, listed] : ours) {
    const std::string& value =
        theirs.try_emplace(path, listed.part, std::string(absent)).first->second.value;
    if (value != listed.value) {
      found[std::ranges::contains(first, listed.part) ? 0 : 1].emplace_back(path, listed.value,
                                                                            value);
    }
  }
  found[0].append_range(found[1]);
  return found[0];
}

}  // namespace helio::detail
