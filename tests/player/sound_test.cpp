#include "helio/audio/audio.hpp"
#include "tests/player/live_game.hpp"

namespace helio::testing {
namespace {

struct ScriptedSound : ::testing::Test, TestProject {
  ScriptedSound() {
    write("assets/hum.wav", wav_file(1, std::vector<std::int16_t>(8000, 8000)));
    write_buses(R"("radio": {"volume": 0.5})");
    write_scene("assets/main.scene",
                R"({"uid": "s", "components": {"Scripts": [{"asset": "assets/s.lua"}]}})");
  }

  void write_buses(std::string_view buses) {
    write(mixer_path, text(R"({{"format": "helio.mixer", "version": 1, "buses": {{{}}}}})", buses));
  }
  Devices to_file() {
    Devices devices;
    auto wav = std::make_unique<WavOutput>(*this / "out.wav");
    must(wav->open());
    devices.audio_outputs.push_back(std::move(wav));
    return devices;
  }
  /// The last sample on the right.
  int heard() {
    const std::string file = read("out.wav");
    return ByteReader(as_bytes(file).last(2)).read<std::int16_t>();
  }
};

TEST_F(ScriptedSound, ABusIsALiveViewThatAScriptCanKeepThroughASnapshot) {
  write("assets/s.lua", R"(return {
    on_create = function(self)
      self.radio = audio.bus("radio")
      audio.music(asset("assets/hum.wav"), { bus = "radio" })
      print(self.radio, self.radio.volume, self.radio == audio.bus("radio"), self.radio == audio.bus("music"))
      print(pcall(audio.bus, "radi"))
      print(pcall(function() self.radio.pan = 2 end))
      print(pcall(function() self.radio.volum = 2 end))
    end,
    on_update = function(self) self.radio.volume = self.radio.volume / 2 end })");
  LiveGame game(*this, to_file());
  game.step();
  const std::string said = game.said();
  for (const char* const words : {"Bus\t0.5\ttrue\tfalse", R"(did you mean "radio")",
                                  "Bus.pan: ", R"(did you mean "volume")"}) {
    EXPECT_TRUE(contains(said, words));
  }
  EXPECT_NEAR(heard(), 2000, 1);
  LiveGame later(*this, to_file(), must(game.simulation.save()));
  later.step();
  EXPECT_NEAR(heard(), 1000, 1);
}

TEST_F(ScriptedSound, AReloadedMixerKeepsWhatScriptsSetAndTakesWhatTheFileChanged) {
  write("assets/s.lua", R"(return { on_create = function(self)
      audio.play(asset("assets/hum.wav"), { bus = "radio", loop = true })
      audio.bus("radio").pan = -0.5
    end })");
  LiveGame game(*this, to_file());
  game.step(2);
  EXPECT_NEAR(heard(), 2000, 1);
  write_buses(R"("added": {"mute": true}, "radio": {"volume": 0.25})");
  game.reload();
  EXPECT_NEAR(heard(), 1000, 1);
  write_buses(R"("effects": {"volume": 0.75})");
  game.reload();
  EXPECT_NEAR(heard(), 6000, 1);
}

}  // namespace
}  // namespace helio::testing
