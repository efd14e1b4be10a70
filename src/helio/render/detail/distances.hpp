// Tells the asset store how far from the eye each model and texture is seen: by its nearest user,
// and a texture by that of any model that has it. A round is spread over as many frames as it
// takes.
#pragma once

#include "helio/render/detail/library.hpp"

namespace helio::detail {

class Distances {
 public:
  Distances(AssetStore& assets, Library& library) : assets_(assets), library_(library) {}

  /// Takes a fixed number of steps, or ends the round.
  void advance();
  void measure_all();

 private:
  /// These three say whether they came to the end before `steps` ran out.
  bool measure(std::size_t steps);
  bool measure_models(std::size_t& steps);
  bool report_textures(std::size_t& steps);

  AssetStore& assets_;
  Library& library_;
  // Where the round has come to, by name, as things come and go between frames.
  std::optional<DrawableName> drawable_ = DrawableName{};  ///< None once it is at the textures.
  Entity user_;
  float nearest_ = std::numeric_limits<float>::infinity();
  Guid texture_;
};

}  // namespace helio::detail
