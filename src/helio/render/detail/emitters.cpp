#include "helio/render/detail/emitters.hpp"

namespace helio::detail {
namespace {

/// When the particles of one frame are born, in seconds of the game's time.
struct Spacing {
  double first = 0;
  double step = 0;
  double frame_start = 0;
  double frame_end = 0;
};

void add_births(Emitter& emitter, double wanted, const Spacing& when, Vec3 moved) {
  const auto count = static_cast<std::uint32_t>(std::clamp<double>(wanted, 0, max_particles));
  if (count == 0) {
    return;
  }
  const Particles& settings = emitter.settings;
  const double frame = std::max(when.frame_end - when.frame_start, 1e-9);
  const BirthData data{.place = emitter.place,
                       .moved = moved,
                       .volume = settings.volume,
                       .first_number = std::exchange(emitter.made, emitter.made + count),
                       .birth = {on_particle_clock(when.first), when.step},
                       .behind = {(when.frame_end - when.first) / frame, -when.step / frame},
                       .seed = emitter.seed,
                       .lifetime = settings.lifetime,
                       .speed = settings.speed,
                       .spread = settings.spread,
                       .variation = settings.variation};
  emitter.births.emplace_back(data, count, when.frame_end + settings.lifetime);
}

/// Births at a steady rate are spread over the frame, and along the emitter's way through it.
void add_steady_births(Emitter& emitter, double from, double to, Vec3 moved) {
  const double rate = emitter.settings.rate;
  if (rate > 0) {
    const double first = from + (1 - emitter.owed) / rate;
    const double count = std::floor(emitter.owed + rate * (to - from));
    emitter.owed += rate * (to - from) - count;
    add_births(emitter, count, {first, 1 / rate, from, to}, moved);
  }
}

/// Those that are dead, or are more than an emitter may have.
void drop_oldest(Emitter& emitter, double now) {
  while (!emitter.births.empty()) {
    Births& oldest = emitter.births.front();
    const std::uint32_t excess =
        std::max<std::uint32_t>(emitter.made - emitter.first_alive(), max_particles) -
        max_particles;
    if (oldest.all_dead > now && excess < oldest.count) {
      oldest.count -= excess;
      oldest.data.first_number += excess;
      oldest.data.birth.x += oldest.data.birth.y * static_cast<float>(excess);
      oldest.data.behind.x += oldest.data.behind.y * static_cast<float>(excess);
      return;
    }
    emitter.births.pop_front();
  }
}

}  // namespace

void Emitters::note_teleport(Scene& scene, Entity root) {
  scene.hierarchy().each_in_subtree(root, [&](Entity node) {
    if (scene.world().has<Particles>(node)) {
      jumped_.push_back(node);
    }
  });
}

void Emitters::follow(Scene& scene) {
  const std::uint64_t restores = scene.simulation().restores();
  const bool restored = std::exchange(restores_, restores) != restores;
  const double now = scene.drawn_seconds();
  const double before = restored ? now : std::min(now_, now);
  now_ = now;
  if (restored) {
    emitters_.clear();
    by_serial_.clear();
  }
  const float fraction = scene.simulation().frame().fraction;
  scene.world().each<const Particles, const Node, Without<Inactive>>(
      [&](Entity node, const Particles& settings, const Node& identity) {
        const auto [number, is_new] = by_serial_.try_emplace(identity.serial, appeared_ + 1);
        appeared_ += is_new ? 1 : 0;
        Emitter& emitter = emitters_[number->second];
        const Affine place = scene.interpolation().drawn_matrix(node, fraction);
        const Vec3 moved = is_new || std::ranges::contains(jumped_, node)
                               ? Vec3(0)
                               : place.position() - emitter.place.position();
        emitter.seed = static_cast<std::uint32_t>(identity.serial);
        emitter.settings = settings;
        emitter.place = place;
        emitter.present = true;
        add_steady_births(emitter, is_new ? now : before, now, moved);
        add_births(emitter, is_new && !restored ? settings.burst : 0, {now, 0, now, now}, {});
      });
  for (const auto& [node, count] : scene.bursts()) {
    const Node* const identity = scene.world().get<Node>(node);
    if (const auto found =
            identity != nullptr ? by_serial_.find(identity->serial) : by_serial_.end();
        found != by_serial_.end()) {
      add_births(emitters_.at(found->second), count, {now, 0, now, now}, {});
    }
  }
  jumped_.clear();
  std::erase_if(by_serial_, [&](const auto& entry) { return !emitters_.at(entry.second).present; });
  std::erase_if(emitters_, [&](auto& entry) {
    Emitter& emitter = entry.second;
    drop_oldest(emitter, now);
    return !std::exchange(emitter.present, false) && emitter.births.empty();
  });
}

void Emitters::each_texture(const std::function<void(Guid)>& visit) const {
  for (const auto& [number, emitter] : emitters_) {
    visit(emitter.settings.texture);
  }
}

}  // namespace helio::detail
