#include "helio/scene/effects.hpp"

#include "helio/asset/catalog.hpp"

namespace helio {
namespace {

constexpr std::string_view grid_doc = "The columns and rows of frames that the texture has.";
constexpr FieldOptions grid_range{.min = 1, .max = 256};

}  // namespace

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

void describe(Description<FrameChoice>& type) {
  type.choices({"over_life", "random"});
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
             {.asset_type = asset_type::texture})
      .field("grid", &Particles::grid, grid_doc, grid_range)
      .field("frames", &Particles::frames,
             "Whether each plays all the frames once in its life, or keeps one at random.");
}

void describe(Description<Sprite>& type) {
  type.doc("A picture at the node, which faces the camera and is not lit.")
      .field("texture", &Sprite::texture, "Multiplies the colour. Without one, it is a soft dot.",
             {.asset_type = asset_type::texture})
      .field("size", &Sprite::size, "Its width and height, times the node's scale along X and Y.",
             {.min = 0, .unit = "m"})
      .field("color", &Sprite::color, "The light that it gives; may be above 1.", {.min = 0})
      .field("angle", &Sprite::angle, "Turns it anticlockwise on the screen.", {.unit = "rad"})
      .field("additive", &Sprite::additive, "Whether it adds to what is behind, or covers it.")
      .field("grid", &Sprite::grid, grid_doc, grid_range)
      .field("frame", &Sprite::frame,
             "From 0 at the top left, row by row. Past the last they start again.", {.min = 0})
      .field("fps", &Sprite::fps, "Adds `time.now` times this to the frame, so that it loops.",
             {.min = 0, .max = 1000, .unit = "1/s"});
}

void describe(Description<Foreground>& type) {
  type.doc(
          "Draws the meshes and sprites of the node and all below it over the world, for the "
          "`Camera` above it, or else the main one.")
      .field("fov", &Foreground::fov, "Their own vertical field of view; 0 for the camera's.",
             {.min = 0, .max = 3.1, .unit = "rad"});
}

}  // namespace helio
