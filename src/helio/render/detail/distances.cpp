#include "helio/render/detail/distances.hpp"

namespace helio::detail {
namespace {

constexpr std::size_t steps_in_frame = 128;
constexpr float unmeasured = std::numeric_limits<float>::infinity();

}  // namespace

void Distances::advance() {
  measure(steps_in_frame);
}

void Distances::measure_all() {
  measure(SIZE_MAX);  // The round that is under way may have begun somewhere else.
  measure(SIZE_MAX);
}

bool Distances::measure(std::size_t steps) {
  return measure_models(steps) && report_textures(steps);
}

bool Distances::measure_models(std::size_t& steps) {
  if (!drawable_) {
    return true;
  }
  const auto& drawables = library_.drawables();
  for (auto next = drawables.lower_bound(*drawable_); next != drawables.end(); ++next) {
    const auto& [name, drawable] = *next;
    if (std::exchange(*drawable_, name) != name) {
      user_ = {};
      nearest_ = unmeasured;
    }
    // Stand-ins, being null and all in one place, are taken in one go.
    for (auto user = user_ ? drawable.users.lower_bound(user_) : drawable.users.begin();
         user != drawable.users.end(); user = drawable.users.upper_bound(*user)) {
      user_ = *user;
      if (steps == 0) {
        return false;
      }
      --steps;
      nearest_ = std::min(nearest_, library_.distance_of(drawable, user_));
    }
    if (name.kind == DrawableKind::Model && nearest_ != unmeasured) {
      assets_.set_distance(name.asset, nearest_);
    }
    for (const auto& [asset, texture] : drawable.textures) {
      texture->nearest = std::min(texture->nearest, nearest_);
    }
  }
  drawable_.reset();
  return true;
}

bool Distances::report_textures(std::size_t& steps) {
  auto& textures = library_.textures();
  for (auto next = textures.lower_bound(texture_); next != textures.end(); ++next) {
    texture_ = next->first;
    if (steps == 0) {
      return false;
    }
    --steps;
    if (const float nearest = std::exchange(next->second.nearest, unmeasured);
        nearest != unmeasured) {
      assets_.set_distance(texture_, nearest);
    }
  }
  texture_ = {};
  drawable_.emplace();
  return true;
}

}  // namespace helio::detail
