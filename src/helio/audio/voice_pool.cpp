// The part of `Audio` that starts, changes and ends voices.
#include <algorithm>
#include <cmath>

#include "helio/audio/audio.hpp"

namespace helio {

PlayingVoice* Audio::find(std::int64_t id) {
  const auto found = std::ranges::lower_bound(voices_, id, {}, &PlayingVoice::id);
  return found != voices_.end() && found->id == id ? &*found : nullptr;
}

bool Audio::playing(std::int64_t id) const {
  return std::ranges::binary_search(voices_, id, {}, &PlayingVoice::id);
}

std::optional<double> Audio::position(std::int64_t id) {
  const PlayingVoice* const voice = find(id);
  if (voice == nullptr) {
    return std::nullopt;
  }
  return voice->seconds - static_cast<double>(voice->wait) / mix_rate;
}

void Audio::hold(const PlayingVoice& voice) {
  held_.emplace_back(voice.id, scene_->assets().acquire({voice.sound}, "a sound that plays"));
}

bool Audio::make_room(Guid sound, std::size_t limit, std::int32_t rank) {
  const auto spared = [&](const PlayingVoice& voice) { return sound && voice.sound != sound; };
  if (voices_.size() - std::ranges::count_if(voices_, spared) < limit) {
    return true;
  }
  const auto least = std::ranges::min_element(voices_, {}, [&](const PlayingVoice& voice) {
    return std::tuple(spared(voice), !voice.leaving,
                      PlayingVoice::rank_of(voice.role, voice.options), voice.options.loop);
  });
  if (!least->leaving && PlayingVoice::rank_of(least->role, least->options) > rank) {
    return false;
  }
  voices_.erase(least);
  return true;
}

Result<std::int64_t> Audio::play(Guid sound, const PlayOptions& options, PlayingVoice::Role role) {
  const std::int32_t bus = HELIO_TRY(buses_.layout().find(options.bus));
  if (scene_->assets().left_out(sound)) {
    return ++last_id_;
  }
  if (!sound) {
    return fail("no sound is given");
  }
  HELIO_TRY(scene_->assets().catalog().resolve(sound, {}, asset_type::sound));
  const std::int64_t id = ++last_id_;
  const std::optional<LoadedSound> loaded = load_sound(scene_->assets(), sound);
  const std::int32_t rank = PlayingVoice::rank_of(role, options);
  if (!loaded ||
      (loaded->data.voice_limit != 0 && !make_room(sound, loaded->data.voice_limit, rank)) ||
      !make_room({}, max_voices, rank)) {
    return id;
  }
  PlayingVoice& voice = voices_.emplace_back(id, sound, options, role);
  voice.bus = bus;
  voice.wait = std::llround(options.delay * mix_rate);
  voice.measure(loaded->data);
  if (options.fade > 0) {
    voice.presence = 0;
    voice.presence_glide = Glide::to(1, options.fade);
  }
  if (scene_->world().alive(options.at)) {
    voice.stand_at(scene_->hierarchy().current_world_matrix(options.at));
  }
  hold(voice);
  return id;
}

Result<std::int64_t> Audio::play_music(Guid sound, const MusicOptions& options) {
  using enum PlayingVoice::Role;
  const auto last = std::ranges::find(voices_, Music, &PlayingVoice::role);
  const std::int64_t last_id = last != voices_.end() ? last->id : 0;
  if (last_id != 0 && last->sound == sound) {
    change_voice(last_id, {.volume = options.volume, .fade = options.fade});
    return last_id;
  }
  std::int64_t id = 0;
  if (sound) {
    id = HELIO_TRY(play(sound,
                        {.volume = options.volume,
                         .loop = options.loop,
                         .bus = options.bus,
                         .fade = options.fade,
                         .synchronized = options.synchronized},
                        Music));
  }
  stop_voice(last_id, options.fade);
  return id;
}

void Audio::stop_voice(std::int64_t id, float fade) {
  if (PlayingVoice* const voice = find(id);
      voice != nullptr && fade > 0 && !buses_.paused(voice->bus)) {
    voice->fade_out(fade);
  } else {
    std::erase_if(voices_, [&](const PlayingVoice& other) { return other.id == id; });
  }
}

void Audio::change_voice(std::int64_t id, const VoiceChange& change) {
  PlayingVoice* const voice = find(id);
  if (voice == nullptr) {
    return;
  }
  if (change.volume) {
    voice->volume_glide = Glide::to(*change.volume, change.fade);
  }
  if (change.pitch) {
    voice->pitch_glide = Glide::to(*change.pitch, change.fade);
  }
  if (change.position) {
    voice->options.at = {};
    voice->options.position = change.position;
  }
}

void Audio::stop_source(Entity node) {
  AudioSource& source = *scene_->world().edit<AudioSource>(node);
  stop_voice(std::exchange(source.voice, -1), source.fade);
}

Status Audio::play_source(Entity node) {
  stop_source(node);
  AudioSource& source = *scene_->world().edit<AudioSource>(node);
  if (!source.asset) {
    return fail("the AudioSource has no asset");
  }
  if (scene_->assets().left_out(source.asset)) {
    source.voice = 0;
    return {};
  }
  PlayOptions options;
  copy_source(source, node, options);
  source.voice = HELIO_TRY(play(source.asset, options));
  if (PlayingVoice* const voice = find(source.voice)) {
    voice->role = PlayingVoice::Role::OfSource;
    voice->options.position = source.spatial ? voice->options.position : std::nullopt;
  }
  return {};
}

}  // namespace helio
