// The files that a scene is made of. They are found, and held to the limits, before any prefab is
// copied, so a few lines that would multiply into billions of nodes cost only their reading.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>

#include "helio/cook/importer.hpp"
#include "helio/cook/scenes/scene_document.hpp"

namespace helio::cooking {

/// With its prefabs expanded.
struct SceneSize {
  std::size_t nodes = 0;
  std::size_t bytes = 0;
  std::size_t depth = 0;  ///< Of the prefabs in it.
};

struct PlannedFile {
  Guid guid;
  Bytes source;  ///< Empty for the scene being imported, which `Import` holds.
  std::optional<SceneOutline> outline;      ///< None for a model, which comes cooked.
  std::vector<const PlannedFile*> prefabs;  ///< For each of the outline's.
  SceneSize size;
  Bytes cooked;
};

class ScenePlan {
 public:
  explicit ScenePlan(Import& import) : import_(import) {}

  /// Reads the scene being imported, and each prefab that it uses, once.
  Status read();

  /// Each comes after its prefabs, so the last is the scene being imported.
  [[nodiscard]] std::deque<PlannedFile>& files() { return files_; }
  [[nodiscard]] std::string_view text_of(const PlannedFile& file) const;

  /// A reference in `file`. A prefab's own are warned of, and listed, when it is cooked itself.
  Result<Target> resolve(Guid file, const Reference& reference);
  /// What the scene being imported refers to itself.
  [[nodiscard]] const std::set<Guid>& dependencies() const { return dependencies_; }

 private:
  Status read_scene(PlannedFile& file);
  Status add_prefab(PlannedFile& file, const WrittenPrefab& written);
  Result<const PlannedFile*> find_or_read(const Target& target, Place place);
  Status read_model(PlannedFile& file) const;
  [[nodiscard]] Status check_nesting(Guid prefab, std::size_t its_depth, Place place) const;

  Import& import_;
  std::deque<PlannedFile> files_;
  std::map<Guid, const PlannedFile*> by_guid_;
  std::vector<Guid> open_;  ///< The files being read, outermost first.
  std::set<Guid> dependencies_;
};

}  // namespace helio::cooking
