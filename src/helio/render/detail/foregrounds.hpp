// Follows the world's `Foreground`s. Each is seen through a lens: a camera, and a field of view. An
// instance has only its lens's number, and each view says what that does there, so what is in front
// for one player is an ordinary object for another.
#pragma once

#include "helio/render/detail/shader_data.hpp"
#include "helio/scene/scene.hpp"

namespace helio::detail {

class Foregrounds {
 public:
  explicit Foregrounds(Scene& scene) : scene_(scene) {}

  /// Call once a frame. Gives the nodes whose lens has changed, some of which may be dead, or be
  /// there twice. O(nodes in the foreground).
  std::vector<Entity> follow();
  /// Zero for none. O(log of those).
  [[nodiscard]] std::uint32_t lens_of(Entity node) const;
  /// Fills in its part of `data`, which has the view's camera already.
  void set_up(FrameData& data, const View& view) const;

 private:
  struct Lens {
    Entity camera;
    float fov = 0;

    bool operator==(const Lens&) const = default;
  };

  /// A node, and the number of its lens.
  using Member = std::pair<Entity, std::uint32_t>;

  std::uint32_t number_for(Entity node, float fov);

  Scene& scene_;
  std::vector<Lens> lenses_;     ///< The first has the number 1.
  std::vector<Member> members_;  ///< In order.
};

}  // namespace helio::detail
