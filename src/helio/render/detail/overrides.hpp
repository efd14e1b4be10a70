// A node's `Materials`, as finishes that take the place of its parts' own.
#pragma once

#include "helio/render/detail/instances.hpp"
#include "helio/render/detail/library.hpp"
#include "helio/scene/effects.hpp"

namespace helio::detail {

/// What one entry of a node's list holds.
struct HeldMaterial {
  Drawable* material = nullptr;
  std::optional<std::uint32_t> own_parameters;  ///< A row, if the entry has `params`.
};

class Overrides {
 public:
  Overrides(Scene& scene, Library& library) : scene_(scene), library_(library) {}

  /// Makes `held` what `wanted` needs, and gives the finishes, which last until the next call; or
  /// none while a material has yet to arrive.
  std::optional<std::span<const Replacement>> update(std::vector<HeldMaterial>& held,
                                                     std::span<const MaterialUse> wanted,
                                                     Entity node);
  /// Reports each entry that names a material which the parts do not have.
  void check_names(std::span<const MaterialUse> wanted, std::span<const Part> parts, Entity node);

 private:
  Finish finish_of(HeldMaterial& held, const MaterialUse& use, Entity node);
  void drop_parameters(HeldMaterial& held);
  void report(Entity node, std::string_view message);

  Scene& scene_;
  Library& library_;
  std::vector<Replacement> replacements_;
};

}  // namespace helio::detail
