// How scenes and scripts ask for sound.
#pragma once

#include "helio/core/type.hpp"

namespace helio {

struct AudioSource {
  Guid asset;
  bool loop = false;
  bool autoplay = false;
  bool spatial = true;
  float volume = 1;
  float pitch = 1;
  float range = 40;
  std::string bus = "effects";
  std::int32_t priority = 0;
  float fade = 0;
  float doppler = 0;
  float cone_inner = 2 * pi;
  float cone_outer = 2 * pi;
  float cone_volume = 0;

  std::int64_t voice = 0;  ///< Its last; -1 once stopped; 0 while `autoplay` may start it.
};

struct PlayOptions {
  Entity at;
  std::optional<Vec3> position;
  float volume = 1;
  float pitch = 1;
  float range = 40;
  bool loop = false;
  std::string bus = "effects";
  std::int32_t priority = 0;
  float fade = 0;
  float doppler = 0;
  float cone_inner = 2 * pi;
  float cone_outer = 2 * pi;
  float cone_volume = 0;
  double delay = 0;
  bool synchronized = false;
};

struct MusicOptions {
  float fade = 0;
  float volume = 1;
  bool loop = true;
  std::string bus = "music";
  bool synchronized = false;
};

struct StopOptions {
  float fade = 0;
};

struct VoiceChange {
  std::optional<float> volume;
  std::optional<float> pitch;
  std::optional<Vec3> position;
  float fade = 0;
};

/// What `audio.bus` gives to scripts. It goes by the bus's name, so it outlasts a reload.
struct Bus {
  Entity key;
};

void describe(Description<AudioSource>& type);
void describe(Description<PlayOptions>& type);
void describe(Description<MusicOptions>& type);
void describe(Description<StopOptions>& type);
void describe(Description<VoiceChange>& type);
void describe(Description<Bus>& type);

/// Makes `options` say what the node's source does. It keeps `position`.
void copy_source(const AudioSource& source, Entity node, PlayOptions& options);

}  // namespace helio
