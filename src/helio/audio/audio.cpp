#include "helio/audio/audio.hpp"

#include <algorithm>
#include <cmath>

#include "helio/core/serialize.hpp"

namespace helio {
namespace {

/// The gain falls as (1 - distance / range)², and is shared between the ears at constant power.
VoiceLevels levels_of(const PlayOptions& options, const Pose& ear) {
  if (!options.position) {
    return {Vec2(options.volume), options.pitch, options.loop};
  }
  const Vec3 offset = *options.position - ear.position;
  const float distance = glm::length(offset);
  const float nearness = std::max(1 - distance / options.range, 0.0F);
  // Within a metre it drifts to the middle, so that it does not flip sides as it passes.
  const Vec3 right = ear.rotation * Vec3(1, 0, 0);
  const float side = std::clamp(glm::dot(offset, right) / std::max(distance, 1.0F), -1.0F, 1.0F);
  return {options.volume * nearness * nearness * glm::sqrt(Vec2(1 - side, 1 + side) / 2.0F),
          options.pitch, options.loop, true};
}

PlayOptions options_of(const AudioSource& source, Entity node) {
  return {node, std::nullopt, source.volume, source.pitch, source.range, source.loop};
}

/// `fmod` is exact, so it is the same everywhere.
void wrap(PlayingVoice& voice) {
  if (voice.options.loop && voice.seconds >= voice.loop_end) {
    voice.seconds = voice.loop_start +
                    std::fmod(voice.seconds - voice.loop_start, voice.loop_end - voice.loop_start);
  }
}

}  // namespace

void describe(Description<PlayingVoice>& type) {
  type.field("id", &PlayingVoice::id)
      .field("sound", &PlayingVoice::sound)
      .field("options", &PlayingVoice::options)
      .field("of_source", &PlayingVoice::of_source)
      .field("seconds", &PlayingVoice::seconds)
      .field("duration", &PlayingVoice::duration)
      .field("loop_start", &PlayingVoice::loop_start)
      .field("loop_end", &PlayingVoice::loop_end);
}

Audio::Audio(std::vector<std::unique_ptr<AudioOutput>> outputs) {
  for (std::unique_ptr<AudioOutput>& output : outputs) {
    listeners_.push_back({std::move(output)});
  }
}

void Audio::declare(Registry& registry) {
  registry.component<AudioSource>();
  registry.function(
      "audio", "play", "Starts a sound, and gives its voice.", {"sound", "options"},
      [this](Guid sound, const PlayOptions& options) { return play(sound, options); });
  registry.function("audio", "stop", "Ends a voice, if it has not ended.", {"voice"},
                    [this](std::int64_t voice) { stop_voice(voice); });
  registry.function("audio", "playing", "Whether a voice has not ended yet.", {"voice"},
                    [this](std::int64_t voice) { return playing(voice); });
  registry.method("AudioSource", "play", "Starts it from the beginning.", {},
                  [this](Entity self) { return play_source(self); });
  registry.method("AudioSource", "stop", "Ends it.", {},
                  [this](Entity self) { stop_source(self); });
  registry.property(
      "AudioSource", "playing", "Whether it has started and not ended.",
      [this](Entity self) { return playing(scene_->world().get<AudioSource>(self)->voice); });
}

Status Audio::start(Simulation& simulation) {
  scene_ = &simulation.module<Scene>();
  constexpr std::size_t usual_voices = 64;
  voices_.reserve(usual_voices);
  held_.reserve(usual_voices);
  commands_.reserve(usual_voices);
  told_now_.reserve(usual_voices);
  for (Listener& listener : listeners_) {
    listener.told.reserve(usual_voices);
  }
  const auto silence = [this](Entity node) {
    if (scene_->world().has<AudioSource>(node)) {
      stop_source(node);
      scene_->world().edit<AudioSource>(node)->voice = 0;  // So that it may autoplay again.
    }
  };
  scene_->on_switched([this, silence](std::span<const Entity> nodes) {
    for (const Entity node : nodes) {
      if (!scene_->active(node)) {
        silence(node);
      }
    }
  });
  scene_->on_sleeping(
      [silence](std::span<const Entity> nodes) { std::ranges::for_each(nodes, silence); });
  scene_->on_reloaded([this](const Reloaded& reloaded) { reload(reloaded); });
  scene_->on_patched([this](const Patched& patched) { return follow_patch(patched); });
  simulation.add_state({module_name,
                        [this](ByteWriter& out) {
                          out.write(last_id_);
                          write_binary(voices_, out);
                          return Status();
                        },
                        [this](ByteReader& in) {
                          last_id_ = in.read<std::int64_t>();
                          voices_ = read_binary<std::vector<PlayingVoice>>(in);
                          held_.clear();
                          for (const PlayingVoice& voice : voices_) {
                            hold(voice);
                          }
                          for (Listener& listener : listeners_) {
                            listener.lost = true;
                          }
                          return Status();
                        }});
  simulation.schedule().add(
      {.name = "audio.tick",
       .phase = Phase::PostUpdate,
       .after = {scene_system::end_tick},
       .reads = access<Camera, Node, Family, Transform, Hierarchy>(),
       .writes = access<Audio, AudioSource>(),
       .run = [this] {
         follow_nodes();
         for (Listener& listener : listeners_) {
           tell(listener, scene_->hierarchy().current_world_pose(scene_->active_camera()));
         }
         std::erase_if(listeners_, [](const Listener& listener) { return !listener.output; });
         advance();
         std::erase_if(held_, [this](const HeldSound& held) { return !playing(held.voice); });
       }});
  return {};
}

std::optional<Audio::LoadedSound> Audio::load(Guid sound) {
  AssetStore& assets = scene_->assets();
  const auto read = [&]() -> Result<LoadedSound> {
    return LoadedSound{HELIO_TRY(assets.load(sound, asset_type::sound, decode_sound)),
                       HELIO_TRY(assets.share(sound, asset_type::sound))};
  };
  Result<LoadedSound> loaded = read();
  if (!loaded) {
    assets.report_once(loaded.error());
    return std::nullopt;
  }
  return *std::move(loaded);
}

void Audio::hold(const PlayingVoice& voice) {
  held_.emplace_back(voice.id, scene_->assets().acquire({voice.sound}, "a sound that plays"));
}

bool Audio::measure(PlayingVoice& voice) {
  const std::optional<LoadedSound> sound = load(voice.sound);
  if (!sound) {
    return false;
  }
  const SoundData& data = sound->data;
  const double rate = data.sample_rate;
  voice.duration = data.frames() / rate;
  voice.loop_start = data.loop().start / rate;
  voice.loop_end = data.loop().end / rate;
  return true;
}

void Audio::reload(const Reloaded& reloaded) {
  for (PlayingVoice& voice : voices_) {
    if (!reloaded.has(voice.sound)) {
      continue;
    }
    if (measure(voice)) {
      wrap(voice);
    }
    for (Listener& listener : listeners_) {
      for (Told& told : listener.told) {
        told.outdated |= told.voice == voice.id;
      }
    }
  }
}

Status Audio::follow_patch(const Patched& patched) {
  const AudioSource* const source = scene_->world().get<AudioSource>(patched.node);
  if (&patched.type != &type_of<AudioSource>() || patched.before == nullptr || source == nullptr ||
      source->asset == static_cast<const AudioSource*>(patched.before)->asset ||
      !playing(source->voice)) {
    return {};
  }
  stop_source(patched.node);
  return source->asset ? play_source(patched.node) : Status();
}

Result<std::int64_t> Audio::play(Guid sound, const PlayOptions& options) {
  if (scene_->assets().left_out(sound)) {
    return ++last_id_;
  }
  if (!sound) {
    return fail("no sound is given");
  }
  HELIO_TRY(scene_->assets().catalog().resolve(sound, {}, asset_type::sound));
  PlayingVoice started{++last_id_, sound, options};
  if (!measure(started)) {
    return started.id;
  }
  hold(started);
  if (voices_.size() == max_voices) {
    voices_.erase(std::ranges::min_element(
        voices_, {}, [](const PlayingVoice& voice) { return voice.options.loop; }));
  }
  PlayingVoice& voice = voices_.emplace_back(started);
  if (scene_->world().alive(options.at)) {
    voice.options.position = scene_->hierarchy().current_world_matrix(options.at).position();
  }
  return voice.id;
}

void Audio::stop_source(Entity node) {
  stop_voice(std::exchange(scene_->world().edit<AudioSource>(node)->voice, -1));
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
  source.voice = HELIO_TRY(play(source.asset, options_of(source, node)));
  if (playing(source.voice)) {
    voices_.back().of_source = true;
  }
  return {};
}

void Audio::stop_voice(std::int64_t voice) {
  std::erase_if(voices_, [&](const PlayingVoice& other) { return other.id == voice; });
}

bool Audio::playing(std::int64_t voice) const {
  return std::ranges::binary_search(voices_, voice, {}, &PlayingVoice::id);
}

void Audio::follow_nodes() {
  World& world = scene_->world();
  world.each<const AudioSource, Without<Inactive>>([&](Entity node, const AudioSource& source) {
    if (source.autoplay && source.voice == 0 && !scene_->assets().left_out(source.asset)) {
      if (const Status started = play_source(node); !started) {
        scene_->simulation().log().fault(scene_->fault_in(node, started.error().describe()));
      }
    }
  });
  std::erase_if(voices_, [&](const PlayingVoice& voice) {
    const AudioSource* const source = world.get<AudioSource>(voice.options.at);
    return voice.of_source && (source == nullptr || source->voice != voice.id ||
                               world.has<Inactive>(voice.options.at));
  });
  for (PlayingVoice& voice : voices_) {
    const Entity node = voice.options.at;
    bool spatial = world.alive(node);
    if (voice.of_source) {
      const AudioSource& source = *world.get<AudioSource>(node);
      voice.options = options_of(source, node);
      spatial = source.spatial;
    }
    if (spatial) {
      voice.options.position = scene_->hierarchy().world_matrix(node).position();
    }
  }
}

void Audio::tell(Listener& listener, const Pose& ear) {
  using enum VoiceCommand::Kind;
  told_now_.clear();
  if (listener.lost) {
    commands_.push_back({{StopAll}});
    listener.told.clear();
  }
  for (const Told& told : listener.told) {
    if (told.outdated || !playing(told.voice)) {
      commands_.push_back({{Stop, told.voice}});
    }
  }
  for (const PlayingVoice& voice : voices_) {
    const VoiceLevels levels = levels_of(voice.options, ear);
    const auto told = std::ranges::lower_bound(listener.told, voice.id, {}, &Told::voice);
    if (told == listener.told.end() || told->voice != voice.id || told->outdated) {
      if (const std::optional<LoadedSound> sound = load(voice.sound)) {
        commands_.push_back({{Start, voice.id, levels, sound->data, voice.seconds}, sound->bytes});
      }
    } else if (told->levels != levels) {
      commands_.push_back({{Change, voice.id, levels}});
    }
    told_now_.push_back({voice.id, levels});
  }
  listener.told.swap(told_now_);
  const Result<bool> taken = listener.output->play_tick(commands_);
  commands_.clear();
  listener.lost = !taken.value_or(true);
  if (!taken) {
    scene_->simulation().log().fault(taken.error());
    listener.output.reset();
  }
}

void Audio::advance() {
  for (PlayingVoice& voice : voices_) {
    voice.seconds += static_cast<double>(voice.options.pitch) / ticks_per_second;
    wrap(voice);
  }
  std::erase_if(voices_, [this](const PlayingVoice& voice) {
    constexpr double rounding = 1e-9;
    if (voice.options.loop || voice.seconds + rounding < voice.duration) {
      return false;
    }
    // A device runs a little behind the ticks, and must be left to play the end.
    for (Listener& listener : listeners_) {
      std::erase_if(listener.told, [&](const Told& told) { return told.voice == voice.id; });
    }
    return true;
  });
}

}  // namespace helio
