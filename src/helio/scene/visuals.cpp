#include "helio/scene/visuals.hpp"

#include "helio/asset/catalog.hpp"

namespace helio {
namespace {

constexpr FieldOptions not_negative{.min = 0};
constexpr FieldOptions zero_to_one{.min = 0, .max = 1};

}  // namespace

void describe(Description<Projection>& type) {
  type.choices({"perspective", "orthographic"});
}

void describe(Description<CameraOutput>& type) {
  type.choices({"main", "inset", "texture"});
}

void describe(Description<Showing>& type) {
  type.choices({"lit", "normals", "overdraw", "lod"});
}

void describe(Description<Camera>& type) {
  type.doc("A point of view, looking down the node's -Z.")
      .field("enabled", &Camera::enabled, "Whether it may draw.")
      .field("priority", &Camera::priority,
             "The enabled `main` camera with the highest draws. Higher insets lie over lower.")
      .field("fov", &Camera::fov, "The vertical field of view.",
             {.min = 0.01, .max = 3, .unit = "rad"})
      .field("near", &Camera::near, "Nothing closer is drawn.", {.min = 0.001, .unit = "m"})
      .field("far", &Camera::far, "Nothing further is drawn.", {.min = 0.01, .unit = "m"})
      .field("exposure", &Camera::exposure, "Multiplies the light before tone mapping.",
             not_negative)
      .field("bloom", &Camera::bloom,
             "The strength of the halo around what is brighter than white.", not_negative)
      .field("ambient_occlusion", &Camera::ambient_occlusion,
             "How much of the sky's light is kept out of corners. At 0 it costs nothing.",
             {.min = 0, .max = 4})
      .field("occlusion_radius", &Camera::occlusion_radius,
             "How far one surface shades another so.", {.min = 0.001, .unit = "m"})
      .field("projection", &Camera::projection, "Whether far things look smaller.")
      .field("height", &Camera::height, "Of an orthographic view.", {.min = 0.001, .unit = "m"})
      .field("output", &Camera::output,
             "An `inset` is drawn over the main view, and a `texture` in place of that texture.")
      .field("viewport_position", &Camera::viewport_position,
             "Its top left corner, as a share of the window or texture.", zero_to_one)
      .field("viewport_size", &Camera::viewport_size, "As a share of the window or texture.",
             zero_to_one)
      .field("texture", &Camera::texture,
             "With `output` at `texture`, whatever has this texture shows the view instead.",
             {.asset_type = asset_type::texture})
      .field("texture_size", &Camera::texture_size, "Of the picture that takes its place.",
             {.min = 1, .max = 4096, .unit = "pixels"})
      .field("frustum_culling", &Camera::frustum_culling,
             "Whether what is out of view is left out.")
      .field("occlusion_culling", &Camera::occlusion_culling, "Whether what is hidden is left out.")
      .field("lod_error", &Camera::lod_error,
             "A mesh is drawn at its coarsest level that strays less than this. At 0, in full.",
             {.min = 0, .unit = "pixels"})
      .field("show", &Camera::show, "The lit scene, or a view for finding faults.");
}

void describe(Description<LightKind>& type) {
  type.choices({"directional", "point", "spot"});
}

void describe(Description<Light>& type) {
  type.doc("A light. Directional and spot lights shine down the node's -Z.")
      .field("kind", &Light::kind, "The first directional light is the sun.")
      .field("color", &Light::color, "Its tint.", not_negative)
      .field("intensity", &Light::intensity,
             "At 3.14, a white surface that faces the light comes out white; for a point or spot "
             "light, from a metre away.",
             not_negative)
      .field("range", &Light::range, "Where a point or spot light has faded out.",
             {.min = 0.001, .unit = "m"})
      .field("inner_angle", &Light::inner_angle,
             "From its axis, where a spot light starts to fade.",
             {.min = 0, .max = 1.57, .unit = "rad"})
      .field("outer_angle", &Light::outer_angle, "From its axis, where a spot light ends.",
             {.min = 0, .max = 1.57, .unit = "rad"})
      .field("shadows", &Light::shadows,
             "Whether it casts shadows. A point or spot light also needs a `shadow_size`.")
      .field("shadow_distance", &Light::shadow_distance,
             "How far from the camera the sun's shadows reach; less makes them sharper.",
             {.min = 1, .unit = "m"})
      .field("shadow_size", &Light::shadow_size,
             "The side of a point or spot light's shadow maps, such as 256. At 0 it casts none.",
             {.min = 0, .max = 4096, .unit = "texels"});
}

void describe(Description<Model>& type) {
  type.doc("Draws a whole model file at the node.")
      .field("asset", &Model::asset, "A glTF, GLB, FBX or OBJ file.",
             {.asset_type = asset_type::model})
      .field("color", &Model::color, "Multiplies the base colour of its materials.", not_negative)
      .field("glow", &Model::glow, "Multiplies the light that its materials emit.", not_negative)
      .field("visible", &Model::visible, "Whether it is drawn.")
      .field("shadows", &Model::shadows, "Whether it casts shadows.");
}

void describe(Description<ShapeKind>& type) {
  type.choices({"box", "sphere", "cylinder", "capsule", "cone", "ramp", "plane"});
}

void describe(Description<Shape>& type) {
  type.doc("Draws a built-in shape, centred on the node, for blocking out a level.")
      .field("kind", &Shape::kind,
             "Round shapes stand along Y, a ramp rises towards -Z, and a plane faces up.")
      .field("size", &Shape::size, "The full extents of the box that it fills.",
             {.min = 0, .unit = "m"})
      .field("color", &Shape::color, "The base colour. With alpha below 1 it is see-through.",
             not_negative)
      .field("metallic", &Shape::metallic, "0 for paint, stone or wood; 1 for bare metal.",
             zero_to_one)
      .field("roughness", &Shape::roughness, "0 is a mirror, 1 is matte.", zero_to_one)
      .field("emissive", &Shape::emissive, "The light that it gives off; may be above 1.",
             not_negative)
      .field("texture", &Shape::texture, "Multiplies the base colour, once over each face.",
             {.asset_type = asset_type::texture})
      .field("visible", &Shape::visible, "Whether it is drawn.")
      .field("shadows", &Shape::shadows, "Whether it casts shadows.");
}

void describe(Description<Sky>& type) {
  type.doc("The sky, which also lights the scene. A scene without one gets these defaults.")
      .field("zenith", &Sky::zenith, "The colour straight up.", not_negative)
      .field("horizon", &Sky::horizon, "The colour at the horizon, and of the fog.", not_negative)
      .field("ground", &Sky::ground, "The colour below the horizon.", not_negative)
      .field("ambient", &Sky::ambient, "Multiplies the light that the sky casts.", not_negative)
      .field("clouds", &Sky::clouds, "How much of the sky they cover.", zero_to_one)
      .field("fog", &Sky::fog, "The share of light that haze takes in each metre.", zero_to_one)
      .field("texture", &Sky::texture,
             "An equirectangular image, such as an HDR, in place of the colours, clouds and sun's "
             "disc.",
             {.asset_type = asset_type::texture})
      .field("brightness", &Sky::brightness, "Multiplies the `texture`.", not_negative)
      .field("turn", &Sky::turn, "Of the `texture` about Y. At 0 its middle is towards -Z.",
             {.unit = "rad"});
}

}  // namespace helio
