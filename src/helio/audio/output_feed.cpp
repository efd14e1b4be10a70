#include "helio/audio/output_feed.hpp"

namespace helio {

std::optional<LoadedSound> load_sound(AssetStore& assets, Guid sound) {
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

OutputFeed::OutputFeed(std::unique_ptr<AudioOutput> output) : output_(std::move(output)) {
  constexpr std::size_t usual_voices = 64;
  told_.reserve(usual_voices);
  told_now_.reserve(usual_voices);
  commands_.reserve(usual_voices);
}

void OutputFeed::start_again(std::int64_t voice) {
  for (Told& told : told_) {
    told.outdated |= told.voice == voice;
  }
}

void OutputFeed::let_go(std::int64_t voice) {
  std::erase_if(told_, [&](const Told& told) { return told.voice == voice; });
}

void OutputFeed::tell_buses(const Buses& buses) {
  using enum MixerCommand::Kind;
  const std::span<const BusLevels> levels = buses.levels();
  if (std::exchange(edition_, buses.edition()) != edition_) {
    auto graph = std::make_shared<BusGraph>(buses.layout(), levels);
    commands_.push_back({{.kind = SetGraph, .graph = graph.get()}, graph});
    bus_levels_.assign_range(levels);
    told_.clear();
  }
  for (std::int64_t bus = 0; bus < std::ssize(levels); ++bus) {
    if (std::exchange(bus_levels_[bus], levels[bus]) != levels[bus]) {
      commands_.push_back({{.kind = SetBus, .target = bus, .bus = levels[bus]}});
    }
  }
}

void OutputFeed::start(const PlayingVoice& voice, const Told& told, AssetStore& assets) {
  const std::optional<LoadedSound> sound = load_sound(assets, voice.sound);
  if (!sound) {
    return;
  }
  VoiceStart start{.sound = sound->data,
                   .route = told.route,
                   .from_seconds = voice.seconds,
                   .wait = voice.wait,
                   .ease_frames = voice.begun              ? stop_frames
                                  : voice.options.fade > 0 ? tick_frames
                                                           : 0,
                   .keeps_time = voice.begun || voice.options.synchronized};
  if (voice.options.synchronized) {
    start.bring_forward(output_->report().latency_frames, told.levels.pitch);
  }
  commands_.push_back({{MixerCommand::Kind::Start, voice.id, told.levels, start}, sound->bytes});
}

Status OutputFeed::tell(std::span<const PlayingVoice> voices, const Buses& buses, const Pose& ear,
                        AssetStore& assets) {
  using enum MixerCommand::Kind;
  const AudioOutput::Wish wish = output_->begin_tick();
  if (wish == AudioOutput::Wish::Nothing) {
    return {};
  }
  if (std::exchange(lost_, false) || wish == AudioOutput::Wish::Everything) {
    commands_.push_back({{StopAll}});
    told_.clear();
  }
  tell_buses(buses);
  told_now_.clear();
  auto before = told_.begin();
  const auto stop_those_before = [&](std::int64_t voice) {
    for (; before != told_.end() && before->voice < voice; ++before) {
      commands_.push_back({{Stop, before->voice}});
    }
  };
  for (const PlayingVoice& voice : voices) {
    if (buses.paused(voice.bus)) {
      continue;
    }
    stop_those_before(voice.id);
    const Told& now = told_now_.emplace_back(voice.id, voice.levels(ear), voice.route());
    if (before == told_.end() || before->voice != voice.id || before->outdated ||
        before->route != now.route) {
      stop_those_before(voice.id + 1);
      start(voice, now, assets);
    } else if (before++->levels != now.levels) {
      commands_.push_back({{Change, voice.id, now.levels}});
    }
  }
  stop_those_before(std::numeric_limits<std::int64_t>::max());
  told_.swap(told_now_);
  Status played = output_->play_tick(commands_);
  commands_.clear();
  if (const std::optional<AudioOutput::Unplayable> failed = output_->take_unplayable()) {
    const Guid sound = std::ranges::find(voices, failed->voice, &PlayingVoice::id)->sound;
    assets.report_once({std::string(assets.path_of(sound)), {}, failed->cause});
  }
  return played;
}

}  // namespace helio
