// A scene is cooked with its prefabs expanded. Each import reads its prefabs' source files itself,
// so scenes need not wait for one another.
#include <algorithm>

#include "helio/cook/cells/emit_cells.hpp"
#include "helio/cook/models/optimize.hpp"
#include "helio/cook/navigation/bake.hpp"
#include "helio/cook/navigation/scene_meshes.hpp"
#include "helio/cook/scenes/node_access.hpp"
#include "helio/cook/scenes/node_tree.hpp"
#include "helio/cook/scenes/overrides.hpp"
#include "helio/cook/scenes/physics_checks.hpp"
#include "helio/cook/scenes/scene_needs.hpp"
#include "helio/cook/scenes/scene_plan.hpp"
#include "helio/scene/model_data.hpp"

namespace helio::cooking {
namespace {

/// Builds the nodes of one file, whose prefabs are cooked.
class SceneBuilder {
 public:
  SceneBuilder(Import& import, ScenePlan& plan, PlannedFile& file)
      : import_(import),
        plan_(plan),
        file_(file),
        outline_(*file.outline),
        tree_(file.size.nodes) {}

  Result<std::vector<SceneNode>> build() && {
    // First every node, so that any can refer to any other.
    HELIO_TRY(add_written_nodes());
    HELIO_TRY(add_prefabs());
    HELIO_TRY(read_contents(plan_.text_of(file_), [this](std::size_t index, NodeContent& content) {
      const Status filled = fill_node(index, content);
      return filled ? filled : in_node(uid_at(index), filled.error());
    }));
    auto nodes = tree_.depth_first();
    if (!nodes) {
      return fail_at({}, places_[nodes.error().nodes.front()], "a node is its own ancestor: {}",
                     describe_ring(nodes.error()));
    }
    return *std::move(nodes);
  }

 private:
  const std::string& uid_at(std::size_t index) { return tree_[cooked_reference(index)].uid; }

  /// These are the first nodes of the tree.
  Status add_written_nodes() {
    for (auto& [node, place, order] : std::exchange(outline_.nodes, {})) {
      node.source = file_.guid;
      if (const auto added = tree_.add(std::move(node), order); !added) {
        const std::size_t other = added.error().index;
        return fail_at({}, place, "node \"{}\": the node on line {} has this uid too",
                       uid_at(other), places_[other].line);
      }
      places_.push_back(place);
    }
    return {};
  }

  Status add_prefabs() {
    for (std::size_t i = 0; i < outline_.prefabs.size(); ++i) {
      const std::size_t holder = outline_.prefabs[i].holder;
      std::vector<SceneNode> nodes =
          HELIO_TRY(decode_scene(file_.prefabs[i]->cooked, import_.registry()));
      if (const auto added = tree_.add_prefab(std::move(nodes), cooked_reference(holder)); !added) {
        return fail_at({}, places_[holder], R"(node "{}": another node has the uid "{}")",
                       uid_at(holder), uid_at(added.error().index));
      }
    }
    return {};
  }

  Status fill_node(std::size_t index, NodeContent& content) {
    SceneNode& node = tree_[cooked_reference(index)];
    if (!content.parent.is_null()) {
      node.parent = HELIO_TRY(from_value<Entity>(content.parent, "parent", references_));
      places_[index] = content.parent.place;
    }
    for (Value::Member& component : members_of(content.components)) {
      reading_ = component.key_place;
      HELIO_TRY(read_lazy_references(component, references_));
      HELIO_TRY(editor_.set_component(node, component));
      HELIO_TRY(physics_.check(node, reading_));
      note_paths_in_props(component);
    }
    for (auto& [uid, changes, place] : members_of(content.overrides)) {
      const Result<Entity> target = tree_.find(uid, node.uid + "/");
      if (!target) {
        return fail_at({}, place, "overrides: in the prefab, {}", target.error().message);
      }
      reading_ = place;
      for (Value::Member& change : members_of(changes)) {
        HELIO_TRY(read_lazy_references(change, references_));
      }
      const Status applied = editor_.apply_overrides(tree_[*target], changes).and_then([&] {
        return physics_.check(tree_[*target], reading_);
      });
      if (!applied) {
        return Failure(applied.error().within(text("override of \"{}\"", uid)));
      }
      for (const Value::Member& change : changes.members()) {
        note_paths_in_props(change);
      }
    }
    return {};
  }

