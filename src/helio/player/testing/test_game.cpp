#include "helio/player/testing/test_game.hpp"

#include "helio/audio/audio.hpp"
#include "helio/core/convert.hpp"
#include "helio/player/testing/screenshots.hpp"
#include "helio/ui/ui.hpp"

namespace helio::detail {

/// Mixes only while it is switched on, and adds up the power.
class Meter final : public AudioOutput {
 public:
  Wish begin_tick() override {
    const bool was_on = std::exchange(was_on_, on);
    return !on ? Wish::Nothing : (was_on ? Wish::Changes : Wish::Everything);
  }

  Status play_tick(std::span<const OutputCommand> commands) override {
    for (const double sample : mix_tick(mixer_, commands)) {
      power += sample * sample / (2 * tick_frames);
    }
    return {};
  }

  bool on = false;
  double power = 0;  ///< The sum of each tick's mean square.

 private:
  bool was_on_ = false;
  Mixer mixer_;
};

namespace {

constexpr std::uint64_t most_ticks_in_test = 3600 * ticks_per_second;
constexpr std::size_t most_test_output = std::size_t{1} << 20;

Result<std::string> words_of(const Value& value, std::string_view what) {
  const auto* const words = value.as<std::string>();
  return words != nullptr ? Result<std::string>(*words)
                          : fail("expected {}, not {}", what, value.describe());
}

Result<std::int64_t> ticks_of(const Value& value) {
  const std::int64_t ticks = value.integer().value_or(-1);
  return ticks >= 0 ? Result<std::int64_t>(ticks)
                    : fail("expected a whole number of ticks, not {}", value.describe());
}

}  // namespace

void TestGame::hear(Severity severity, std::string_view line) {
  if (severity == Severity::Fault && !fault_) {
    fault_ = line;
  } else if (output_.size() < most_test_output) {
    output_.append(line).append("\n");
  }
}

Result<Value> TestGame::obey(std::string_view action, Arguments arguments) {
  std::array<Value, 6> padded;
  std::ranges::copy(arguments.first(std::min(arguments.size(), padded.size())), padded.begin());
  const std::size_t faults = log_.faults();
  Result<Value> result = act(action, padded);
  if (log_.faults() != faults) {
    return fail("the game has a fault: {}", *fault_);
  }
  return result;
}

Result<Value> TestGame::act(std::string_view action, Arguments arguments) {
  const auto nothing = [](const Status& status) {
    return status.transform([] { return Value(); });
  };
  const auto words = [&](std::string_view what) { return words_of(arguments[0], what); };
  if (action == "print") {
    log_.info(HELIO_TRY(words("text")));
    return Value();
  }
  if (action == "read") {
    return as_text(HELIO_TRY(read_file(options_.project / HELIO_TRY(words("a path")))));
  }
  if (action == "load") {
    return nothing(load(HELIO_TRY(words("a scene's path")), arguments[1].integer().value_or(0)));
  }
  if (!run_) {
    HELIO_TRY(load({}, 0));
  }
  ScriptHost& scripts = run_->simulation().module<ScriptHost>();
  if (action == "peek" || action == "evaluate") {
    const std::string code = HELIO_TRY(words("code"));
    return HELIO_TRY(action == "peek" ? scripts.peek(code, Wording::Literal)
                                      : scripts.evaluate(code, Wording::Literal));
  }
  if (action == "step") {
    return nothing(step(HELIO_TRY(ticks_of(arguments[0]))));
  }
  if (action == "loudness") {
    return loudness(HELIO_TRY(ticks_of(arguments[0])));
  }
  if (action == "tap") {
    return nothing(tap(HELIO_TRY(words("a control's name"))));
  }
  if (action == "click") {
    return nothing(click({static_cast<std::uint32_t>(arguments[0].integer().value_or(0)),
                          static_cast<std::uint32_t>(arguments[1].integer().value_or(0))}));
  }
  if (action == "heard") {
    return nothing(expect_sound(HELIO_TRY(words("a sound"))));
  }
  if (action == "screenshot") {
    const std::string name = HELIO_TRY(words("a name"));
    Image whole = HELIO_TRY(run_->renderer()->capture());
    const Image image = HELIO_TRY(cropped(std::move(whole), arguments.last<4>()));
    return nothing(check_screenshot(image, name, arguments[1].number(), options_));
  }
  return nothing(set_action(action, arguments));
}

Status TestGame::load(const std::string& scene, std::int64_t seed) {
  if (!user_folder_) {
    user_folder_.emplace(HELIO_TRY(TemporaryFolder::create()));
  }
  run_.reset();
  events_.clear();
  to_release_.clear();
  heard_.clear();

  auto meter = std::make_unique<Meter>();
  meter_ = meter.get();
  const auto poll = [this](std::vector<DeviceEvent>& events) {
    events.append_range(std::exchange(events_, {}));
  };
  // The same picture on a GPU and in software.
  RunOptions run{
      .scene = scene, .headless = true, .quality = RenderQuality::Low, .size = {640, 360}};
  run.seed = seed;
  run.user_folder = user_folder_->path();
  run.pipeline_file = options_.pipeline_file;
  run.record = recording_;
  const auto blame = [](Error error) {
    constexpr std::string_view option = "--scene: ";
    error.message.erase(0, error.message.starts_with(option) ? option.size() : 0);
    return error;
  };
  run_ = HELIO_TRY(Run::open(options_.content, std::move(run), jobs_, log_, options_.game,
                             {true, std::move(meter), poll})
                       .transform_error(blame));
  run_->simulation().module<Audio>().take_started();
  return {};
}

Status TestGame::step(std::int64_t ticks) {
  Simulation& simulation = run_->simulation();
  for (const std::size_t faults = log_.faults();
       ticks > 0 && !run_->finished() && log_.faults() == faults; --ticks) {
    if (++ticks_ > most_ticks_in_test) {
      return fail("the test has played for an hour of the game's time, as an endless one would");
    }
    run_->advance();
    for (const ActionLevel& level : std::exchange(to_release_, {})) {
      simulation.journal().submit(level);
    }
    for (const Guid sound : simulation.module<Audio>().take_started()) {
      heard_.insert(sound);
    }
  }
  return {};
}

Status TestGame::set_action(std::string_view how, Arguments arguments) {
  Simulation& simulation = run_->simulation();
  const std::string action = HELIO_TRY(words_of(arguments[0], "an action's name"));
  const auto player = static_cast<std::int32_t>(
      std::clamp<std::int64_t>(arguments[1].integer().value_or(0), 0, max_players + 1));
  HELIO_TRY(simulation.module<Input>().actions().find(action, player));
  const Vec2 value = HELIO_TRY(from_value<Vec2>(Value::Array{arguments[2], arguments[3]}, "value"));
  if (how == "move") {
    simulation.journal().submit(ActionMotion{action, value, player});
    return {};
  }
  std::erase_if(to_release_, [&](const ActionLevel& level) {
    return level.action == action && level.player == player;
  });
  simulation.journal().submit(ActionLevel{action, value, player});
  if (how == "press") {
    to_release_.emplace_back(action, Vec2(0), player);
  }
  return {};
}

Status TestGame::tap(std::string_view control) {
  const Control found = HELIO_TRY(find_control(control));
  if (all_controls()[found].kind > ControlKind::Trigger) {
    return fail("{} is no key or button", control);
  }
  for (const float level : {1.0F, 0.0F}) {
    events_.push_back({found, {level, 0}});
    HELIO_TRY(step(1));
  }
  return {};
}

Status TestGame::click(Entity widget) {
  Simulation& simulation = run_->simulation();
  const std::optional<Area> area = simulation.module<Scene>().valid(widget)
                                       ? simulation.module<Ui>().area_of(widget)
                                       : std::nullopt;
  if (!area) {
    return fail("click: the node is not on the screen");
  }
  events_.push_back({*find_control("mouse/position"), area->center()});
  HELIO_TRY(tap("mouse/left"));
  events_.push_back({*find_control("mouse/position"), nowhere});
  return {};
}

Status TestGame::expect_sound(const std::string& path) {
  const AssetStore& assets = run_->simulation().module<Scene>().assets();
  if (heard_.erase(HELIO_TRY(assets.catalog().resolve({}, path, asset_type::sound))->guid) != 0) {
    return {};
  }
  std::string others;
  for (const Guid sound : heard_) {
    others += (others.empty() ? "; these were: " : ", ") + assets.path_of(sound);
  }
  return fail("{} was not heard{}", path, others);
}

Result<Value> TestGame::loudness(std::int64_t ticks) {
  meter_->on = true;
  meter_->power = 0;
  const Status stepped = step(ticks);
  meter_->on = false;
  HELIO_TRY(stepped);
  return 10 * std::log10(meter_->power / static_cast<double>(std::max<std::int64_t>(ticks, 1)));
}

void TestGame::finish(TestResult& result) {
  if (run_) {
    if (run_->simulation().journal().interjected() && (result.failure || fault_)) {
      run_->advance();  // Which takes the test's last writes into the recording.
    }
    run_->finish();
  }
  if (fault_ && !result.failure) {
    result.failure = "the game has a fault: " + *fault_;
  }
  if (result.failure && run_) {
    result.recording = recording_;
  } else {
    std::ignore = remove_path(recording_);
  }
  run_.reset();
  result.output = output_;
  result.ticks = ticks_;
}

}  // namespace helio::detail
