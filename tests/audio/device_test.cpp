#include <numeric>

#include "helio/audio/device_output.hpp"
#include "helio/core/random.hpp"
#include "helio/platform/heap.hpp"
#include "helio/platform/process.hpp"
#include "tests/audio/sounds.hpp"
#include "tests/support/child.hpp"

namespace helio::testing {
namespace {

/// A world with a device that takes samples only when the test says so.
struct Speakers : ::testing::Test, TestWorld {
  static constexpr int buffer = 256;

  struct Device final : AudioDevice {
    explicit Device(const bool& plugged) : plugged_in(plugged) {}
    [[nodiscard]] int buffer_frames() const override { return buffer; }
    [[nodiscard]] std::uint64_t underruns() const override { return 0; }
    [[nodiscard]] bool lost() const override { return !plugged_in; }
    const bool& plugged_in;
  };

  void begin(int extra_latency = 0) {
    std::vector<std::unique_ptr<AudioOutput>> outputs;
    outputs.push_back(std::make_unique<DeviceOutput>(
        log, DeviceOptions{
                 buffer, extra_latency,
                 [this](int, int, AudioDevice::Fill given) -> Result<std::unique_ptr<AudioDevice>> {
                   if (!plugged_in) {
                     return fail("no device");
                   }
                   fill = std::move(given);
                   return std::make_unique<Device>(plugged_in);
                 }}));
    audio = &add_module<Audio>(std::move(outputs));
    start();
    Samples samples(30'000);  // It rises by one in each 32 frames of the mix.
    std::ranges::iota(samples, std::int16_t{0});
    rising =
        add_asset("assets/a.wav", asset_type::sound, encode_sound({mix_rate / 32, 1, samples}));
    click =
        add_asset("assets/b.wav", asset_type::sound, encode_sound({mix_rate, 1, Samples{8192}}));
  }

  /// The device takes the buffers that fall due in this many frames.
  void pass(int frames) {
    for (owed += frames; owed >= buffer; owed -= buffer) {
      std::array<float, 2 * buffer> samples{};
      if (plugged_in && fill) {
        const std::uint64_t before = thread_allocations();
        fill(samples);
        allocations += thread_allocations() - before;
      }
      heard.append_range(samples);
    }
  }
  void play(int ticks) {
    for (; ticks > 0; --ticks) {
      step();
      pass(tick_frames);
    }
  }
  /// By how many frames what is mixed of `rising` is behind the ticks.
  double lag(std::int64_t voice) {
    return audio->position(voice).value() * mix_rate - heard.back() * 32'768 * 32;
  }

  bool plugged_in = true;
  AudioDevice::Fill fill;
  int owed = 0;
  Mix heard;
  std::uint64_t allocations = 0;
  Audio* audio = nullptr;
  Guid rising;
  Guid click;
};

TEST_F(Speakers, SoundsKeepTheirSpacingToTheSampleThoughTicksComeInBursts) {
  begin();
  Random random{1};
  for (int tick = 0; tick < 400; tick += 2) {  // 30 frames a second, each a little off time.
    const auto jitter = static_cast<int>(random.below(200));
    pass(jitter);
    for (int each = 0; each < 2; ++each, step()) {
      if (tick >= 130) {
        must(audio->play(click, {}));
      }
    }
    pass(2 * tick_frames - jitter);
  }
  pass(4 * tick_frames);
  std::vector<std::size_t> clicks;
  for (std::size_t frame = 0; frame < heard.size() / 2; ++frame) {
    if (heard[2 * frame] != 0) {
      clicks.push_back(frame);
    }
  }
  ASSERT_EQ(clicks.size(), 270U);
  for (std::size_t next = 1; next < clicks.size(); ++next) {
    ASSERT_EQ(clicks[next] - clicks[next - 1], 800U) << next;
  }
  EXPECT_EQ(allocations, 0U);
}

TEST_F(Speakers, TheLatencyIsReportedAndASynchronizedSoundMakesUpForIt) {
  begin(1000);
  play(130);
  const int latency = audio->report()->latency_frames;
  for (const bool synchronized : {false, true}) {
    const auto now = static_cast<std::ptrdiff_t>(simulation.tick()) * tick_frames;
    must(audio->play(click, {.delay = 0.1, .synchronized = synchronized}));
    play(20);
    const auto mixed_at =
        (std::find(heard.begin() + 2 * now, heard.end(), 0.25F) - heard.begin()) / 2;
    // A buffer is handed over when its time has passed here, and then takes as long to play.
    const auto late = static_cast<double>(mixed_at + 2 * buffer + 1000 - now - 4800);
    EXPECT_NEAR(late, synchronized ? 0 : latency, 1.5 * buffer);
  }
}

TEST_F(Speakers, ALongFrameIsCountedAndLeavesLongSoundsAlone) {
  begin();
  const std::int64_t voice = must(audio->play(rising, {}));
  play(130);
  const double usual = lag(voice);
  EXPECT_EQ(audio->report()->late_ticks, 0U);
  pass(12 * tick_frames);
  step(12);
  play(132);
  EXPECT_NEAR(lag(voice), usual, buffer);
  EXPECT_NEAR(static_cast<double>(audio->report()->late_ticks), 12, 1);
  EXPECT_LT(largest_step(heard), 1e-4);
}

TEST_F(Speakers, ASynchronizedSoundOfALateTickSkipsWhatItMissed) {
  begin();
  play(130);
  pass(12 * tick_frames);
  const std::int64_t voice = must(audio->play(rising, {.synchronized = true}));
  step(12);
  play(10);
  EXPECT_NEAR(lag(voice), 0, 2 * buffer);
}

TEST_F(Speakers, AfterTheTicksHaveStoodStillLongSoundsComeBackIntoStep) {
  begin();
  const std::int64_t voice = must(audio->play(rising, {}));
  play(100);
  pass(2 * mix_rate);
  play(130);
  EXPECT_NEAR(lag(voice), 800, 800);
}

TEST_F(Speakers, ADeviceThatComesLateOrIsUnpluggedResumesInTheRightPlace) {
  plugged_in = false;
  begin();
  EXPECT_TRUE(contains(lines, "the game is silent"));
  const std::int64_t voice = must(audio->play(rising, {}));
  for (const int absence : {200, 50, 400}) {
    plugged_in = false;
    play(absence);
    EXPECT_FALSE(audio->report()->playing);
    plugged_in = true;
    play(DeviceOutput::ticks_between_looks + 5);
    EXPECT_TRUE(audio->report()->playing);
    EXPECT_NEAR(lag(voice), 800, 800) << absence;
  }
  EXPECT_EQ(log.faults(), 0U);
}

TEST(SoundDevice, SdlsDiskDriverComesLateAndPlaysAStreamThatAnotherThreadDecodes) {
  const Folder folder;
  KeptLog kept;
  set_environment_variable("SDL_AUDIO_DRIVER", "disk");
  set_environment_variable("SDL_AUDIO_DISK_OUTPUT_FILE", (folder / "later/device.raw").string());
  DeviceOutput output(kept.log, {.buffer_frames = 1024});
  EXPECT_EQ(output.begin_tick(), AudioOutput::Wish::Nothing);
  std::filesystem::create_directory(folder / "later");
  for (int tick = 2; tick < DeviceOutput::ticks_between_looks; ++tick) {
    output.begin_tick();
  }
  ASSERT_EQ(output.begin_tick(), AudioOutput::Wish::Everything);
  EXPECT_EQ(output.report().buffer_frames, 1024);

  Samples samples(mix_rate / 2);  // Only after more than is decoded at first does it sound.
  samples.resize(mix_rate, 8192);
  auto file = std::make_shared<std::string>(mono_wav(samples));
  const std::weak_ptr<std::string> lent = file;
  must(output.play_tick(std::array{OutputCommand{
      {.start = {{mix_rate, 1, {}, {}, as_bytes(*file), mix_rate}, {.loop = true}}}, file}}));
  file.reset();
  // The driver's own format is 16-bit stereo, unless it takes on the stream's floats.
  EXPECT_TRUE(eventually([&] {
    const std::string raw = folder.read("later/device.raw");
    return raw.contains(std::string("\0\x20\0\x20\0\x20", 6)) ||
           raw.contains(std::string("\0\0\x80\x3e\0\0\x80\x3e", 8));
  }));
  must(output.play_tick(std::array{OutputCommand{{MixerCommand::Kind::StopAll}}}));
  EXPECT_FALSE(lent.expired());  // It has yet to fade out.
  EXPECT_TRUE(eventually([&] {
    output.begin_tick();
    return lent.expired();
  }));
}

}  // namespace
}  // namespace helio::testing