  /// Only the script knows which of its properties are assets. A string that is the path of one is
  /// taken to be, so that the scene depends on it.
  void note_paths_in_props(const Value::Member& written) {
    if (is_of_scripts(written)) {
      note_paths(written.value);
    }
  }

  void note_paths(const Value& value) {
    if (const auto* const path = value.as<std::string>();
        path != nullptr && looks_like_asset_path(*path) &&
        !plan_.resolve(file_.guid, {.path = *path, .place = reading_}) &&
        file_.guid == import_.guid()) {
      import_.warn(value.place, text("\"{}\" looks like an asset's path, and is none", *path));
    }
    for (const Value& element : value.elements()) {
      note_paths(element);
    }
    if (value.find("guid") == nullptr) {
      for (const Value::Member& member : value.members()) {
        note_paths(member.value);
      }
    }
  }

  std::string describe_ring(Cycle ring) {
    constexpr std::size_t most_shown = 16;
    const std::size_t length = ring.nodes.size();
    if (length > most_shown) {
      ring.nodes.resize(most_shown);
      ring.nodes.back() = tree_.size();  // Stands for the rest.
    }
    return ring.describe([&](std::size_t index) {
      return index < tree_.size() ? uid_at(index) : text("({} more)", length - most_shown + 1);
    });
  }

  Import& import_;
  ScenePlan& plan_;
  const PlannedFile& file_;
  SceneOutline& outline_;
  NodeTree tree_;
  PhysicsChecks physics_{import_};
  std::vector<Place> places_;  ///< Of each written node's uid; once it has a parent, of that.
  Place reading_;              ///< The component or override being read, for warnings.

  ReferenceReader references_{
      .entity = [this](std::string_view uid) { return tree_.find(uid); },
      .asset = [this](Guid guid, std::string_view path, std::string_view type) -> Result<Guid> {
        return HELIO_TRY(plan_.resolve(file_.guid, {guid, path, type, reading_})).guid;
      }};
  NodeEditor editor_{import_.registry(), references_, outline_.versions,
                     [this](Guid script) { return import_.path_of(script); }};
};

Status cook_file(Import& import, ScenePlan& plan, PlannedFile& file) {
  std::vector<SceneNode> nodes = HELIO_TRY(SceneBuilder(import, plan, file).build());
  std::ranges::for_each(nodes, sort_dynamic_data);
  if (file.guid != import.guid()) {
    file.cooked = encode_scene(nodes);
    return {};
  }
  if (const std::optional<CellSettings> settings = file.outline->streaming) {
    return emit_streaming_scene(import, std::move(nodes), *settings, plan.dependencies());
  }
  for (SceneNode& node : nodes) {
    unstreamed(node) = false;
  }
  std::set<Guid> dependencies = plan.dependencies();
  if (has_nav_mesh(nodes)) {
    std::vector<Placement> placements = place_nodes(nodes, import);
    dependencies.insert_range(HELIO_TRY(emit_nav_meshes(import, nodes, placements, {})));
  }
  const SceneUses uses = UseFinder(import).take_uses(nodes);
  return import.emit({}, asset_type::scene, encode_scene(nodes), dependencies, uses.needs);
}

Status import_scene(Import& import) {
  ScenePlan plan(import);
  HELIO_TRY(plan.read());
  for (PlannedFile& file : plan.files()) {
    if (file.outline) {
      HELIO_TRY(in_file(import.path_for_error(file.guid), cook_file(import, plan, file)));
    }
  }
  return {};
}

}  // namespace

Importer scene_importer(const Registry& registry) {
  return {.type = asset_type::scene,
          .matches = {".scene"},
          .version = text("8 {} {} {} {} {}", hash_bytes(encode_scene({})), registry.fingerprint(),
                          hash_bytes(encode_model({})), optimizer_version(), bake_version),
          .stage = Stage::Scenes,
          .run = import_scene};
}

}  // namespace helio::cooking
