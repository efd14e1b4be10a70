// The navigation meshes of the scene that is being edited, unsaved changes included. They are baked
// on another thread, a few tiles after each edit, and the last ones show meanwhile.
#pragma once

#include <future>

#include "helio/editor/mirror.hpp"
#include "helio/nav/pathfinder.hpp"

namespace helio::editing {

class NavPreview {
 public:
  NavPreview();
  NavPreview(const NavPreview&) = delete;
  NavPreview& operator=(const NavPreview&) = delete;
  ~NavPreview();

  /// Takes a bake that has ended, and starts one if the stage is of a later edition than that. The
  /// colliders of `hidden` nodes still count. Gives a bake's error, once. O(colliders) if it
  /// starts.
  Status follow(Scene& stage, const UidSet& hidden, std::uint64_t edition);
  [[nodiscard]] bool baking() const { return done_.valid(); }
  /// Whether `follow` would take a bake.
  [[nodiscard]] bool has_news() const;

  /// The meshes, and on each the paths between these nodes, but for those of another's agents.
  void draw(Scene& stage, Vec3 eye, std::span<const std::pair<Entity, Entity>> trips);

 private:
  struct Bake;

  void draw_between(Scene& stage, const NavGraph& graph, Entity from, Entity to);

  std::unique_ptr<Bake> bake_;
  std::future<void> done_;
  std::optional<std::uint64_t> edition_;
  std::string last_error_;
  std::vector<std::shared_ptr<const NavPatch>> patches_;  ///< One for each mesh.
  std::map<std::string, NavGraph> graphs_;
  Pathfinder finder_;
};

}  // namespace helio::editing
