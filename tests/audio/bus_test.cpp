#include "tests/audio/reference_mix.hpp"
#include "tests/audio/sounds.hpp"

namespace helio::testing {
namespace {

/// A mixer with these buses.
struct Desk {
  explicit Desk(std::string_view buses)
      : layout(must(layout_of(text(R"("buses": {{{}}})", buses)))) {
    mixer.apply({.kind = MixerCommand::Kind::SetGraph, .graph = &graph});
  }

  void play(std::string_view bus, const Samples& samples, Vec2 gain = Vec2(1), bool loop = false) {
    mixer.apply(
        {.levels = {gain}, .start = {{mix_rate, 1, samples}, {must(layout.find(bus)), loop}}});
  }
  void set(std::string_view bus, const BusLevels& levels) {
    mixer.apply(
        {.kind = MixerCommand::Kind::SetBus, .target = must(layout.find(bus)), .bus = levels});
  }

  BusLayout layout;
  BusGraph graph{layout};
  Mixer mixer;
};

TEST(Buses, AGraphMatchesAReferenceInDoublesForAnyBufferSize) {
  constexpr std::string_view buses = R"(
      "master": {"volume": 1.5, "high_pass": 20},
      "hall": {"output": "world", "high_pass": 200, "reverb": {"decay": 0.8, "wet": 0.7, "dry": 0.1}},
      "music": {"volume": 0.7, "pan": -0.4, "duck": {"by": "speech", "attack": 0.01, "release": 0.1}},
      "world": {"low_pass": 9000, "pan": 0.25},
      "effects": {"output": "world", "low_pass": 60, "volume": 3, "sends": {"hall": 0.4}},
      "speech": {"high_pass": 3000, "sends": {"hall": 0.6, "world": 0.2}},
      "unused": {"mute": true, "sends": {"hall": 1}})";
  constexpr std::size_t frames = 24'000;
  const std::map<std::string, Samples> sounds = {{"music", noise(frames, 1)},
                                                 {"effects", noise(frames, 2)},
                                                 {"speech", noise(5000, 3, 30'000)},
                                                 {"unused", noise(frames, 4)},
                                                 {"master", tone(440, mix_rate, 9000)}};
  const auto play = [&](std::size_t buffer) {
    Desk desk(buses);
    for (const auto& [bus, samples] : sounds) {
      desk.play(bus, samples, {0.75, 0.5});
    }
    return mixed(desk.mixer, frames, buffer);
  };
  std::map<std::string, Signal> voices;
  for (const auto& [bus, samples] : sounds) {
    for (std::size_t frame = 0; frame < frames; ++frame) {
      const double sample = frame < samples.size() ? samples[frame] / 32'768.0 : 0;
      voices[bus][0].push_back(0.75 * sample);
      voices[bus][1].push_back(0.5 * sample);
    }
  }
  const Signal expected = reference_mix(Desk(buses).layout, voices);
  const Mix out = play(512);
  double worst = 0;
  for (std::size_t at = 0; at < out.size(); ++at) {
    worst = std::max(worst, std::abs(out[at] - expected[at % 2][at / 2]));
  }
  std::printf("the largest error is %.1e\n", worst);
  EXPECT_LT(worst, 1e-5);
  EXPECT_FLOAT_EQ(std::max(std::ranges::max(out), -std::ranges::min(out)), 0.98F);  // It limited.
  for (const std::size_t buffer : {1, 37, 160, 4096}) {
    EXPECT_TRUE(play(buffer) == out) << buffer;
  }
}

TEST(Buses, TheReverbFallsBySixtyDecibelsInItsDecayTime) {
  for (const float decay : {0.5F, 2.0F}) {
    Desk desk(text(R"("effects": {{"reverb": {{"decay": {}, "damping": 0}}}})", decay));
    const Samples burst = noise(100, 1);
    desk.play("effects", burst);
    const auto power = [&](double seconds) {
      double sum = 0;
      for (const float sample : mixed(desk.mixer, static_cast<std::size_t>(seconds * mix_rate))) {
        sum += double{sample} * sample;
      }
      return sum;
    };
    power(0.2);
    const double first = power(decay / 2);
    EXPECT_NEAR(10 * std::log10(first / power(decay / 2)), 30, 1) << decay;
  }
}

TEST(Buses, ASoloLeavesWhatGoesThroughIt) {
  // Each bus has a level of its own bit, and the send halves.
  Desk desk(R"("steps": {"output": "effects"}, "effects": {"sends": {"echo": 0.5}}, "echo": {})");
  const Samples level(100, 16'384);
  for (float gain = 1; const char* const bus : {"master", "music", "effects", "steps", "echo"}) {
    desk.play(bus, level, Vec2(gain /= 4), true);
  }
  const float steps = 1 / 256.0F;
  const float effects = 1 / 64.0F + steps;
  const float echo = 1 / 1024.0F;
  for (const auto& [bus, expected] : {std::pair("music", 1 / 16.0F),
                                      {"steps", 1.5F * steps},
                                      {"effects", 1.5F * effects},
                                      {"echo", echo + effects / 2},
                                      {"master", 1 / 4.0F + 1 / 16.0F + 1.5F * effects + echo}}) {
    desk.set(bus, {.solo = true});
    EXPECT_FLOAT_EQ(2 * mixed(desk.mixer, 800).back(), expected) << bus;
    desk.set(bus, {});
  }
}

TEST(Buses, NoChangeOfLevelsOrOfGraphClicks) {
  Desk desk("");
  const Samples hum = tone(100, mix_rate, 480);
  desk.play("effects", hum, Vec2(1), true);
  Mix out = mixed(desk.mixer, 1120);
  for (const BusLevels& levels : std::initializer_list<BusLevels>{{.volume = 0.1F},
                                                                  {.pan = 1},
                                                                  {.mute = true},
                                                                  {.low_pass = 30},
                                                                  {.low_pass = 20'000},
                                                                  {.high_pass = 5000},
                                                                  {.high_pass = 20},
                                                                  {}}) {
    desk.set("effects", levels);
    out.append_range(mixed(desk.mixer, 1120));
  }
  BusGraph next(desk.layout);
  desk.mixer.apply({.kind = MixerCommand::Kind::SetGraph, .graph = &next});
  out.append_range(mixed(desk.mixer, 480));
  EXPECT_LT(largest_step(out), 0.015);  // The tone's own is 0.0065, and a cut would be up to 0.5.
  EXPECT_EQ(out.back(), 0);
}

TEST(Buses, AFileThatCannotBeMixedSaysWhereAndWhy) {
  std::string many = R"("0": {})";
  for (int bus = 1; bus < 62; ++bus) {
    many += text(R"(, "{}": {{}})", bus);
  }
  for (const auto& [buses, cause] : std::initializer_list<std::pair<std::string_view, const char*>>{
           {R"("a": {"output": "b"}, "b": {"sends": {"c": 1}}, "c": {"output": "a"})",
            "b -> a -> c -> b"},
           {R"("a": {"output": "a"})", "a -> a"},
           {R"("music": {"duck": {"by": "master"}})", "music -> master -> music"},
           {R"("master": {"output": "music"})", "music -> master -> music"},
           {R"("a": {"output": "efects"})", R"(no bus "efects"; did you mean "effects")"},
           {R"("a": {"sends": {"b": 1}})", R"(no bus "b")"},
           {R"("a": {"sends": ["music"]})", "sends: expected an object"},
           {R"("a": {"sends": {"music": -1}})", "music: "},
           {R"("a": {"duck": {}})", R"("by" is missing)"},
           {R"("a": {"volum": 1})", R"(did you mean "volume")"},
           {R"("a": {"reverb": {"decay": 0}})", "a.reverb.decay"},
           {R"("": {})", "needs a name"},
           {many, "up to 64 buses"}}) {
    const Result<BusLayout> layout = layout_of(text(R"("buses": {{{}}})", buses));
    ASSERT_FALSE(layout) << buses;
    EXPECT_TRUE(contains(layout.error().message, cause));
    EXPECT_EQ(layout.error().place.line, 1U) << buses;
  }
}

}  // namespace
}  // namespace helio::testing
