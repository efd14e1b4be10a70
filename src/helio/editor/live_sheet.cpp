#include "helio/editor/live_sheet.hpp"

namespace helio::editing {

Sheet live_sheet(Scene& scene, Entity node) {
  const ReferenceWriter references{
      .uid = [&](Entity other) { return scene.valid(other) ? scene.uid_of(other) : ""; },
      .path = [&](Guid asset) { return scene.assets().path_of(asset); }};
  Sheet sheet{
      {{.properties = {{"name", "name", "", {&type_of<std::string>()}, scene.name_of(node)},
                       {"active", "active", "", {&type_of<bool>()}, scene.active(node)},
                       {"tags", "tags", "", {&type_of<Uids>()}, to_value(scene.tags_of(node))}}}}};
  for (const Type* const type : scene.simulation().registry().components()) {
    if (const void* const component = scene.world().get(node, *type);
        component != nullptr && type->name != "Scripts") {
      sheet.sections.push_back(
          section_of(*type, to_value(*type, component, references), std::string(type->name)));
    }
  }
  Section state{.title = "Scripts' state", .path = "self"};
  const std::string prefix = scene.uid_of(node) + ".";
  scene.simulation().module<ScriptHost>().list_state(
      [&](const std::string& path, const std::string& value) {
        if (path.starts_with(prefix)) {
          state.properties.emplace_back(path, path.substr(prefix.size()), "",
                                        ValueForm{&type_of<std::string>()}, value);
        }
      });
  if (!state.properties.empty()) {
    sheet.sections.push_back(std::move(state));
  }
  for (Section& section : sheet.sections) {
    for (Property& property : section.properties) {
      property.form.read_only = true;
    }
  }
  return sheet;
}

}  // namespace helio::editing
