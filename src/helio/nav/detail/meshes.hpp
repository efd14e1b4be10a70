// Keeps a graph for each name that a `NavMesh` in the world has.
#pragma once

#include "helio/nav/components.hpp"
#include "helio/nav/graph.hpp"
#include "helio/scene/scene.hpp"

namespace helio::detail {

struct NamedMesh {
  /// Whether the mesh there, if it has any, belongs to a cell that is not loaded.
  [[nodiscard]] bool is_unloaded_at(Vec3 point) const;

  NavGraph graph;
  float patch_size = 0;
  bool named = false;  ///< In the last refresh.
};

class Meshes {
 public:
  using ByName = std::map<std::string, NamedMesh, std::less<>>;

  explicit Meshes(Scene& scene) : scene_(scene) {}

  /// Allocates nothing unless something has changed.
  void refresh();
  void forget();

  /// The error suggests a spelling.
  [[nodiscard]] Result<const NamedMesh*> named(std::string_view name) const;
  [[nodiscard]] const ByName& all() const { return meshes_; }

 private:
  struct Loaded {
    std::shared_ptr<const NavPatch> patch;  ///< Null if it is damaged.
    bool used = false;
    bool misplaced = false;  ///< That has been said.
  };

  void load_patches();
  void check_place(Entity node, const NavTiles& tiles, Loaded& loaded);

  Scene& scene_;
  ByName meshes_;
  std::map<std::uint64_t, Loaded> loaded_;  ///< By the asset's content.
  // Scratch.
  std::vector<std::shared_ptr<const NavPatch>> patches_;
  std::vector<NavCut> cuts_;
  std::vector<NavJump> jumps_;
};

}  // namespace helio::detail
