#include "helio/audio/audio.hpp"

#include <algorithm>

#include "helio/core/durable.hpp"
#include "helio/core/serialize.hpp"

namespace helio {

Audio::Audio(std::vector<std::unique_ptr<AudioOutput>> outputs) {
  for (std::unique_ptr<AudioOutput>& output : outputs) {
    feeds_.emplace_back(std::move(output));
  }
}

void Audio::declare(Registry& registry) {
  registry.component<AudioSource>();
  registry.function(
      "audio", "play", "Starts a sound, and gives its voice.", {"sound", "options"},
      [this](Guid sound, const PlayOptions& options) { return play(sound, options); });
  registry.function("audio", "music",
                    "Plays this music in place of the last, or with nil none; and gives its voice.",
                    {"sound", "options"},
                    [this](std::optional<Guid> sound, const MusicOptions& options) {
                      return play_music(sound.value_or(Guid()), options);
                    });
  registry.function(
      "audio", "stop", "Ends a voice, if it has not ended.", {"voice", "options"},
      [this](std::int64_t voice, const StopOptions& options) { stop_voice(voice, options.fade); });
  registry.function(
      "audio", "set", "Changes a voice, if it has not ended.", {"voice", "change"},
      [this](std::int64_t voice, const VoiceChange& change) { change_voice(voice, change); });
  registry.function("audio", "playing", "Whether a voice has not ended yet.", {"voice"},
                    [this](std::int64_t voice) { return playing(voice); });
  registry.function("audio", "position",
                    "How many seconds into its sound a voice is; nil once it has ended.", {"voice"},
                    [this](std::int64_t voice) { return position(voice); });
  buses_.declare(registry);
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
  buses_.take(HELIO_TRY(load_bus_layout(scene_->assets())));
  constexpr std::size_t usual_voices = 64;
  voices_.reserve(usual_voices);
  held_.reserve(usual_voices);
  watch_scene();
  simulation.add_state({module_name,
                        [this](ByteWriter& out) {
                          buses_.save(out);
                          out.write(last_id_);
                          write_binary(last_ear_, out);
                          write_binary(voices_, out);
                          return Status();
                        },
                        [this](ByteReader& in) { return restore(in); }});
  scene_->add_to_saves(
      {module_name,
       [this](ByteWriter& out) {
         out.write(last_id_);
         write_durable(voices_, out);
         return Status();
       },
       [this](ByteReader& in, const EntityMap& now) { return restore_saved(in, now); }});
  simulation.schedule().add({.name = "audio.tick",
                             .phase = Phase::PostUpdate,
                             .after = {scene_system::end_tick},
                             .reads = access<Camera, Node, Family, Transform, Hierarchy>(),
                             .writes = access<Audio, AudioSource>(),
                             .run = [this] { tick(); }});
  return {};
}

std::optional<SoundReport> Audio::report() const {
  return feeds_.empty() ? std::nullopt : std::optional(feeds_.front().report());
}

void Audio::watch_scene() {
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
}

Status Audio::restore(ByteReader& in) {
  HELIO_TRY(buses_.restore(in));
  last_id_ = in.read<std::int64_t>();
  last_ear_ = read_binary<std::optional<Vec3>>(in);
  take_voices(read_binary<std::vector<PlayingVoice>>(in));
  return {};
}

/// The buses stay as they are, since their levels are mostly the player's settings.
Status Audio::restore_saved(ByteReader& in, const EntityMap& now) {
  last_id_ = std::max(last_id_, in.read<std::int64_t>());
  last_ear_.reset();
  std::vector<PlayingVoice> voices;
  for (PlayingVoice& voice : HELIO_TRY(read_durable<std::vector<PlayingVoice>>(in))) {
    const bool is_there = scene_->assets().catalog().find(voice.sound) != nullptr;
    if (const auto sound = is_there ? load_sound(scene_->assets(), voice.sound) : std::nullopt) {
      voice.measure(sound->data);
      voice.options.at = now(voice.options.at);
      voices.push_back(std::move(voice));
    }
  }
  take_voices(std::move(voices));
  return {};
}

void Audio::take_voices(std::vector<PlayingVoice> voices) {
  voices_ = std::move(voices);
  find_buses_again();
  held_.clear();
  for (const PlayingVoice& voice : voices_) {
    hold(voice);
  }
  for (OutputFeed& feed : feeds_) {
    feed.start_again();
  }
}

/// A voice whose bus is gone goes on in that of the effects.
void Audio::find_buses_again() {
  const BusLayout& layout = buses_.layout();
  for (PlayingVoice& voice : voices_) {
    voice.bus = layout.find(voice.options.bus).value_or(*layout.find(bus_name::effects));
  }
}

void Audio::reload(const Reloaded& reloaded) {
  if (reloaded.has_type(asset_type::mixer)) {
    if (Result<BusLayout> layout = load_bus_layout(scene_->assets())) {
      buses_.take(*std::move(layout));
      find_buses_again();
    } else {
      scene_->assets().report_once(layout.error());
    }
  }
  for (PlayingVoice& voice : voices_) {
    if (!reloaded.has(voice.sound)) {
      continue;
    }
    if (const std::optional<LoadedSound> sound = load_sound(scene_->assets(), voice.sound)) {
      voice.measure(sound->data);
    }
    for (OutputFeed& feed : feeds_) {
      feed.start_again(voice.id);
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

void Audio::follow_sources() {
  World& world = scene_->world();
  const auto note = [this](Entity node, const auto& result) {
    if (!result) {
      scene_->simulation().log().fault(scene_->fault_in(node, result.error().describe()));
    }
  };
  world.each<const AudioSource, Without<Inactive>>([&](Entity node, const AudioSource& source) {
    if (source.autoplay && source.voice == 0 && !scene_->assets().left_out(source.asset)) {
      note(node, play_source(node));
    }
  });
  for (std::size_t index = voices_.size(); index-- > 0;) {  // Stopping one may remove it.
    PlayingVoice& voice = voices_[index];
    if (voice.role != PlayingVoice::Role::OfSource) {
      continue;
    }
    const Entity node = voice.options.at;
    const AudioSource* const source = world.get<AudioSource>(node);
    if (source == nullptr || source->voice != voice.id || world.has<Inactive>(node)) {
      stop_voice(voice.id, voice.options.fade);
      continue;
    }
    if (source->bus != voice.options.bus) {
      const Result<std::int32_t> bus = buses_.layout().find(source->bus);
      note(node, bus);
      voice.bus = bus.value_or(voice.bus);
    }
    copy_source(*source, node, voice.options);
    voice.options.position = source->spatial ? std::optional(Vec3(0)) : std::nullopt;
  }
}

void Audio::tick() {
  follow_sources();
  Ear ear{scene_->hierarchy().current_world_pose(scene_->active_camera())};
  ear.velocity = velocity_between(last_ear_.value_or(ear.pose.position), ear.pose.position);
  last_ear_ = ear.pose.position;
  for (PlayingVoice& voice : voices_) {
    if (voice.options.position && scene_->world().alive(voice.options.at)) {
      voice.stand_at(scene_->hierarchy().world_matrix(voice.options.at));
    }
    if (!buses_.paused(voice.bus)) {
      voice.begin_tick(ear);
    }
  }
  for (auto feed = feeds_.begin(); feed != feeds_.end() && !skipping_;) {
    const Status told = feed->tell(voices_, buses_, ear.pose, scene_->assets());
    if (!told) {
      scene_->simulation().log().fault(told.error());
    }
    feed = told ? feed + 1 : feeds_.erase(feed);
  }
  for (PlayingVoice& voice : voices_) {
    if (!buses_.paused(voice.bus)) {
      const bool had_begun = voice.begun;
      voice.end_tick();
      if (started_ && !had_begun && voice.begun && voice.options.volume > 0) {
        started_->push_back(voice.sound);
      }
    }
    for (OutputFeed& feed : voice.played_out() ? std::span(feeds_) : std::span<OutputFeed>()) {
      feed.let_go(voice.id);
    }
  }
  std::erase_if(voices_,
                [](const PlayingVoice& voice) { return voice.played_out() || voice.faded_out(); });
  std::erase_if(held_, [this](const HeldSound& held) { return !playing(held.voice); });
}

}  // namespace helio
