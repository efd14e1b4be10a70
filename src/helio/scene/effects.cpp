#include "helio/scene/effects.hpp"

#include "helio/asset/catalog.hpp"

namespace helio {

void describe(Description<MaterialUse>& type) {
  type.field("asset", &MaterialUse::asset, "A material file.", {.asset_type = asset_type::material})
      .field("replaces", &MaterialUse::replaces,
             "The name of one of the model's materials; all of them if empty.")
      .field("params", &MaterialUse::params,
             "Values for its shader's uniforms, on this node alone.");
}

void describe(Description<Materials>& type) {
  type.doc("Materials in place of those of the node's `Model` or `Shape`, as an array.")
      .transparent()
      .field("list", &Materials::list, "Each part takes the last that fits it.");
}

void describe(Description<PostEffect>& type) {
  type.field("asset", &PostEffect::asset, "A material file whose shader has `post`.",
             {.asset_type = asset_type::material})
      .field("params", &PostEffect::params,
             "Values for its shader's uniforms, on this camera alone.");
}

void describe(Description<PostProcess>& type) {
  type.doc("Passes over what the node's `Camera` sees, before bloom and tone mapping, as an array.")
      .transparent()
      .field("list", &PostProcess::list, "They run in this order.");
}

void describe(Description<Particles>& type) {
  constexpr FieldOptions length{.min = 0, .unit = "m"};
  type.doc("Emits particles along the node's Y. Once born they move freely, and outlive the node.")
      .field("rate", &Particles::rate, "How many are born.",
             {.min = 0, .max = max_particles, .unit = "1/s"})
      .field("burst", &Particles::burst, "How many are born as the node appears or is switched on.",
             {.min = 0, .max = max_particles})
      .field("lifetime", &Particles::lifetime, "The longest that one lives.",
             {.min = 0.001, .max = 600, .unit = "s"})
      .field("volume", &Particles::volume, "The box round the node in which they are born.", length)
      .field("speed", &Particles::speed, "The fastest that one starts.", {.unit = "m/s"})
      .field("spread", &Particles::spread, "The most that one heads away from Y; 3.14 is any way.",
             {.min = 0, .max = 3.1416, .unit = "rad"})
      .field("variation", &Particles::variation,
             "Up to this share is taken off each one's lifetime, speed and size.",
             {.min = 0, .max = 1})
      .field("acceleration", &Particles::acceleration, "In the world, such as gravity.",
             {.unit = "m/s²"})
      .field("drag", &Particles::drag, "How quickly they slow down.", {.min = 0, .unit = "1/s"})
      .field("size", &Particles::size, "Across one, at birth.", length)
      .field("end_size", &Particles::end_size, "The same, at death.", length)
      .field("stretch", &Particles::stretch,
             "Each is drawn longer by as far as it goes in this time.", {.min = 0, .unit = "s"})
      .field("color", &Particles::color, "The light that one gives at birth; may be above 1.",
             {.min = 0})
      .field("end_color", &Particles::end_color, "The same, at death.", {.min = 0})
      .field("additive", &Particles::additive,
             "Whether they add to what is behind, as sparks do, or cover it, as smoke does.")
      .field("texture", &Particles::texture,
             "Multiplies the colour. Without one, each is a soft dot.",
             {.asset_type = asset_type::texture});
}

}  // namespace helio
