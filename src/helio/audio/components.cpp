#include "helio/audio/components.hpp"

#include "helio/asset/catalog.hpp"

namespace helio {
namespace {

template <class T>
void describe_levels(Description<T>& type) {
  type.field("loop", &T::loop, "Whether it repeats until it is stopped.")
      .field("volume", &T::volume, "Multiplies the samples.", {.min = 0, .max = 100})
      .field("pitch", &T::pitch, "Multiplies the speed: 2 is an octave up.",
             {.min = 0.01, .max = 16})
      .field("range", &T::range, "The distance from the camera at which it has faded to nothing.",
             {.min = 0.001, .unit = "m"});
}

}  // namespace

void describe(Description<AudioSource>& type) {
  type.doc("A sound that goes with the node, and stops with it.")
      .field("asset", &AudioSource::asset, "The sound.", {.asset_type = asset_type::sound})
      .field("autoplay", &AudioSource::autoplay, "Whether it starts by itself, once.")
      .field("spatial", &AudioSource::spatial, "Whether it is heard from where the node is.")
      .field("voice", &AudioSource::voice, {}, {.hidden = true});
  describe_levels(type);
}

void describe(Description<PlayOptions>& type) {
  type.field("at", &PlayOptions::at,
             "A node that it is heard from. If that goes, it plays out where the node was.")
      .field("position", &PlayOptions::position,
             "A point that it is heard from. With neither, it is heard as it was recorded.");
  describe_levels(type);
}

}  // namespace helio
