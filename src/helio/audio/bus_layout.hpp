// A project's buses, as `assets/mixer.json` has them: what each does to its sound, and where that
// goes.
#pragma once

#include "helio/core/bytes.hpp"
#include "helio/core/type.hpp"

namespace helio {

namespace asset_type {
inline constexpr std::string_view mixer = "mixer";
}  // namespace asset_type

inline constexpr std::string_view mixer_path = "assets/mixer.json";
inline constexpr std::size_t max_buses = 64;
inline constexpr int least_buffer_frames = 32;
inline constexpr int most_buffer_frames = 8192;

/// The buses that every project has.
namespace bus_name {
inline constexpr std::string_view master = "master";
inline constexpr std::string_view music = "music";
inline constexpr std::string_view effects = "effects";
}  // namespace bus_name

/// What scripts can change.
struct BusLevels {
  float volume = 1;
  float pan = 0;
  float low_pass = 0;
  float high_pass = 0;
  bool mute = false;
  bool solo = false;
  bool paused = false;

  bool operator==(const BusLevels&) const = default;
};

struct BusSend {
  std::int32_t to = 0;
  float gain = 1;
};

struct Ducking {
  std::int32_t by = 0;
  float to = 0.3F;          ///< The gain while the other bus is loud.
  float threshold = 0.05F;  ///< The peak that counts as loud. Less ducks less.
  float attack = 0.05F;     ///< A time constant in seconds, as the next.
  float release = 0.5F;
};

struct ReverbSettings {
  float decay = 1.5F;    ///< Seconds to fall by 60 dB.
  float damping = 0.3F;  ///< How much sooner the treble does.
  float wet = 1;
  float dry = 0;
};

struct BusData {
  std::string name;
  BusLevels levels;
  std::vector<BusSend> outputs;  ///< The bus that it belongs to, then its sends.
  std::optional<Ducking> ducking;
  std::optional<ReverbSettings> reverb;
};

struct BusLayout {
  /// Each is after those that feed it or duck it, so the master is last.
  std::vector<BusData> buses;
  float ceiling = 0.98F;
  std::int32_t buffer_frames = 512;

  /// The error suggests a spelling.
  [[nodiscard]] Result<std::int32_t> find(std::string_view name) const;
};

void describe(Description<BusLevels>& type);
void describe(Description<BusSend>& type);
void describe(Description<Ducking>& type);
void describe(Description<ReverbSettings>& type);
void describe(Description<BusData>& type);
void describe(Description<BusLayout>& type);

/// That of a project with no file.
BusLayout default_bus_layout();
Result<BusLayout> read_bus_layout(Value document);

Bytes encode_bus_layout(const BusLayout& layout);
Result<BusLayout> decode_bus_layout(ByteSpan cooked);

}  // namespace helio
