#include "helio/audio/playing_voice.hpp"

#include <cmath>

#include "helio/sim/simulation.hpp"

namespace helio {
namespace {

static_assert(tick_frames * ticks_per_second == mix_rate);

constexpr float speed_of_sound = 343;

/// `toward` is of length 1, from the ear to the source.
float doppler_shift_of(Vec3 toward, Vec3 ear_velocity, Vec3 source_velocity, float amount) {
  const auto along = [&](Vec3 velocity) {
    return std::clamp(amount * glm::dot(velocity, toward), -speed_of_sound / 2, speed_of_sound / 2);
  };
  return (speed_of_sound + along(ear_velocity)) / (speed_of_sound + along(source_velocity));
}

/// Between the two cones it goes evenly with the angle.
float cone_gain(const PlayOptions& options, Vec3 facing, Vec3 to_ear) {
  const float angle =
      2 * std::atan2(glm::length(glm::cross(facing, to_ear)), glm::dot(facing, to_ear));
  if (angle > options.cone_outer) {
    return options.cone_volume;
  }
  return angle <= options.cone_inner
             ? 1
             : std::lerp(1.0F, options.cone_volume,
                         (angle - options.cone_inner) / (options.cone_outer - options.cone_inner));
}

}  // namespace

void describe(Description<Glide>& type) {
  type.field("target", &Glide::target).field("ticks", &Glide::ticks);
}

void describe(Description<PlayingVoice::Role>& type) {
  type.choices({"loose", "of_source", "music"});
}

void describe(Description<PlayingVoice>& type) {
  type.field("id", &PlayingVoice::id)
      .field("sound", &PlayingVoice::sound)
      .field("options", &PlayingVoice::options)
      .field("role", &PlayingVoice::role)
      .field("bus", &PlayingVoice::bus)
      .field("wait", &PlayingVoice::wait)
      .field("begun", &PlayingVoice::begun)
      .field("seconds", &PlayingVoice::seconds)
      .field("duration", &PlayingVoice::duration)
      .field("loop_start", &PlayingVoice::loop_start)
      .field("loop_end", &PlayingVoice::loop_end)
      .field("presence", &PlayingVoice::presence)
      .field("leaving", &PlayingVoice::leaving)
      .field("presence_glide", &PlayingVoice::presence_glide)
      .field("volume_glide", &PlayingVoice::volume_glide)
      .field("pitch_glide", &PlayingVoice::pitch_glide)
      .field("last_position", &PlayingVoice::last_position)
      .field("facing", &PlayingVoice::facing)
      .field("doppler_shift", &PlayingVoice::doppler_shift);
}

Glide Glide::to(float target, float seconds) {
  return {target, std::max(static_cast<std::int32_t>(std::round(seconds * ticks_per_second)), 1)};
}

void Glide::step(float& value) {
  if (ticks > 0) {
    value = ticks == 1 ? target : value + (target - value) / static_cast<float>(ticks);
    --ticks;
  }
}

Vec3 velocity_between(Vec3 before, Vec3 now) {
  const Vec3 velocity = (now - before) * float{ticks_per_second};
  return glm::length(velocity) <= speed_of_sound / 2 ? velocity : Vec3(0);
}

void PlayingVoice::measure(const SoundData& data) {
  const double rate = data.sample_rate;
  duration = data.frames() / rate;
  loop_start = data.loop().start / rate;
  loop_end = data.loop().end / rate;
  wrap();
}

void PlayingVoice::stand_at(const Affine& node) {
  options.position = node.position();
  facing = -node.column(2);
}

void PlayingVoice::fade_out(float fade) {
  role = Role::Loose;
  const Glide out = Glide::to(0, fade);
  if (!std::exchange(leaving, true) || out.ticks < presence_glide.ticks) {
    presence_glide = out;
  }
  presence = wait > 0 ? 0 : presence;  // One that has not begun has nothing to fade.
}

void PlayingVoice::begin_tick(const Ear& ear) {
  if (wait < tick_frames) {
    presence_glide.step(presence);
  }
  volume_glide.step(options.volume);
  pitch_glide.step(options.pitch);
  doppler_shift = 1;
  if (options.doppler > 0 && options.position && last_position) {
    const Vec3 offset = *options.position - ear.pose.position;
    if (const float distance = glm::length(offset); distance > 0 && std::isfinite(distance)) {
      doppler_shift =
          doppler_shift_of(offset / distance, ear.velocity,
                           velocity_between(*last_position, *options.position), options.doppler);
    }
  }
  last_position = options.position;
}

float PlayingVoice::pitch() const {
  return std::clamp(options.pitch * doppler_shift, least_pitch, most_pitch);
}

/// The gain falls as (1 - distance / range)², and is shared between the ears at constant power. A
/// fade follows a quarter of a sine, so that two which cross keep their power too.
VoiceLevels PlayingVoice::levels(const Pose& ear) const {
  const float volume = options.volume * (presence < 1 ? std::sin(presence * pi / 2) : 1);
  if (!options.position) {
    return {Vec2(volume), pitch()};
  }
  const Vec3 offset = *options.position - ear.position;
  const float distance = glm::length(offset);
  const float nearness = 1 - distance / options.range;
  const float gain = volume * nearness * nearness * cone_gain(options, facing, -offset);
  if (nearness <= 0 || !std::isfinite(gain)) {  // A NaN would stay in any filter.
    return {Vec2(0), pitch()};
  }
  // Within a metre it drifts to the middle, so that it does not flip sides as it passes.
  const Vec3 right = ear.rotation * Vec3(1, 0, 0);
  const float side = std::clamp(glm::dot(offset, right) / std::max(distance, 1.0F), -1.0F, 1.0F);
  return {gain * glm::sqrt(Vec2(1 - side, 1 + side) / 2.0F), pitch()};
}

void PlayingVoice::end_tick() {
  const std::int64_t waited = std::min<std::int64_t>(wait, tick_frames);
  wait -= waited;
  begun |= waited < tick_frames;
  seconds += static_cast<double>(pitch()) * static_cast<double>(tick_frames - waited) / mix_rate;
  wrap();
}

/// `fmod` is exact, so it is the same everywhere.
void PlayingVoice::wrap() {
  if (options.loop && seconds >= loop_end) {
    seconds = loop_start + std::fmod(seconds - loop_start, loop_end - loop_start);
  }
}

bool PlayingVoice::played_out() const {
  constexpr double rounding = 1e-9;
  return !options.loop && seconds + rounding >= duration;
}

}  // namespace helio
