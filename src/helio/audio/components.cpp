#include "helio/audio/components.hpp"

#include "helio/asset/catalog.hpp"
#include "helio/audio/mixed_voice.hpp"

namespace helio {
namespace {

constexpr FieldOptions any_volume{.min = 0, .max = 100};
constexpr FieldOptions any_pitch{.min = 0.01, .max = most_pitch};
constexpr FieldOptions any_wait{.min = 0, .max = 3600, .unit = "s"};

template <class T>
void describe_playing(Description<T>& type) {
  type.field("loop", &T::loop, "Whether it repeats until it is stopped.")
      .field("volume", &T::volume, "Multiplies the samples.", any_volume)
      .field("bus", &T::bus, "The bus that it is mixed into.");
}

template <class T>
void describe_placing(Description<T>& type) {
  constexpr FieldOptions angle{.min = 0, .max = 6.2832, .unit = "rad"};
  describe_playing(type);
  type.field("pitch", &T::pitch, "Multiplies the speed: 2 is an octave up.", any_pitch)
      .field("priority", &T::priority, "When voices run out, the lowest gives way.",
             {.min = -1000, .max = 1000})
      .field("range", &T::range, "The distance from the camera at which it has faded to nothing.",
             {.min = 0.001, .unit = "m"})
      .field("doppler", &T::doppler, "How much motion shifts its pitch; 1 is as in air.",
             {.min = 0, .max = 10})
      .field("cone_inner", &T::cone_inner,
             "The whole angle, about the node's forward, within which it has its full volume.",
             angle)
      .field("cone_outer", &T::cone_outer, "The angle outside which it has `cone_volume`.", angle)
      .field("cone_volume", &T::cone_volume, "Multiplies the volume outside the cone.",
             {.min = 0, .max = 1});
}

template <class T>
void describe_timing(Description<T>& type) {
  type.field("synchronized", &T::synchronized,
             "Whether it is mixed early by the device's latency, to be heard on time.");
}

}  // namespace

void describe(Description<AudioSource>& type) {
  type.doc("A sound that goes with the node, and stops with it.")
      .field("asset", &AudioSource::asset, "The sound.", {.asset_type = asset_type::sound})
      .field("autoplay", &AudioSource::autoplay, "Whether it starts by itself, once.")
      .field("spatial", &AudioSource::spatial, "Whether it is heard from where the node is.")
      .field("fade", &AudioSource::fade, "How long it takes to come in, and to go.", any_wait)
      .field("voice", &AudioSource::voice, {}, {.hidden = true});
  describe_placing(type);
}

void describe(Description<PlayOptions>& type) {
  type.field("at", &PlayOptions::at,
             "A node that it is heard from. If that goes, it plays out where the node was.")
      .field("position", &PlayOptions::position,
             "A point that it is heard from. With neither, it is heard as it was recorded.")
      .field("fade", &PlayOptions::fade, "How long it takes to come in.", any_wait)
      .field("delay", &PlayOptions::delay, "How long after this tick it starts, to the sample.",
             any_wait);
  describe_timing(type);
  describe_placing(type);
}

void describe(Description<MusicOptions>& type) {
  type.field("fade", &MusicOptions::fade, "How long it and the music before it overlap.", any_wait);
  describe_timing(type);
  describe_playing(type);
}

void describe(Description<StopOptions>& type) {
  type.field("fade", &StopOptions::fade, "How long it takes to go.", any_wait);
}

void describe(Description<VoiceChange>& type) {
  type.field("volume", &VoiceChange::volume, "Its new volume.", any_volume)
      .field("pitch", &VoiceChange::pitch, "Its new pitch.", any_pitch)
      .field("position", &VoiceChange::position, "Where it is heard from, in place of any node.")
      .field("fade", &VoiceChange::fade, "How long the volume and the pitch take.", any_wait);
}

void describe(Description<Bus>& type) {
  type.doc("One of the mixer's buses.").field("key", &Bus::key, {}, {.hidden = true});
}

void copy_source(const AudioSource& source, Entity node, PlayOptions& options) {
  options.at = node;
  options.volume = source.volume;
  options.pitch = source.pitch;
  options.range = source.range;
  options.loop = source.loop;
  options.bus = source.bus;
  options.priority = source.priority;
  options.fade = source.fade;
  options.doppler = source.doppler;
  options.cone_inner = source.cone_inner;
  options.cone_outer = source.cone_outer;
  options.cone_volume = source.cone_volume;
}

}  // namespace helio
